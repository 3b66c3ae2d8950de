"""The notation of a course."""

from typing import NamedTuple


class Dialect(NamedTuple):
    covariance: str = "S"
    vector: str = "a"
    dimension: str = "p"
    component: str = "y"
    transpose: str = "T"
    brackets: str | None = None
