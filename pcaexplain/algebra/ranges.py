"""Deciding the sign of a formula over the whole range of its letters."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from pcaexplain.algebra.formulas import (
    conjugate,
    factorised,
    letters_in,
    outer_root,
    split_square,
    substitute,
)
from pcaexplain.algebra.numbers import (
    Algebraic,
    Number,
    approximate,
    is_constant,
    letter,
    ratio,
    square_root,
)
from pcaexplain.algebra.polynomials import coefficients, factorise, real_roots
from pcaexplain.algebra.towers import Element, SquareRoot

COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}
MOST_TERMS = 40  # in several letters, above which the rules would take too long
Signs = frozenset[int]
ANY: Signs = frozenset({-1, 0, 1})
SIGNS = {sign: frozenset(s for s in ANY if compare(s, 0)) for sign, compare in COMPARE.items()}


class Condition(NamedTuple):
    """`value sign 0`."""

    value: Number
    sign: str

    def holds_at(self, point: dict[Hashable, Number]) -> bool:
        try:
            return sign_of(substitute(self.value, point)) in SIGNS[self.sign]
        except (ZeroDivisionError, ValueError):
            return False


def sign_of(value: Number) -> int:
    return (value > 0) - (value < 0)


class Region:
    """Where some conditions hold. With one letter signs are decided; with more, by a few rules."""

    def __init__(self, conditions: Iterable[Condition]) -> None:
        self.conditions = tuple(conditions)
        self._known: dict[Element, Signs] = {}

    def signs(self, value: Number) -> Signs:
        """Every sign that the value takes here, and perhaps more."""
        if not isinstance(value, Algebraic) or value.is_constant:
            return frozenset({sign_of(value)})
        if 0 in (below := self._of(value.bottom)):
            return ANY
        return (
            _times(self._of(value.top), below)
            if len(below) == 1
            else self._of(value.top * value.bottom)
        )

    def proves(self, condition: Condition) -> bool:
        """True only if the condition holds throughout."""
        possible = self.signs(condition.value)
        return bool(possible) and possible <= SIGNS[condition.sign]

    def root(self, value: Number) -> Number:
        """The square root, with any square of known sign taken out: √(σ²) is σ."""
        if is_constant(value):
            return square_root(value)
        outside, inside = split_square(value)
        for size in outside, -outside:
            if -1 not in self.signs(size) and self.signs(inside) <= {0, 1}:
                return size * square_root(inside)
        return square_root(value)

    def length(self, vector: Sequence[Number]) -> Number:
        """It is positive if one entry is never zero, which is noted for whoever divides by it."""
        square = sum((entry * entry for entry in vector), Fraction(0))
        is_simple = not isinstance(square, Algebraic) or not outer_root(square.top)
        length = self.root(square) if is_simple else square_root(square)
        if not isinstance(length, Algebraic) or length.is_constant or not length.bottom.integer:
            return length
        if any(0 not in self.signs(entry) for entry in vector):
            self._known[length.top] = frozenset({1})
        return length

    def _of(self, element: Element) -> Signs:
        if element not in self._known:
            value = ratio(element.trimmed())
            self._known[element] = (
                frozenset({sign_of(value)}) if is_constant(value) else self._search(value)
            )
        return self._known[element]

    def _search(self, value: Number) -> Signs:
        """Each rule gives signs that are enough, so only those that all of them give remain."""
        assert isinstance(value, Algebraic)
        if len(value.top.poly) > MOST_TERMS and len(letters_in([value])) > 1:
            return self._by_assumption(value)
        possible = ANY
        for rule in (
            self._by_assumption,
            self._by_factors,
            self._by_roots,
            self._by_points,
            self._by_terms,
        ):
            if len(possible := possible & rule(value)) < 2:
                break
        return possible

    def _by_assumption(self, value: Number) -> Signs:
        possible = ANY
        for given, sign in self.conditions:
            if (factor := _proportion(value, given)) is not None:
                possible &= _times(SIGNS[sign], frozenset({sign_of(factor)}))
        return possible

    def _by_factors(self, value: Number) -> Signs:
        constant, factors = factorised(value)
        if [power for _, power in factors] == [1]:
            return ANY
        found = frozenset({sign_of(constant)})
        for factor, power in factors:
            found = _times(found, frozenset(s ** abs(power) for s in self.signs(factor)))
        return found

    def _by_roots(self, value: Number) -> Signs:
        """a + b√r has the sign of whichever part is larger, and a² − b²r says which that is."""
        assert isinstance(value, Algebraic)
        if (root := outer_root(value.top)) is None:
            return ANY
        a, b = (value.top.coefficient(root, power) for power in (0, 1))
        first, second = self._of(a), _times(self._of(b), self._of_root(root))
        if not a.poly:
            return second
        lead = self._of(value.top * conjugate(value.top, root))
        return frozenset(
            x if n > 0 else y if n < 0 else (x + y) // 2
            for x, y, n in product(first, second, lead)
            if (x and y) or n == abs(x) - abs(y)
        )

    def _of_root(self, root: SquareRoot) -> Signs:
        return self._of(root.radicand) - {-1}

    def _by_points(self, value: Number) -> Signs:
        if len(letters := letters_in([value])) > 1:
            return ANY
        relevant = [given for given in self.conditions if letters_in([given.value]) == letters]
        cells = sample_points([value, *(given.value for given in relevant)], letters[0])
        points = [
            {letters[0]: x} for x in cells if all(c.holds_at({letters[0]: x}) for c in relevant)
        ]
        try:
            return frozenset(sign_of(substitute(value, point)) for point in points)
        except (ZeroDivisionError, ValueError):
            return ANY

    def _by_terms(self, value: Number) -> Signs:
        """As a polynomial in each letter: by the signs of its terms, or by its discriminant."""
        assert isinstance(value, Algebraic)
        possible, letters = ANY, letters_in([value])
        for name in letters * (len(letters) > 1 and not outer_root(value.top)):
            polynomial, own = _coefficients(value.top, name), self.signs(letter(name))
            total = frozenset({0})
            for power, coefficient in enumerate(reversed(polynomial)):
                if total == ANY:  # no later term can narrow it
                    break
                term = _times(self.signs(coefficient), frozenset(s**power for s in own))
                total = frozenset(
                    s for x in total for y in term for s in (ANY if x * y < 0 else {x or y})
                )
            possible &= total
            if (
                len(polynomial) == 3
                and len(possible) > 1
                and 0 not in (leading := self.signs(polynomial[0]))
            ):
                gap = self.signs(_gap(value.top, name))
                possible &= ANY if -1 in gap else leading | (gap & {0})
            if len(possible) < 2:
                break
        return possible


@lru_cache(maxsize=1024)  # each case of a family asks about the same polynomials
def _coefficients(element: Element, name: Hashable) -> list[Number]:
    return coefficients(ratio(element), name)


@lru_cache(maxsize=1024)
def _gap(quadratic: Element, name: Hashable) -> Number:
    """Its discriminant, negated."""
    a, b, c = _coefficients(quadratic, name)
    return 4 * a * c - b**2


def _proportion(value: Number, given: Number) -> Number | None:
    """Their quotient, if it is a constant."""
    if not isinstance(value, Algebraic) or not isinstance(given, Algebraic):
        return None
    is_alike = value.bottom is given.bottom
    left, right = (
        (value.top, given.top) if is_alike else (value.top * given.bottom, given.top * value.bottom)
    )
    if _powers(left) != _powers(right):
        return None
    return factor if given and is_constant(factor := value / given) else None


@lru_cache(maxsize=4096)
def _powers(element: Element) -> frozenset[Hashable]:
    """Its terms without their constant factors, which is far quicker to compare than a quotient."""
    return frozenset(
        frozenset((g, k) for g, k in powers if not g.element.tower.is_constant)
        for _, powers in element.terms()
    )


def _times(first: Signs, second: Signs) -> Signs:
    return frozenset(x * y for x in first for y in second)


def critical_points(values: Iterable[Number], name: Hashable) -> list[Number]:
    """In order, every value of the one letter at which any of these can change sign."""
    elements = {part for v in values if isinstance(v, Algebraic) for part in (v.top, v.bottom)}
    found = sorted(root for element in elements for root in _zeros(element, name))
    return [x for i, x in enumerate(found) if not i or x != found[i - 1]]


@lru_cache(maxsize=1024)
def _zeros(element: Element, name: Hashable) -> list[Number]:
    polynomials = (coefficients(ratio(flat), name) for flat in set(_without_roots(element)))
    factors = (
        f for polynomial in polynomials if len(polynomial) > 1 for f, _ in factorise(polynomial)
    )
    return [root for factor in factors for root in real_roots(factor)]


def _without_roots(element: Element) -> list[Element]:
    if (root := outer_root(element)) is None:
        return [element.trimmed()]
    parts = [root.radicand, element * conjugate(element, root), element.coefficient(root, 0)]
    return [flat for part in parts for flat in _without_roots(part)]


def sample_points(values: Iterable[Number], name: Hashable) -> list[Number]:
    """From left to right: a point in each stretch, and the critical points between them."""
    critical = critical_points(values, name)
    if not critical:
        return [Fraction(0)]
    ends = [approximate(critical[0]) - 2, *critical, approximate(critical[-1]) + 2]
    return [x for low, high in pairwise(ends) for x in (between(low, high), high)][:-1]


def between(low: Number, high: Number, part: Fraction = Fraction(1, 2)) -> Number:
    """A short fraction, about that part of the way."""
    is_rational = isinstance(low, Fraction) and isinstance(high, Fraction)
    return (_remembered if is_rational else _between)(low, high, part)


def _between(low: Number, high: Number, part: Fraction) -> Number:
    start, width = approximate(low), approximate(high - low)
    point = (start + part * width).limit_denominator(int(30 / min(width, Fraction(1))))
    return point if low < point < high else low + part * (high - low)


_remembered = lru_cache(maxsize=1024)(_between)  # every case asks about the same few stretches
