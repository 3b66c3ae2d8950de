"""The way in to the writers. A format is a module of `writers` with a function `write`."""

from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

from pcaexplain.document.parts import Document
from pcaexplain.errors import InputError

FORMATS = ("text", "markdown", "latex", "json")
LAYOUTS = ("article", "fragment")


class Options(NamedTuple):
    layout: str
    colour: bool
    width: int
    payload: Mapping[str, object]


def render(
    document: Document,
    format: str,
    *,
    layout: str = "article",
    colour: bool = False,
    width: int = 88,
    payload: Mapping[str, object] | None = None,
) -> str:
    """`layout` is for LaTeX, `colour` and `width` are for text, and `payload` is for JSON."""
    for kind, chosen, known in ("format", format, FORMATS), ("layout", layout, LAYOUTS):
        if chosen not in known:
            raise InputError(f"There is no {kind} {chosen!r}. Choose from {', '.join(known)}.")
    writer = import_module(f"pcaexplain.render.writers.{format}")
    written: str = writer.write(document, Options(layout, colour, width, payload or {}))
    return written
