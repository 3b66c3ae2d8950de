"""One student's work: its marks, and the page that goes back to them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pcaexplain.coursework import sheets
from pcaexplain.coursework.exercise import Exercise
from pcaexplain.coursework.scheme import Part, Scheme
from pcaexplain.coursework.submissions import Notice, Submission, worded
from pcaexplain.derivations.board import Style, listing
from pcaexplain.derivations.lecture.binding import words
from pcaexplain.document.parts import Block, Document, Paragraph, Sentence, Step, Table, say
from pcaexplain.errors import InputError
from pcaexplain.homework.judge import judge
from pcaexplain.homework.report import Judged, write_report
from pcaexplain.page import Page
from pcaexplain.pca.solution import Solution
from pcaexplain.pca.validation import solved
from pcaexplain.reading.answers import read_answers


class Script(NamedTuple):
    exercise: Exercise
    submission: Submission | None
    parts: dict[str, Part]  # empty if nothing could be marked
    out_of: float
    notices: list[Notice]

    @property
    def total(self) -> float | None:
        """None while any part awaits the lecturer."""
        marks = [part.mark for part in self.parts.values() if part.mark is not None]
        return round(sum(marks), 4) if marks and len(marks) == len(self.parts) else None


def marked(scheme: Scheme, script: Script) -> Script:
    if (submission := script.submission) is None:
        return script
    student, source = submission[:2]
    try:
        solution, judged = _judged(script.exercise, submission)
        parts = scheme.marked(solution.problem, script.exercise.asks, judged) if judged else {}
    except Exception as error:  # whatever one student typed, the rest of the class is marked
        reason = str(error) if isinstance(error, InputError) else repr(error)
        notice = Notice("unreadable", student, source, worded("failed", reason=reason))
        return script._replace(notices=[*script.notices, notice])
    notices = [Notice("unreadable", student, source, p.doubt) for p in parts.values() if p.doubt]
    if not judged:
        notices = [Notice("blank", student, source, worded("no_answers"))]
    return script._replace(parts=parts, notices=[*script.notices, *notices])


def _judged(exercise: Exercise, submission: Submission) -> tuple[Solution, Judged]:
    problem = exercise.problem
    typed = read_answers(submission.text, [problem.name(j) for j in range(problem.size)])
    if not submission.has_lines:
        typed = [answer._replace(line=None) for answer in typed]
    solution = solved(problem)
    return solution, judge(solution, typed) if typed else []


class Feedback(NamedTuple):
    """How the students' pages are written."""

    scheme: Scheme
    format: str
    style: Style
    solution: bool

    def files(self, job: tuple[Script, Path]) -> dict[Path, bytes]:
        script, path = job
        return Page(self._document(script)).files(path, self.format)

    def _document(self, script: Script) -> Document:
        title = say("marking.feedback_title", student=sheets.owner(script.exercise))
        if not (script.parts and script.submission):
            closing = Paragraph((say("marking.not_zero"),))
            return Document(
                title, [words("marking.not_marked")], [], closing, house=self.style.house
            )
        # Judged afresh, since verdicts hold workings that cannot pass between processes.
        solution, judged = _judged(script.exercise, script.submission)
        working = partial(self._working, script.exercise) if self.solution else None
        report = write_report(solution, judged, self.style, working)
        gaps = [Paragraph(tuple(said))] if (said := list(_gaps(script))) else []
        blocks: list[Block] = [Paragraph((_total(script),)), self._table(script), *gaps]
        marks = Step("marking.marks", blocks, [])
        steps = [step._replace(blocks=[*_for_a_student(step, script)]) for step in report.opening]
        return report._replace(title=title, opening=[marks, *steps])

    def _working(self, exercise: Exercise) -> Document:
        return sheets.solution(exercise, self.style).document

    def _table(self, script: Script) -> Table:
        rows = [
            (name, outcome(part.verdict), figure(part.mark), figure(self.scheme.weights[name]))
            for name, part in script.parts.items()
        ]
        return Table(headings("part", "outcome", "mark", "out_of"), tuple(rows))


def _total(script: Script) -> Sentence:
    if script.total is None:
        return say("marking.pending")
    return say("marking.total", total=figure(script.total), most=figure(script.out_of))


def _gaps(script: Script) -> Iterator[Sentence]:
    """The judge's remarks are on what was given, and would leave a lost mark unexplained."""
    if short := [name for name, part in script.parts.items() if part.verdict == "incomplete"]:
        yield say("marking.stops_early", parts=listing(short))


def _for_a_student(step: Step, script: Script) -> Iterator[Block]:
    """Without advice that only the lecturer could take, or praise that overlooks a gap."""
    unsaid = {"check.ask_for_solution"}
    if any(
        part.verdict in ("incomplete", "unanswered", "unreadable") for part in script.parts.values()
    ):
        unsaid.add("check.all_right")
    for block in step.blocks:
        if not isinstance(block, Paragraph):
            yield block
        elif kept := [s for s in block.sentences if s.key not in unsaid]:
            yield block._replace(sentences=tuple(kept))


def headings(*names: str) -> tuple[Sentence, ...]:
    return tuple(say(f"marking.{name}") for name in names)


def outcome(verdict: str) -> Sentence:
    return say(f"marking.{verdict.replace('-', '_')}")


def figure(mark: float | None) -> str:
    return "" if mark is None else f"{mark:.10g}"
