"""A problem: what is to be analysed, and under which conventions."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pcaexplain.algebra.matrices import Array

MOST_EXACT = 12  # variables
MOST_BY_HAND = 4


@dataclass(frozen=True, eq=False)
class Problem:
    """Arrays hold exact numbers, or floats when the problem is large."""

    matrix: Array
    names: tuple[str, ...] | None = None
    places: int | None = None  # the most decimal places typed; None if there were no decimals
    standardize: bool = False
    divisor: Literal["n-1", "n"] = "n-1"
    sd: Array | None = None
    mean: Array | None = None
    keep: int | None = None
    project: Array | None = None

    @property
    def size(self) -> int:
        return len(self.matrix)

    def name(self, variable: int) -> str:
        """For messages."""
        return self.names[variable] if self.names else f"x{variable + 1}"


def has_unit_diagonal(matrix: Array) -> bool:
    return bool(np.all(np.diag(matrix) == 1))
