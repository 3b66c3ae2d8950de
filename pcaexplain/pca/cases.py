"""Splitting the parameters' range into cases, in each of which the components keep one order."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, cmp_to_key
from itertools import combinations, groupby, islice, pairwise
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np

from pcaexplain.algebra.arrays import Array
from pcaexplain.algebra.expressions import has_closed_form
from pcaexplain.algebra.formulas import factorised, letters_in, outer_root, rough_value, substitute
from pcaexplain.algebra.matrices import blocks, determinant
from pcaexplain.algebra.numbers import Algebraic, Number, is_constant, letter, ratio
from pcaexplain.algebra.polynomials import coefficients
from pcaexplain.algebra.ranges import (
    COMPARE,
    SIGNS,
    Condition,
    Region,
    between,
    sample_points,
    sign_of,
)
from pcaexplain.algebra.towers import SquareRoot
from pcaexplain.errors import InputError
from pcaexplain.pca.families import NoFormula, Pair, distinct_values, eigenpairs, scale_of
from pcaexplain.pca.problem import Problem

Point = dict[Hashable, Number]
MOST_CASES = 40
DRAWS = 2000  # in the search for a point within a case


class Case(NamedTuple):
    conditions: tuple[Condition, ...]  # on the letters that are left
    fixed: Point  # the letters that have a special value, each in terms of those that are left
    pairs: list[Pair]  # largest first, each direction with its first entry positive
    samples: list[Point]  # of the letters that are left


class Family:
    """A problem with parameters. Its matrix is `scale` times `shape`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        sd = problem.sd
        self.covariance = problem.matrix if sd is None else problem.matrix * np.outer(sd, sd)
        positive = [Condition(letter(name), ">") for name in problem.scales]
        positive += _needed(list(_where_defined(self.covariance)), positive)
        if problem.standardize:
            positive += _needed([Condition(v, ">") for v in np.diag(self.covariance)], positive)
            sds = np.array([Region(positive).root(v) for v in np.diag(self.covariance)])
            self.matrix = self.covariance / sds / sds[:, None]
        else:
            self.matrix = self.covariance
        self.scale = scale_of(self.matrix, Region(positive))
        self.positive = [*positive, *_needed([Condition(self.scale, ">")], positive)]
        self.shape = self.matrix / self.scale
        self.letters = letters_in(self.shape.flat)

    @cached_property
    def pairs(self) -> list[Pair]:
        return [pair._replace(source=k) for k, pair in enumerate(eigenpairs(self.shape))]

    @cached_property
    def limits(self) -> list[Condition]:
        """What it takes to be a covariance matrix, block by block."""
        found: list[Number] = []
        for block in blocks(self.shape):
            values = [pair.value for pair in self.pairs if any(pair.direction[block])]
            if len(block) == 2 and any(
                map(has_root, values)
            ):  # simpler than its eigenvalues, and says the same
                square = self.covariance[np.ix_(block, block)]
                found += [*np.diag(square), determinant(square)]
            else:
                found += values
        return _needed([Condition(value, "≥") for value in found], self.positive)

    @cached_property
    def cases(self) -> list[Case]:
        given = [*self.positive, *self.problem.assume, *self.limits]
        own = [c for c in given if set(letters_in([c.value])) & set(self.letters)]
        others = tuple(c for c in given if not any(c is mine for mine in own))
        if len(letters_in(c.value for c in own)) <= 1 == len(self.letters):
            cases = _along_one_letter(self.shape, self.pairs, own, self.letters[0])
            beside = _samples(others, set(letters_in(c.value for c in others)))
            cases = [
                case._replace(
                    conditions=case.conditions + others,
                    samples=[a | b for a, b in zip(case.samples, beside * 3, strict=False)],
                )
                for case in cases
                if beside
            ]
        else:
            cases = []
            for case in _by_signs(
                self.shape, self.pairs, tuple(given), {}, set(letters_in(self.covariance.flat))
            ):
                cases.append(case)
                if len(cases) > MOST_CASES:
                    raise NoFormula(f"it splits into more than {MOST_CASES} cases")
        if not cases:
            within = " within what --assume allows" * bool(self.problem.assume)
            raise InputError(
                f"No value of the parameters{within} makes this a covariance matrix: some "
                "combination of the variables always has a negative variance. Check the entries."
            )
        return cases


def solved_family(problem: Problem) -> Family:
    """Raises InputError, or its kind NoFormula, unless the problem has cases."""
    try:
        family = Family(problem)
        assert family.cases
    except (ValueError, ZeroDivisionError) as error:
        if isinstance(error, InputError):
            raise
        raise NoFormula(
            "it needs the root of a quotient, or of a value that is never positive"
        ) from None
    return family


def _where_defined(matrix: Array) -> Iterator[Condition]:
    for entry in matrix.flat:
        if isinstance(entry, Algebraic):
            roots = (
                g
                for g in reversed(entry.top.beside(entry.bottom)[0].generators)
                if isinstance(g, SquareRoot)
            )
            yield from (Condition(ratio(root.radicand), "≥") for root in roots)
            yield Condition(ratio(entry.bottom), "≠")


def _simplified(condition: Condition, region: Region) -> Condition:
    """Without the factors whose sign is known and not zero."""
    constant, factors = factorised(condition.value)
    sign, kept = sign_of(constant), []
    for factor, power in factors:
        if len(signs := region.signs(factor)) == 1 and 0 not in signs:
            sign *= min(signs) ** abs(power)
        else:
            kept.append(factor ** (2 - abs(power) % 2))
    return Condition(prod(kept, start=Fraction(sign)), condition.sign)


def _needed(conditions: Sequence[Condition], given: Sequence[Condition]) -> list[Condition]:
    """Those that do not follow from the given ones and those before them."""
    found: list[Condition] = []
    for condition in conditions:
        if not Region([*given, *found]).signs(condition.value) <= SIGNS[condition.sign]:
            found.append(_simplified(condition, Region(given)))
    return found


def has_root(value: Number) -> bool:
    return isinstance(value, Algebraic) and bool(outer_root(value.top) or outer_root(value.bottom))


def _leading(pair: Pair) -> Number:
    entry: Number = next(filter(None, pair.direction))
    return entry


def _deciders(pairs: Sequence[Pair]) -> tuple[list[Number], list[Number]]:
    """What sets the signs of the directions, and what sets the order."""
    gaps = [a - b for a, b in combinations(distinct_values(pairs), 2)]
    return [_leading(pair) for pair in pairs], gaps


def _arranged(pairs: Sequence[Pair], point: Point) -> list[Pair]:
    """In the order, and with the signs, that they have at a point."""
    turned = [
        p._replace(direction=p.direction * sign_of(substitute(_leading(p), point))) for p in pairs
    ]
    return _largest_first(turned, lambda gap: sign_of(substitute(gap, point)))


def _largest_first(pairs: list[Pair], sign: Callable[[Number], int]) -> list[Pair]:
    def compare(first: Pair, second: Pair) -> int:
        return sign(second.value - first.value)

    return sorted(pairs, key=cmp_to_key(compare))


def _substituted(array: Array, point: Point) -> Array:
    return np.array([substitute(entry, point) for entry in array.flat]).reshape(array.shape)


# One letter: the line is cut at every point where anything can change.


def _along_one_letter(
    shape: Array, pairs: list[Pair], given: list[Condition], name: Hashable
) -> list[Case]:
    leading, gaps = _deciders(pairs)
    points = sample_points([*leading, *gaps, *shape.flat, *(c.value for c in given)], name)

    def pattern(i: int) -> tuple[int, ...] | None:
        point = {name: points[i]}
        if not all(condition.holds_at(point) for condition in given):
            return None
        try:
            _substituted(shape, point)
        except (ZeroDivisionError, ValueError):
            return None
        try:
            signs = tuple(sign_of(substitute(value, point)) for value in (*leading, *gaps))
        except (ZeroDivisionError, ValueError):
            signs = (0,)
        return (i, 0) if 0 in signs else signs  # a special value is a case of its own

    stretches, special = [], []
    for signs, group in groupby(range(len(points)), pattern):
        first, *_, last = (places := list(group)) * 2
        if signs is not None and (0 in signs or (len(places) == 1 and first % 2)):
            special.append(_at_special_value(shape, pairs, {name: points[first]}))
        elif signs is not None:
            stretches.append(_stretch(pairs, name, points, first, last))
    return [*reversed(stretches), *special]


def _stretch(
    pairs: list[Pair], name: Hashable, points: list[Number], first: int, last: int
) -> Case:
    """Points at odd places are critical ones, which the stretch includes or stops short of."""
    x, conditions = letter(name), []
    low = points[first - 1 + first % 2] if first else None
    high = points[last + 1 - last % 2] if last < len(points) - 1 else None
    if low is not None:
        conditions.append(Condition(x - low, "≥" if first % 2 else ">"))
    if high is not None:
        conditions.append(Condition(x - high, "≤" if last % 2 else "<"))
    low = low if low is not None else (high if high is not None else Fraction(3)) - 5
    high = high if high is not None else low + 5
    samples: list[Point] = [{name: between(low, high, Fraction(part, 17))} for part in (7, 13, 3)]
    return Case(tuple(conditions), {}, _arranged(pairs, samples[0]), samples)


def _at_special_value(shape: Array, pairs: list[Pair], point: Point) -> Case:
    if all(map(has_closed_form, point.values())):
        return Case((), point, _arranged(eigenpairs(_substituted(shape, point)), {}), [{}])
    if not all(substitute(_leading(pair), point) for pair in pairs):
        raise NoFormula("its formulas break down at a value that has no formula itself")
    there = [Pair(substitute(p.value, point), _substituted(p.direction, point)) for p in pairs]
    return Case((), point, _arranged(there, {}), [{}])


# Several letters: ask for one sign at a time, until every order and sign is settled.


def _by_signs(
    shape: Array,
    pairs: list[Pair],
    given: tuple[Condition, ...],
    fixed: Point,
    letters: set[Hashable],
) -> Iterator[Case]:
    region = Region(given)
    for equation in (c for c in given if c.sign == "=" and not is_constant(c.value)):
        yield from _where_zero(equation.value, shape, given, fixed, letters)
        return
    if not (samples := _samples(given, letters)):
        return
    leading, gaps = _deciders(pairs)
    for value in *leading, *gaps:
        signs = region.signs(value)
        may_tie = not any(value is entry for entry in leading) and len(signs - {0}) == 1
        if len(signs) > 1 and not (may_tie and _solved_for(_open_factor(value, region)) is None):
            factor = _open_factor(value, region)
            for branch in _branches(
                factor, region, merges=not any(value is entry for entry in leading)
            ):
                yield from _by_signs(shape, pairs, (*given, branch), fixed, letters)
            return
    # This leaves the case as it is, and saves proving it from the limits.
    given += tuple(_needed([Condition(value, "≥") for value in distinct_values(pairs)], given))
    yield Case(given, fixed, _ordered(pairs, region, samples[0]), samples)


def _ordered(pairs: list[Pair], region: Region, point: Point) -> list[Pair]:
    """By the signs that hold throughout, since two values may tie at the point itself."""
    return _largest_first(_arranged(pairs, point), lambda gap: sum(region.signs(gap)))


def _open_factor(value: Number, region: Region) -> Number:
    return next((f for f, _ in factorised(value)[1] if len(region.signs(f)) > 1), value)


def _branches(factor: Number, region: Region, *, merges: bool) -> list[Condition]:
    """A tie that cannot be solved for a letter stays with the case beside it."""
    signs = region.signs(factor)
    if merges and _solved_for(factor) is None:
        return [Condition(factor, "≥"), Condition(factor, "<")]
    return [Condition(factor, sign) for sign in (">", "<", "=") if SIGNS[sign] <= signs]


def _solved_for(value: Number) -> Point | None:
    """The value of one letter that makes this zero."""
    if not isinstance(value, Algebraic) or outer_root(value.top):
        return None
    for name in reversed(letters_in([value])):
        polynomial = coefficients(value, name)
        if len(polynomial) == 2 and is_constant(polynomial[0]):
            return {name: -polynomial[1] / polynomial[0]}
    return None


def _where_zero(
    value: Number, shape: Array, given: tuple[Condition, ...], fixed: Point, letters: set[Hashable]
) -> Iterator[Case]:
    if (point := _solved_for(value)) is None:
        raise NoFormula("its formulas break down on a curve of values that has no simple form")
    try:
        there = _substituted(shape, point)
        left = [Condition(substitute(c.value, point), c.sign) for c in given]
    except (ZeroDivisionError, ValueError):  # the matrix itself is not defined there
        return
    if all(c.holds_at({}) for c in left if is_constant(c.value)):
        fixed = {name: substitute(old, point) for name, old in fixed.items()} | point
        kept = tuple(_needed([c for c in left if not is_constant(c.value)], []))
        yield from _by_signs(there, eigenpairs(there), kept, fixed, letters - point.keys())


def _samples(conditions: Sequence[Condition], letters: set[Hashable]) -> list[Point]:
    """Up to three points that meet the conditions: unremarkable ones if there is room for any."""
    random, names = Random(0), sorted(letters, key=str)
    pools = {
        name: _pool(name, [c for c in conditions if letters_in([c.value]) == [name]])
        for name in names
    }
    if not all(pools.values()):
        return []
    # The plainest values, which often lie on an edge, are drawn only towards the end.
    draws = {
        name: [
            *random.choices(range(len(pool[:-3]) or 1), k=DRAWS),
            *random.choices([*range(len(pool))][-5:], k=DRAWS // 8),
        ]
        for name, pool in pools.items()
    }
    rough = {name: np.array(pools[name], float)[draws[name]] for name in names}
    likely = np.ones(DRAWS + DRAWS // 8 if names else 1, bool)
    with np.errstate(all="ignore"):
        for value, sign in conditions:
            likely &= COMPARE[sign](rough_value(value, rough).round(9), 0)
    points = (
        {name: pools[name][draws[name][i]] for name in names} for i in np.flatnonzero(likely)[:30]
    )
    return list(islice((p for p in points if all(c.holds_at(p) for c in conditions)), 3))


def _pool(name: Hashable, conditions: list[Condition]) -> list[Number]:
    """Values of one letter to draw from, with the plainest at the end."""
    cuts = sample_points([letter(name), *(c.value for c in conditions)], name)[1::2]
    ends = [
        cuts[0] - 40,
        cuts[0] - 4,
        cuts[0] - 1,
        *cuts,
        cuts[-1] + 1,
        cuts[-1] + 4,
        cuts[-1] + 40,
    ]
    found: list[Number] = []
    for low, high in pairwise(ends):
        if all(c.holds_at({name: between(low, high)}) for c in conditions):
            found += [between(low, high, Fraction(k, 11)) for k in range(1, 11)]
    return found + [
        x for x in (Fraction(1), *cuts) if all(c.holds_at({name: x}) for c in conditions)
    ]
