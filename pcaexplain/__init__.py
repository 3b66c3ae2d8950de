"""Principal component analysis worked step by step, with every line checked."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pcaexplain.errors import InputError, VerificationError

if TYPE_CHECKING:
    from pcaexplain.api import Walkthrough, bivariate, data, matrix, problem
    from pcaexplain.checking import Report, blank, check
    from pcaexplain.coursework.marking import mark
    from pcaexplain.coursework.setting import exercises
    from pcaexplain.lecturing import notes
    from pcaexplain.proving import proof, proofs

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "Report",
    "VerificationError",
    "Walkthrough",
    "bivariate",
    "blank",
    "check",
    "data",
    "exercises",
    "mark",
    "matrix",
    "notes",
    "problem",
    "proof",
    "proofs",
]
_HOMES = {
    "notes": "lecturing",
    "mark": "coursework.marking",
    "exercises": "coursework.setting",
    **dict.fromkeys(["Report", "blank", "check"], "checking"),
    **dict.fromkeys(["proof", "proofs"], "proving"),
}


def __getattr__(name: str) -> Any:
    """Each part is loaded on first use, so that --help and --version do without SymPy."""
    if name not in __all__:
        raise AttributeError(f"module 'pcaexplain' has no attribute {name!r}")
    return getattr(import_module(f"pcaexplain.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
