"""Finds the templates, and sets up the sandbox that reads them."""

from functools import cache
from pathlib import Path

from jinja2 import FunctionLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

_PACKAGE = Path(__file__).parent.parent
# A wheel has the templates inside the package, and a checkout has them beside it.
FOLDER = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"


@cache
def source(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


SANDBOX = SandboxedEnvironment(
    loader=FunctionLoader(source), undefined=StrictUndefined, keep_trailing_newline=True
)
# Braces are LaTeX's own: "{#1}" would open a comment.
LATEX_SANDBOX = SANDBOX.overlay("<%", "%>", "<<", ">>", "<#", "#>")


def page(skeleton: str, **parts: str) -> str:
    """The skeleton of that name in templates/formats, around parts that are already written."""
    sandbox = LATEX_SANDBOX if skeleton.endswith(".tex") else SANDBOX
    return sandbox.get_template(f"formats/{skeleton}.jinja").render(parts)
