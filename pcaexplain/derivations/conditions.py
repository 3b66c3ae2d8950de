"""Conditions on parameters, as a lecturer would write them: 0 < ρ ≤ 1."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import groupby

from pcaexplain.algebra.formulas import letters_in
from pcaexplain.algebra.numbers import Algebraic, Number, ratio
from pcaexplain.algebra.ranges import Condition, sample_points
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import Pen
from pcaexplain.pca.cases import Case, Family

MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}


def relations(pen: Pen, conditions: Sequence[Condition]) -> list[t.Relation]:
    """All must hold. Those on one letter alone are joined into its range, if that is one piece."""
    found, alone = [], [c for c in conditions if len(letters_in([c.value])) == 1]
    for name in letters_in(c.value for c in alone):
        own = [c for c in alone if letters_in([c.value]) == [name]]
        pieces = ranges(pen, name, [own])
        found += pieces if len(pieces) == 1 else [_balanced(pen, c) for c in own]
    others = (_balanced(pen, c) for c in conditions if len(letters_in([c.value])) > 1)
    return [relation for relation in (*found, *others) if relation.signs]


def ranges(
    pen: Pen, name: Hashable, alternatives: Sequence[Sequence[Condition]]
) -> list[t.Relation]:
    """The pieces of the line on which all the conditions of at least one alternative hold."""
    assert isinstance(name, t.Term)
    points = sample_points([c.value for each in alternatives for c in each], name)

    def is_inside(i: int) -> bool:
        return any(all(c.holds_at({name: points[i]}) for c in each) for each in alternatives)

    runs = [list(run) for inside, run in groupby(range(len(points)), is_inside) if inside]
    return [_range(pen, name, points, run[0], run[-1]) for run in runs]


def _range(pen: Pen, name: t.Term, points: list[Number], first: int, last: int) -> t.Relation:
    if first == last and first % 2:
        return t.equal(name, pen(points[first]))
    low = [pen(points[first - 1 + first % 2]), "≤" if first % 2 else "<"] if first else []
    high = (
        ["≤" if last % 2 else "<", pen(points[last + 1 - last % 2])]
        if last < len(points) - 1
        else []
    )
    if low and not high:
        return t.relation(name, MIRRORED[str(low[1])], low[0])
    return t.relation(*low, name, *high)


def _balanced(pen: Pen, condition: Condition) -> t.Relation:
    """With the negative terms moved across: ac ≥ b²."""
    value, sign = condition
    assert isinstance(value, Algebraic)
    if not value.bottom.integer:
        return t.relation(pen(value), sign, 0)
    top = value.top
    positive = ratio(
        type(top)(top.tower, top.poly.new({m: c for m, c in top.poly.items() if c > 0}))
    )
    negative = positive - ratio(top)
    if isinstance(positive, Fraction) or (sign in "<≤" and not isinstance(negative, Fraction)):
        return t.relation(pen(negative), MIRRORED[sign], pen(positive))
    return t.relation(pen(positive), sign, pen(negative))


def case_relations(pen: Pen, family: Family, case: Case) -> list[t.Relation]:
    """What sets the case apart, less what holds in every case."""
    granted = relations(pen, family.positive)
    if len(family.letters) > 1:
        granted += relations(pen, [*family.positive, *family.problem.assume, *family.limits])
    fixed = [t.equal(name, pen(x)) for name, x in case.fixed.items() if isinstance(name, t.Term)]
    return [*fixed, *(each for each in relations(pen, case.conditions) if each not in granted)]
