"""Gauss–Jordan elimination and Gram–Schmidt, in exact arithmetic."""

from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

import numpy as np

from pcaexplain.algebra.arrays import Array
from pcaexplain.algebra.expressions import has_closed_form
from pcaexplain.algebra.matrices import identity
from pcaexplain.algebra.numbers import Algebraic, approximate, is_constant

LARGEST_TIDY = 1000


class Pivot(NamedTuple):
    """One round: divide `row` by its entry in `column`, then clear the rest of that column."""

    row: int
    column: int
    before: Array
    after: Array


def eliminate(matrix: Array) -> list[Pivot]:
    """Rows stay where they are, so that each keeps its number from one round to the next."""
    pivots: list[Pivot] = []
    for column in range(len(matrix)):
        used = {pivot.row for pivot in pivots}
        rows = [i for i, entry in enumerate(matrix[:, column]) if i not in used and entry]
        if rows:
            row = _pivot_row(matrix[:, column], rows)
            unit = matrix[row] / matrix[row, column]
            after = matrix - np.outer(matrix[:, column], unit)
            after[row] = unit
            pivots.append(Pivot(row, column, matrix, after))
            matrix = after
    return pivots


def _pivot_row(column: Array, rows: list[int]) -> int:
    """The first, unless it is irrational and so small that it would magnify the rounding."""
    if not all(map(is_constant, column)):  # with letters, one that cannot be zero is best
        return min(rows, key=lambda i: not is_constant(column.item(i)))
    sizes = {i: abs(approximate(column[i])) for i in rows}
    largest = max(sizes.values())
    return next(i for i in rows if isinstance(column[i], Fraction) or sizes[i] * 20 >= largest)


def null_space(pivots: list[Pivot], size: int) -> dict[int, Array]:
    """For each free unknown, the solution in which it is 1 and the other free ones are 0."""
    free = [j for j in range(size) if j not in {pivot.column for pivot in pivots}]
    solutions = {j: identity(size)[j] for j in free}
    for j, solution in solutions.items():
        for pivot in pivots:
            solution[pivot.column] = -pivots[-1].after[pivot.row, j]
    return solutions


def gram_schmidt(basis: list[Array]) -> list[Array]:
    done: list[Array] = []
    for vector in basis:
        done.append(tidy(vector - sum((vector @ w) / (w @ w) * w for w in done)))
    return done


def tidy(vector: Array) -> Array:
    """The positive multiple with no fractions and no common factor, if its entries are small."""
    if not all(has_closed_form(x) for x in vector):
        return vector
    parts = [
        (x.top.content, x.scale) if isinstance(x, Algebraic) else x.as_integer_ratio()
        for x in vector
    ]
    factor = Fraction(lcm(*(bottom for _, bottom in parts)), gcd(*(top for top, _ in parts)))
    small = all(abs(top) * factor < LARGEST_TIDY * bottom for top, bottom in parts)
    return vector * factor if small else vector
