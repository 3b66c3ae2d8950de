"""Deciding the sign of a formula in one letter, over the whole of that letter's range."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from pcaexplain.algebra.expressions import generators_of
from pcaexplain.algebra.numbers import Algebraic, Number, approximate, is_constant, ratio
from pcaexplain.algebra.polynomials import coefficients, evaluate, factorise, real_roots
from pcaexplain.algebra.towers import Generator, Letter

COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


class Condition(NamedTuple):
    """`value sign 0`."""

    value: Number
    sign: str


def holds(condition: Condition, assumptions: Sequence[Condition]) -> bool:
    """True only if the condition holds wherever the assumptions do, and they do somewhere."""
    if is_constant(condition.value):
        return bool(COMPARE[condition.sign](condition.value, 0))
    letters = _varying(condition.value)
    if len(letters) != 1:
        return False
    (letter,) = letters
    assert isinstance(letter, Letter)
    relevant = [given for given in assumptions if _varying(given.value) == letters]
    points = _sample_points([c.value for c in (condition, *relevant)], letter)
    allowed = [x for x in points if all(_holds_at(given, letter, x) for given in relevant)]
    return bool(allowed) and all(_holds_at(condition, letter, x) for x in allowed)


def _varying(value: Number) -> set[Generator]:
    """The letters in a value, and the roots that have letters under them."""
    return {g for g in generators_of([value]) if any(isinstance(h, Letter) for h in (g, *g.below))}


def _polynomials(value: Number, letter: Letter) -> list[list[Number]]:
    assert isinstance(value, Algebraic)
    return [coefficients(ratio(part), letter.name) for part in (value.top, value.bottom)]


def _holds_at(condition: Condition, letter: Letter, point: Number) -> bool:
    top, bottom = (evaluate(p, point) for p in _polynomials(condition.value, letter))
    return bool(bottom != 0 and COMPARE[condition.sign](top * bottom, 0))


def _sample_points(values: list[Number], letter: Letter) -> list[Number]:
    """Each point where a sign can change, and one point in each stretch between them."""
    critical = sorted(
        root
        for value in values
        for polynomial in _polynomials(value, letter)
        for factor, _ in factorise(polynomial)
        for root in real_roots(factor)
    )
    if not critical:
        return [Fraction(0)]
    between = [_between(low, high) for low, high in pairwise(critical) if low != high]
    return [*critical, *between, critical[0] - 1, critical[-1] + 1]


def _between(low: Number, high: Number) -> Number:
    middle = (approximate(low) + approximate(high)) / 2
    return middle if low < middle < high else (low + high) / 2
