"""Splitting the parameters' range into cases, each with one order and with directions that hold.

Every split covers all that it divides, and a branch is dropped only when it is proved to be empty.
So exactly one case holds at each allowed value.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby, islice
from typing import NamedTuple

from pcaexplain.algebra.arrays import Array
from pcaexplain.algebra.clouds import Cloud, scatter
from pcaexplain.algebra.cuts import between, ends, sample_points
from pcaexplain.algebra.emptiness import Search, Undecided
from pcaexplain.algebra.expressions import has_closed_form
from pcaexplain.algebra.formulas import (
    Point,
    factorised,
    letters_in,
    substitute,
    substituted,
    weight,
)
from pcaexplain.algebra.numbers import Number, is_constant, letter
from pcaexplain.algebra.ranges import ANY, SIGNS, Condition, Region, Signs, sign_of
from pcaexplain.algebra.systems import needed, where_defined, zeros_of
from pcaexplain.pca.families import NoFormula, Pair, distinct_values, eigenpairs

MOST_CASES = 60


class Case(NamedTuple):
    conditions: tuple[Condition, ...]  # on the letters that are left
    fixed: Point  # the letters that have a special value, each in terms of those that are left
    pairs: list[Pair]  # largest first. A first entry that keeps one sign is positive
    samples: list[Point]  # of the letters that are left


def split(
    shape: Array, pairs: list[Pair], given: list[Condition], letters: list[Hashable]
) -> list[Case]:
    """The general cases, and then the special ones. `letters` includes those of the scale."""
    try:
        return _split(_Formulas(shape, pairs, {}, letters, Search()), given)
    except Undecided:
        raise NoFormula("the order of its eigenvalues is too hard to settle") from None


class _Formulas(NamedTuple):
    """The matrix and its eigenpairs once some letters are fixed, in the `letters` that are left."""

    shape: Array
    pairs: list[Pair]
    fixed: Point
    letters: list[Hashable]
    search: Search

    def samples(self, cloud: Cloud) -> list[Point]:
        """Up to three points, or none if the conditions are proved to leave none."""
        if found := list(islice(cloud.points(), 3)):
            return found
        point = self.search.witness(cloud.conditions)
        return [] if point is None else [dict.fromkeys(cloud.exact, Fraction(1)) | dict(point)]


def _split(formulas: _Formulas, given: list[Condition]) -> list[Case]:
    shape, pairs, names = formulas.shape, formulas.pairs, letters_in(formulas.shape.flat)
    own = [c for c in given if {*letters_in([c.value])} & {*names}]
    if len(names) == 1 and len(letters_in(c.value for c in own)) <= 1:
        others = tuple(c for c in given if c not in own)
        beside = formulas.samples(scatter(others, [x for x in formulas.letters if x not in names]))
        return [
            case._replace(
                conditions=case.conditions + others,
                samples=[{**a, **b} for a, b in zip(case.samples, beside * 3, strict=False)],
            )
            for case in (_along_one_letter(shape, pairs, own, names[0]) if beside else [])
        ]
    cases = list(islice(_by_signs(formulas, given), MOST_CASES + 1))
    if len(cases) > MOST_CASES:
        raise NoFormula(f"it splits into more than {MOST_CASES} cases")
    return sorted(cases, key=lambda case: len(case.fixed))


def _turned(pairs: Sequence[Pair], region: Region) -> list[Pair]:
    return [
        pair._replace(direction=-pair.direction)
        if 1 not in region.signs(next(filter(None, pair.direction)))
        else pair
        for pair in pairs
    ]


def _largest_first(pairs: Sequence[Pair], point: Point) -> list[Pair]:
    return sorted(pairs, key=lambda pair: -substitute(pair.value, point))


# One letter: the line is cut at every point where anything can change.

Order = tuple[int, ...]  # the sign of the gap between each two eigenvalues
SPECIAL = "special"


def _along_one_letter(
    shape: Array, pairs: list[Pair], given: list[Condition], name: Hashable
) -> list[Case]:
    gaps = [a - b for a, b in combinations(distinct_values(pairs), 2)]
    simplest = [min(filter(None, pair.direction), key=weight) for pair in pairs]
    points = sample_points([*simplest, *gaps, *(c.value for c in given)], name)

    def kind(i: int) -> Order | str | None:
        point = {name: points[i]}
        if not all(condition.holds_at(point) for condition in given):
            return None
        order = tuple(sign_of(substitute(gap, point)) for gap in gaps)
        fails = not all(any(substituted(pair.direction, point)) for pair in pairs)
        return SPECIAL if i % 2 and (fails or 0 in order) else order

    kinds = [kind(i) for i in range(len(points))]
    # One point that is special or barred leaves a hole in a case whose order goes on past it.
    holes = [i for i in range(1, len(points), 2) if kinds[i - 1] == kinds[i + 1] != kinds[i]]
    holes = [i for i in holes if kinds[i - 1] is not None]
    stretches, special = [], [i for i in holes if kinds[i] is not None]
    for order, group in groupby(range(len(points)), lambda i: kinds[i - (i in holes)]):
        places = list(group)
        if order is not None and len(places) == 1 and places[0] % 2:
            special += places
        elif order is not None:
            stretches.append(_stretch(pairs, name, points, places, holes))
    return [
        *reversed(stretches),
        *(_at_special_value(shape, pairs, {name: points[i]}) for i in sorted(special)),
    ]


def _stretch(
    pairs: list[Pair], name: Hashable, points: list[Number], places: list[int], holes: list[int]
) -> Case:
    limits = ends(points, places[0], places[-1])
    left_out = [points[i] for i in places if i in holes]
    conditions = tuple(
        Condition(letter(name) - x, sign) for x, sign in (*limits, *((x, "≠") for x in left_out))
    )
    low = next((x for x, sign in limits if sign in ">≥"), None)
    high = next((x for x, sign in limits if sign in "<≤"), None)
    if low is None:
        low = (Fraction(3) if high is None else high) - 5
    high = low + 5 if high is None else high
    tried = (between(low, high, Fraction(part, 17)) for part in (7, 13, 3, 11))
    samples: list[Point] = [{name: x} for x in tried if x not in left_out][:3]
    ordered = _largest_first(_turned(pairs, Region(conditions)), samples[0])
    return Case(conditions, {}, ordered, samples)


def _at_special_value(shape: Array, pairs: list[Pair], point: Point) -> Case:
    if all(map(has_closed_form, point.values())):
        there = eigenpairs(substituted(shape, point))
    else:
        there = [Pair(substitute(p.value, point), substituted(p.direction, point)) for p in pairs]
    if not all(any(pair.direction) for pair in there):
        raise NoFormula("its formulas break down at a value that has no formula itself")
    return Case((), point, _largest_first(_turned(there, Region([])), {}), [{}])


# Several letters: ask for one sign at a time, until the directions hold and the order is settled.


class _Known:
    """Where the conditions so far hold. The points save looking for a proof that cannot exist."""

    def __init__(self, cloud: Cloud) -> None:
        self.cloud, self.region = cloud, Region(cloud.conditions)

    def signs(self, value: Number) -> Signs:
        return ANY if {-1, 1} <= self.cloud.signs(value) else self.region.signs(value)

    def side(self, value: Number) -> str | None:
        """≥ or ≤, if it is proved to keep to that side of zero."""
        seen = self.cloud.signs(value)
        likely = (sign for sign in "≥≤" if seen <= SIGNS[sign])
        return next((s for s in likely if self.region.proves(Condition(value, s))), None)


def _by_signs(formulas: _Formulas, given: Sequence[Condition]) -> Iterator[Case]:
    for equation in (c for c in given if c.sign == "="):
        others = [c for c in given if c is not equation]
        for factor, _ in factorised(equation.value)[1]:
            yield from _where_zero(formulas, others, factor)
            others.append(Condition(factor, "≠"))
        return
    yield from _refined(formulas, scatter(given, formulas.letters))


def _refined(formulas: _Formulas, cloud: Cloud) -> Iterator[Case]:
    if not cloud.size and not formulas.samples(cloud):
        return
    known, given = _Known(cloud), cloud.conditions
    values = distinct_values(formulas.pairs)
    formulas.search.spend(values)
    order, gap = _sorted_so_far(values, known)
    branches = _to_keep_directions(formulas.pairs, known) or _to_settle(gap, known, len(values))
    for branch in branches:
        if branch.sign == "=":
            yield from _where_zero(formulas, given, branch.value)
        else:
            yield from _refined(formulas, cloud.where(branch))
    if not branches and (samples := formulas.samples(cloud)):
        if not known.region.proves(lowest := Condition(order[-1], "≥")):
            given += (lowest,)  # the limits say the same, but perhaps in other terms
        pairs = sorted(formulas.pairs, key=lambda pair: order.index(pair.value))
        yield Case(given, formulas.fixed, _turned(pairs, known.region), samples)


def _to_keep_directions(pairs: list[Pair], known: _Known) -> list[Condition]:
    """Sets apart some values at which a direction may be the zero vector."""
    for pair in pairs:
        if not known.region.never_vanishes(pair.direction):
            entries = sorted(filter(None, pair.direction), key=weight)
            factors = [f for entry in entries for f, _ in factorised(entry)[1]]
            doubtful = [f for f in factors if 0 in known.region.signs(f)] or entries
            factor = min(doubtful, key=lambda f: zeros_of(f, known.region) is None)
            return [Condition(factor, "≠"), Condition(factor, "=")]
    return []


def _sorted_so_far(values: list[Number], known: _Known) -> tuple[list[Number], Number | None]:
    """Largest first, up to the first gap whose sign is open. A possible tie counts only for two."""
    order: list[Number] = []
    for value in values:
        place = 0
        for above in order:
            if (side := known.side(above - value)) is None:
                return order, above - value
            if side == "≤":
                break
            place += 1
        order.insert(place, value)
    return order, order[0] - order[1] if len(order) == 2 else None


def _to_settle(gap: Number | None, known: _Known, count: int) -> list[Condition]:
    """A tie stays with the case beside it, unless it is the only one and a letter's value gives it."""
    if gap is None:
        return []
    factors = [f for f, _ in factorised(gap)[1]]
    for factor in factors * (count == 2):
        is_simple = zeros_of(factor, known.region) is not None
        if is_simple and 0 in known.signs(gap) and {0} < (signs := known.signs(factor)):
            return [Condition(factor, sign) for sign in "><=" if SIGNS[sign] <= signs]
    if known.side(gap):
        return []
    factor = next((f for f in factors if not known.side(f)), gap)
    return [Condition(factor, "≥"), Condition(factor, "<")]


def _where_zero(formulas: _Formulas, given: Sequence[Condition], factor: Number) -> Iterator[Case]:
    points = zeros_of(factor, Region(given))
    if points is None or not all(has_closed_form(x) for p in points for x in p.values()):
        if formulas.samples(scatter([*given, Condition(factor, "=")], formulas.letters)):
            raise NoFormula("its formulas break down on a curve of values that has no simple form")
        return
    for point in points:
        try:
            shape = substituted(formulas.shape, point)
            left = [Condition(substitute(value, point), sign) for value, sign in given]
            fixed = {name: substitute(old, point) for name, old in formulas.fixed.items()}
        except (ZeroDivisionError, ValueError):  # the matrix itself is not defined there
            continue
        if all(c.holds_at({}) for c in left if is_constant(c.value)):
            letters = [name for name in formulas.letters if name not in point]
            there = _Formulas(
                shape, eigenpairs(shape), fixed | dict(point), letters, formulas.search
            )
            yield from _by_signs(there, needed([*where_defined(point.values()), *left]))
