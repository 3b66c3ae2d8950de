"""Eigenvalues and eigenvectors in floating point, by LAPACK."""

from typing import NamedTuple

import numpy as np

from pcaexplain.algebra.matrices import Array

EPSILON = float(np.finfo(float).eps)
WELL_CONDITIONED = 1e-6  # the smallest eigenvalue, as a part of the largest


class Spectrum(NamedTuple):
    values: Array  # largest first
    vectors: Array  # one row for each value


def decompose(matrix: Array) -> Spectrum:
    values, columns = np.linalg.eigh(matrix)
    variances = np.diag(matrix)
    graded = variances.max() > 1e4 * variances[variances > 0].min()
    if graded and values[0] < WELL_CONDITIONED * values[-1]:
        return _decompose_graded(matrix) or Spectrum(values[::-1], columns.T[::-1])
    return Spectrum(_without_noise(values, len(matrix))[::-1], columns.T[::-1])


def _decompose_graded(matrix: Array) -> Spectrum | None:
    """Variances far apart hide small eigenvalues from `eigh`, but not from a square root's SVD."""
    sds = np.sqrt(np.diag(matrix))
    units = np.where(sds > 0, sds, 1)
    values, columns = np.linalg.eigh(matrix / np.outer(units, units))
    values = _without_noise(values, len(matrix))
    if values[0] < 0:
        return None
    return decompose_square(
        np.sqrt(values)[:, None] * columns.T * sds, int(np.count_nonzero(values))
    )


def decompose_square(root: Array, rank: int) -> Spectrum:
    """The spectrum of rootᵀ·root, without forming it."""
    order = np.argsort(-np.linalg.norm(root, axis=0))  # large columns first keeps small values
    _, singular, rows = np.linalg.svd(root[:, order], full_matrices=False)
    singular[rank:] = 0
    return Spectrum(singular**2, rows[:, np.argsort(order)])


def _without_noise(values: Array, size: int) -> Array:
    return np.where(abs(values) > 4 * size * EPSILON * abs(values).max(), values, 0.0)
