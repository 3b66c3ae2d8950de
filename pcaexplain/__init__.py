"""Principal component analysis worked step by step, with every line checked."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pcaexplain.errors import InputError, VerificationError

if TYPE_CHECKING:
    from pcaexplain.api import Walkthrough, bivariate, data, matrix

__version__ = "0.1.0"
__all__ = ["InputError", "VerificationError", "Walkthrough", "bivariate", "data", "matrix"]


def __getattr__(name: str) -> Any:
    """SymPy is loaded on first use, so that --help and --version do without it."""
    if name in __all__:
        return getattr(import_module("pcaexplain.api"), name)
    raise AttributeError(f"module 'pcaexplain' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
