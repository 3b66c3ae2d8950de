"""Eigenvalues and eigenvectors of a matrix with parameters, as formulas that hold in general."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np

from pcaexplain.algebra.arrays import Array
from pcaexplain.algebra.formulas import (
    common_factor,
    conjugate,
    factorised,
    letters_in,
    outer_root,
    split_square,
)
from pcaexplain.algebra.matrices import blocks, characteristic, identity
from pcaexplain.algebra.numbers import (
    Algebraic,
    Number,
    is_constant,
    letter,
    ratio,
    square_root,
)
from pcaexplain.algebra.polynomials import Polynomial, coefficients, evaluate, factorise
from pcaexplain.algebra.ranges import Region
from pcaexplain.algebra.towers import SquareRoot
from pcaexplain.errors import InputError
from pcaexplain.pca.elimination import eliminate, null_space, tidy
from pcaexplain.pca.exact_solver import eigenspaces, is_affordable

UNKNOWN = "eigenvalue"  # as a letter that no user can type
MOST_TERMS = 60  # in one entry of a direction
MOST_WORK = 200  # rows × letters² × degree, above which the polynomial is not even formed


class NoFormula(InputError):
    """The family has no closed form that a reader could use."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"This family of matrices has no usable formula: {reason}. Give the parameters values "
            "with --at, as in --at rho=0.3."
        )


class Pair(NamedTuple):
    value: Number
    direction: Array  # of any length, with no denominators
    source: int | None = None  # its place among the general formulas, if it is one of them


def eigenpairs(matrix: Array) -> list[Pair]:
    """Block by block, with equal eigenvalues together and their directions at right angles."""
    found = []
    for block in blocks(matrix):
        spread = identity(len(matrix))[:, block]
        found += [Pair(value, spread @ u) for value, u in _solve(matrix[np.ix_(block, block)])]
    return found


def distinct_values(pairs: Sequence[Pair]) -> list[Number]:
    return [p.value for k, p in enumerate(pairs) if all(p.value != q.value for q in pairs[:k])]


def _solve(matrix: Array) -> Iterator[tuple[Number, Array]]:
    if all(map(is_constant, matrix.flat)):
        if not is_affordable(matrix):
            raise NoFormula("its numbers are too awkward for exact working")
        yield from ((space.value, u) for space in eigenspaces(matrix) for u in space.directions)
        return
    for value in _eigenvalues(matrix):
        pivots = eliminate(matrix - value * identity(len(matrix)))
        done: list[Array] = []
        for vector in null_space(pivots, len(matrix)).values():
            vector = _cleared(vector)
            done.append(_cleared(vector - sum((vector @ w) / (w @ w) * w for w in done)))
        yield from ((value, direction) for direction in done)


def _eigenvalues(matrix: Array) -> list[Number]:
    """Each once."""
    if len(matrix) == 1:
        return [matrix[0, 0]]
    if len(matrix) == 2 and matrix[0, 0] == matrix[1, 1]:
        return [matrix[0, 0] + matrix[0, 1], matrix[0, 0] - matrix[0, 1]]
    return [root for factor, _ in characteristic_factors(matrix) for root in formula_roots(factor)]


def characteristic_factors(matrix: Array) -> list[tuple[Polynomial, int]]:
    """Monic, with their multiplicities: the simple ones first."""
    if all(map(is_constant, matrix.flat)):
        return factorise(characteristic(matrix))
    formulas = [entry for entry in matrix.flat if isinstance(entry, Algebraic)]
    degree = max(sum(power for _, power in powers) for f in formulas for _, powers in f.top.terms())
    if len(matrix) > 2 and len(matrix) * len(letters_in(formulas)) ** 2 * degree > MOST_WORK:
        raise NoFormula("it has too many parameters for its size")
    if len(matrix) > 2 and any(outer_root(f.top) or not f.bottom.integer for f in formulas):
        raise NoFormula("its entries have parameters under roots or in denominators")
    found = []
    for factor, power in factorised(evaluate(characteristic(matrix), letter(UNKNOWN)))[1]:
        if len(polynomial := coefficients(factor, UNKNOWN)) > 1:
            found.append(([c / polynomial[0] for c in polynomial], power))
    return sorted(
        found, key=lambda pair: (pair[1], len(pair[0]), not pair[0][-1], _rough(pair[0][-1]))
    )


def _rough(value: Number) -> float:
    """An order that does not depend on the order in which SymPy finds the factors."""
    return float(sum(c for c, _ in value.top.terms()) if isinstance(value, Algebraic) else value)


def formula_roots(factor: Polynomial) -> list[Number]:
    if len(factor) == 2:
        return [-factor[1]]
    if len(factor) > 3:
        raise NoFormula(
            f"its characteristic polynomial has a factor of degree {len(factor) - 1} "
            "that does not split"
        )
    middle = -factor[1] / 2
    # √(ρ²d) is written ρ√d and not |ρ|√d, so that each root keeps its direction for either sign.
    outside, inside = split_square(middle * middle - factor[2])
    return [middle + sign * outside * square_root(inside) for sign in (1, -1)]


def _cleared(vector: Array) -> Array:
    """The multiple with no denominator, no common factor and no root in its first entry."""
    vector = vector / next(filter(None, vector))
    vector = np.array([_rationalised(entry) for entry in vector])
    for j in range(len(vector)):
        if isinstance(vector[j], Algebraic):
            vector = vector * ratio(vector[j].bottom)
    vector = tidy(vector / common_factor(vector))
    if any(isinstance(entry, Algebraic) and len(entry.top.poly) > MOST_TERMS for entry in vector):
        raise NoFormula("its eigenvectors are too long to read")
    constant, factors = factorised(next(filter(None, vector)))
    leading = prod(
        (next(f.top.terms())[0] ** power for f, power in factors if isinstance(f, Algebraic)),
        start=constant,
    )
    return vector if leading > 0 else -vector


def _rationalised(value: Number) -> Number:
    while isinstance(value, Algebraic):
        generators = value.bottom.trimmed().tower.generators
        if (root := next((g for g in generators if isinstance(g, SquareRoot)), None)) is None:
            break
        other = conjugate(value.bottom.trimmed(), root)
        value = ratio(value.top * other, value.scale, (value.bottom * other).trimmed())
    return value


def scale_of(matrix: Array, region: Region) -> Number:
    """A product of letters that multiplies every entry, and that appears nowhere else."""
    if not all(entry.bottom.integer for entry in matrix.flat if isinstance(entry, Algebraic)):
        return Fraction(1)
    shared = factorised(common_factor(matrix.flat))[1]
    factor = prod((f**power for f, power in shared if len(f.top.poly) == 1), start=Fraction(1))  # type: ignore[union-attr]
    rest = matrix / factor
    is_apart = set(letters_in([factor])).isdisjoint(letters_in(rest.flat))
    is_positive = any(is_constant(entry) and entry > 0 for entry in np.diag(rest))
    # A lone letter that may be zero is simply the family's one parameter.
    is_needed = region.signs(factor) == {1} or bool(letters_in(rest.flat))
    return factor if is_apart and is_positive and is_needed else Fraction(1)
