"""What follows from some inequalities by adding up positive multiples of them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from pcaexplain.algebra.formulas import Monomial, monomials
from pcaexplain.algebra.numbers import Algebraic, Number, ratio
from pcaexplain.algebra.towers import SquareRoot

Comparison = tuple[Number, str]  # `value sign 0`
MOST_ROWS = 200  # at which elimination gives up
OPPOSITE = {"<": "≥", "≤": ">", ">": "≤", "≥": "<", "=": "≠", "≠": "="}
SIDES = {">": [1], "≥": [1], "<": [-1], "≤": [-1], "=": [1, -1], "≠": []}


class _Row(NamedTuple):
    """Σ coefficient × monomial is positive if `is_strict`, and otherwise not negative."""

    terms: dict[Monomial, Number]
    is_strict: bool


def follows(claim: Comparison, given: Sequence[Comparison]) -> bool:
    """True only if it does, wherever its value is defined."""
    return is_contradictory([*given, (claim[0], OPPOSITE[claim[1]])])


def is_contradictory(conditions: Sequence[Comparison]) -> bool:
    """True only if they are. Each monomial is taken for an unknown of its own, and eliminated."""
    rows = [row for value, sign in conditions for row in _rows(value, sign)]
    rows += [
        _Row({powers: Fraction(1)}, False)
        for powers in dict.fromkeys(powers for row in rows for powers in row.terms)
        if powers and all(k % 2 == 0 or isinstance(g, SquareRoot) for g, k in powers)
    ]
    return _eliminated(rows) or any(
        all(_eliminated([*rows, *_rows(value, side)]) for side in "<>")
        for value, sign in conditions
        if sign == "≠"
    )


def _rows(value: Number, sign: str) -> Iterator[_Row]:
    if isinstance(value, Algebraic):  # times the square of its denominator
        value = ratio(value.top * value.bottom)
    terms = monomials(value) if isinstance(value, Algebraic) else {(): value}
    for side in SIDES[sign]:
        yield _Row({powers: side * c for powers, c in terms.items() if c}, sign in "<>")


def _eliminated(rows: list[_Row]) -> bool:
    """Fourier–Motzkin: whether some sum of positive multiples of the rows is plainly false."""
    while len(rows) <= MOST_ROWS:
        constants = [(row.terms.get((), 0), row) for row in rows if not any(row.terms)]
        if any(value < 0 or (row.is_strict and not value) for value, row in constants):
            return True
        sides: dict[Monomial, tuple[list[_Row], list[_Row]]] = {}
        for row in rows:
            for powers in filter(None, row.terms):
                sides.setdefault(powers, ([], []))[row.terms[powers] < 0].append(row)
        if not sides:
            break
        unknown = min(sides, key=lambda powers: prod(map(len, sides[powers])))
        rows = [row for row in rows if any(row.terms) and unknown not in row.terms]
        rows += [_without(unknown, *pair) for pair in product(*sides[unknown])]
    return False


def _without(unknown: Monomial, lower: _Row, upper: _Row) -> _Row:
    factor, terms = -lower.terms[unknown] / upper.terms[unknown], dict(lower.terms)
    for powers, coefficient in upper.terms.items():
        terms[powers] = terms.get(powers, 0) + factor * coefficient
    return _Row({k: c for k, c in terms.items() if c}, lower.is_strict or upper.is_strict)
