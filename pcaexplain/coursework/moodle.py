"""A question bank in Moodle XML, with one cloze question for each exercise."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pcaexplain.coursework import sheets
from pcaexplain.coursework.crowd import for_each
from pcaexplain.coursework.exercise import Exercise
from pcaexplain.coursework.gaps import gaps
from pcaexplain.coursework.slips import Slips
from pcaexplain.derivations.board import Style
from pcaexplain.document.lesson import Lesson
from pcaexplain.document.parts import Display, Document, say
from pcaexplain.notation.latex import Latex
from pcaexplain.pca.problem import has_unit_diagonal
from pcaexplain.render import aligned
from pcaexplain.render.displays import Row, rows_of
from pcaexplain.render.gallery import embedded_svg
from pcaexplain.render.housing import house_style
from pcaexplain.render.hypertext import HypertextWriter, tag
from pcaexplain.render.pages import numbered
from pcaexplain.render.prose import Run, as_text, printable, runs

ROOM = 64  # digits across a question, which has Moodle's panels on both sides


def quiz(exercises: Sequence[Exercise], style: Style, category: str) -> str:
    bank = Element("quiz")
    path = "$course$/top/" + printable(category).replace("/", "//")  # one / would nest it
    _field(SubElement(bank, "question", type="category"), "category", path)
    bank.extend(for_each(partial(_question, style=style), exercises, "Writing questions"))
    indent(bank)
    written: bytes = tostring(bank, encoding="UTF-8", xml_declaration=True)
    return written.decode() + "\n"


def _question(exercise: Exercise, style: Style) -> Element:
    question, slips = Element("question", type="cloze"), Slips(exercise)
    statement = _statement(exercise, slips, style)
    with house_style(statement):
        writer = MoodleWriter(statement)
        text = [*writer.body(statement), *_parts(exercise, slips, writer)]
        _field(question, "name", as_text(runs(statement.title)))
        _field(question, "questiontext", "\n".join(text), format="html")
    worked = sheets.solution(exercise, style).document
    with house_style(worked):
        writer = MoodleWriter(worked)
        text = [*writer.body(worked), writer.closing(worked.closing)]
        _field(question, "generalfeedback", "\n".join(text), format="html")
    return question


def _field(question: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(question, name, attributes), "text").text = text


def _statement(exercise: Exercise, slips: Slips, style: Style) -> Document:
    lesson = Lesson(style.digits)
    if exercise.given == "data":
        sheets.state_data(lesson, exercise, "data")
    else:
        is_standard = has_unit_diagonal(slips.truth.problem.matrix)
        sheets.state_matrix(lesson, exercise, "bivariate" if is_standard else "matrix")
    lesson.say("quiz.conventions")
    if len(slips.parts) < len(exercise.asks):
        lesson.say("quiz.tie")
    lesson.step("quiz.precision")
    return lesson.finish(say("quiz.name", id=exercise.id), [])._replace(house=style.house)


def _parts(exercise: Exercise, slips: Slips, writer: "MoodleWriter") -> Iterator[str]:
    for name in slips.parts:
        yield tag("p", tag("strong", writer.title(runs(sheets.asked(name, exercise)))))
        rows = ("".join(tag("td", gap) for gap in row) for row in gaps(slips, name))
        yield tag("table", "\n".join(tag("tr", row) for row in rows))


class MoodleWriter(HypertextWriter):
    """HTML with TeX for the MathJax filter. Questions share a page, so there are no anchors."""

    room = ROOM

    def __init__(self, document: Document) -> None:
        super().__init__(document, embedded_svg)
        self.anchors = set()

    def text(self, words: str) -> str:
        # A brace in a lecturer's wording could open a gap, or pass for the {#1} that replaces one.
        return super().text(words).replace("{", "&#123;")

    def heading(self, number: str, line: list[Run], level: int) -> str:
        return tag(f"h{level + 3}", self.title(numbered(number, line)))

    def formula(self, latex: str, displayed: bool = False) -> str:
        tex = escape(" ".join(latex.split()), quote=False)
        return rf"\[{tex}\]" if displayed else rf"\({tex}\)"

    def equation(self, display: Display) -> str:
        return self.system(display, rows_of(display, Latex(), ROOM))

    def system(self, display: Display, rows: list[Row]) -> str:
        return tag("p", self.formula(aligned.formula(rows), True))

    def framed(self, rows: str) -> str:
        return tag("table", rows, class_="table table-sm w-auto")
