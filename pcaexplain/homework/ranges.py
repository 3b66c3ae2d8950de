"""What the report adds when the problem has parameters."""

from typing import NamedTuple

from pcaexplain.algebra.numbers import letter
from pcaexplain.algebra.ranges import Condition, on_letter
from pcaexplain.derivations.board import listing
from pcaexplain.derivations.conditions import case_relations, ranges
from pcaexplain.document.lesson import Lesson
from pcaexplain.document.parts import Sentence, Slot, say
from pcaexplain.homework.judge import ACCEPTED, Judgement
from pcaexplain.homework.symbolic import Sampled
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import Pen
from pcaexplain.pca.cases import Case, Family


class RangeRemarks(NamedTuple):
    each: list[list[Sentence]]  # to follow the remarks on each answer
    method: Sentence


def range_remarks(family: Family, sampled: Sampled) -> RangeRemarks:
    lesson, pen = Lesson(4), Pen(decimals=family.problem.places is not None)
    each: list[list[Sentence]] = []
    for judgement, cases in zip(sampled.trial.judged, sampled.right_in, strict=True):
        is_right = isinstance(judgement, Judgement) and judgement.verdict in ACCEPTED
        general = [case for case in cases if not case.fixed]
        if len(cases) == len(family.cases) or not (is_right or general):
            each.append([])
            continue
        key = "check.on_range" if is_right else "check.on_other_range"
        each.append([say(key, range=_where(lesson, pen, family, cases))])
    values = (
        lesson.suppose(t.equal(name, pen(x)))
        for name, x in sampled.trial.point.items()
        if isinstance(name, t.Term)
    )
    return RangeRemarks(each, say("check.sampled", values=listing(values)))


def _where(lesson: Lesson, pen: Pen, family: Family, cases: list[Case]) -> Slot:
    if len(family.letters) == 1:
        (name,) = family.letters
        alternatives = [
            [Condition(letter(name) - case.fixed[name], "=")]
            if name in case.fixed
            else on_letter(name, case.conditions)
            for case in cases
        ]
        pieces = [[piece] for piece in ranges(pen, name, alternatives)]
    else:
        pieces = [case_relations(pen, family, case) for case in cases]
    first, *others = (listing(map(lesson.suppose, piece)) for piece in pieces)
    where: Slot = first
    for other in others:
        where = say("check.or", first=where, second=other)
    return where
