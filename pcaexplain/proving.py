"""The general results, by name."""

from importlib import import_module

from pcaexplain.api import style_of
from pcaexplain.derivations.board import Detail
from pcaexplain.document.parts import say
from pcaexplain.errors import InputError
from pcaexplain.page import Page
from pcaexplain.render.prose import as_text, runs

NAMES = (
    "max-variance",
    "later-components",
    "decomposition",
    "total-variance",
    "best-fit",
    "svd",
    "scaling",
    "loadings",
    "equicorrelation",
)


def proof(name: str, *, detail: Detail = "standard", digits: int = 4) -> Page:
    """A general result, proved for any number of variables. `proofs()` has the names."""
    style = style_of(detail, digits)
    module = import_module(f"pcaexplain.derivations.proofs.{_topic(_known(name))}")
    return Page(module.prove(style))


def proofs() -> dict[str, str]:
    """The name of each proof, and what it shows."""
    return {name: as_text(runs(say(f"proof_{_topic(name)}.title"))) for name in NAMES}


def _topic(name: str) -> str:
    return name.replace("-", "_")


def _known(name: str) -> str:
    spelt = "-".join(str(name).lower().replace("_", " ").split())
    if spelt in NAMES:
        return spelt
    from difflib import get_close_matches

    near = [known for known in NAMES if spelt and spelt in known] or get_close_matches(spelt, NAMES)
    hint = f" Did you mean {near[0]}?" if near else ""
    raise InputError(f'There is no proof called "{name}".{hint} The proofs are {", ".join(NAMES)}.')
