"""The few operations that differ between arrays of exact numbers and arrays of floats."""

import numpy as np

from pcaexplain.algebra.matrices import Array
from pcaexplain.algebra.numbers import square_root


def is_exact(array: Array) -> bool:
    return bool(array.dtype == object)


def floats(array: Array) -> Array:
    return np.asarray(array, dtype=float)


def together(*arrays: Array) -> list[Array]:
    """All exact if they all are, and otherwise all floats."""
    return list(arrays) if all(map(is_exact, arrays)) else [floats(array) for array in arrays]


def roots(array: Array) -> Array:
    return np.vectorize(square_root, [object])(array) if is_exact(array) else np.sqrt(array)
