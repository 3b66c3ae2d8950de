"""An exercise as its student sees it, and its solution."""

from collections.abc import Sequence

from pcaexplain.api import Walkthrough, walk_through
from pcaexplain.checking import prompts
from pcaexplain.coursework.exercise import Exercise
from pcaexplain.derivations.board import Style, listing
from pcaexplain.derivations.lecture.binding import Binding
from pcaexplain.derivations.letters import R, S, x, z
from pcaexplain.document.lesson import Lesson, how_checked
from pcaexplain.document.parts import Document, NewPage, Paragraph, Sentence, Step, say
from pcaexplain.notation import terms as t
from pcaexplain.notation.pen import Pen
from pcaexplain.render.housing import house_style
from pcaexplain.render.prose import as_text, runs

CLOSING = Paragraph((say("sheet.closing"),))


def sheet(exercise: Exercise, kind: str, style: Style) -> Document:
    question = _question(exercise, kind, style)
    return Document(say("sheet.title"), question, [], CLOSING, _owner(exercise), house=style.house)


def solution(exercise: Exercise, style: Style) -> Walkthrough:
    """Without pictures, which would take ten times as long as the working."""
    walk = walk_through(exercise.problem, style)
    for step in walk.document.steps:
        step.blocks[:] = step.without_figures().blocks
    walk.document = walk.document._replace(author=_owner(exercise))
    return walk


def bundle(exercises: Sequence[Exercise], kind: str, style: Style, *, solved: bool) -> Document:
    """All in one document, with each on a page of its own."""
    book = Binding()
    for exercise in exercises:
        if book.sections:
            book.add([Step("sheet.page", [NewPage()], [])])
        title = say("sheet.student", student=_owner(exercise))
        book.chapter(title, *_question(exercise, kind, style))
        if solved:
            worked = solution(exercise, style).document
            for section in book.renumbered(worked, worked.sections).sections:
                book.part(section.title, section.steps)
    draft = Document(say("sheet.titles"), [], book.sections, CLOSING, house=style.house)
    return draft._replace(closing=Paragraph(tuple(how_checked(draft)))) if solved else draft


def answer_file(exercise: Exercise, style: Style) -> str:
    with house_style(Document(say("sheet.title"), [], [], CLOSING, house=style.house)):
        advice = [as_text(runs(say(key))) for key in ("sheet.blank", "blank.forms")]
        parts = [part for part in prompts(exercise.problem) if part[0] in exercise.asks]
    lines = [f"# {line}\n" for line in (f"Student: {exercise.id}", *advice)]
    return "".join(lines + [f"\n# {asks}\n{name} = {blanks}\n" for name, asks, blanks in parts])


def _owner(exercise: Exercise) -> str:
    return f"{exercise.name} ({exercise.id})" if exercise.name else exercise.id


def _question(exercise: Exercise, kind: str, style: Style) -> list[Step]:
    lesson = Lesson(style.digits)
    (state_data if exercise.given == "data" else state_matrix)(lesson, exercise, kind)
    lesson.say("sheet.conventions")
    if kind == "tied":
        lesson.say("sheet.tie")
    lesson.step("sheet.find")
    parts = ((name, asked(name, exercise)) for name in exercise.asks)
    lesson.table([say("sheet.part"), say("sheet.what")], parts)
    return lesson.finish(say("sheet.title"), []).opening


def state_matrix(lesson: Lesson, exercise: Exercise, kind: str) -> None:
    problem = exercise.problem
    key, name, letter = ("correlation", R, z) if kind == "bivariate" else ("covariance", S, x)
    lesson.step(f"sheet.{key}", variables=listing(letter[j + 1] for j in range(problem.size)))
    pen = Pen(decimals=problem.places is not None)
    lesson.show(
        lesson.define(name, t.matrix([pen.given(e) for e in row] for row in problem.matrix))
    )
    if exercise.standardize:
        lesson.say("sheet.standardise")


def state_data(lesson: Lesson, exercise: Exercise, kind: str) -> None:
    rows = [[t.as_term(int(cell)) for cell in row.split()] for row in exercise.rows.split(";")]
    variables = [x[j + 1] for j in range(len(rows[0]))]
    lesson.step("sheet.data", count=len(rows), variables=listing(variables))
    lesson.table([say("data.row"), *variables], ([i, *row] for i, row in enumerate(rows, 1)))
    n = t.Symbol("n")
    lesson.say("sheet.divisor", divisor=n if exercise.divisor == "n" else n - 1)


def asked(name: str, exercise: Exercise) -> Sentence:
    if name == "matrix":
        return say("sheet.correlations" if exercise.standardize else "sheet.covariances")
    if name[-1].isdigit():
        return say(f"sheet.{name[:-1]}", number=int(name[-1]))
    return say(f"sheet.{name}")
