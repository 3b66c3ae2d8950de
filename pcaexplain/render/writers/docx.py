"""Word, with native equations, through pandoc."""

import re
from collections.abc import Sequence
from html import escape

from pcaexplain.document.parts import Display, Document, say
from pcaexplain.notation.latex import Latex
from pcaexplain.render import pandoc
from pcaexplain.render.anchors import anchor
from pcaexplain.render.displays import Row, rows_of, span
from pcaexplain.render.formats import Options
from pcaexplain.render.gallery import embedded
from pcaexplain.render.hypertext import tag
from pcaexplain.render.prose import Run, maths, printable, runs
from pcaexplain.render.word_styles import SMALLEST, TEXT_SIZE, restyled

ROOM = 76  # digits
# LibreOffice drops mathematical spaces, and wants something before every sign. Text serves.
NOTHING, GAP = "\\text{\u200b}", "\\text{\u2003\u2003}"


def write(document: Document, options: Options) -> bytes:
    pandoc.program()  # to fail before the pictures are drawn
    return restyled(pandoc.converted(WordWriter(document, embedded).source(document), "docx"))


class WordWriter(pandoc.PandocWriter):
    new_page = tag("div", tag("p", "\xa0"), data_custom_style="New Page")

    table_room = ROOM

    def source(self, document: Document) -> str:
        author = escape(printable(document.author or ""))
        return "\n".join(
            [
                tag("head", f'<meta name="author" content="{author}">' if author else ""),
                tag("h1", self.title(runs(document.title))),
                self.list_of_sections(document) if document.has_contents else "",
                *self.body(document),
                styled(self.words(document.closing), "Closing"),
            ]
        )

    def list_of_sections(self, document: Document) -> str:
        """As links, since Word's own table is empty until the reader agrees to update it."""
        heading = styled(self.title(runs(say("page.contents"))), "TOC Heading")
        entries = (styled(link, f"Contents {level}") for level, link in self.entries(document))
        return "\n".join([heading, *entries])

    def run(self, run: Run) -> str:
        if isinstance(run, str):
            return super().run(run)
        return self.formula(paired(Latex(inline=True)(maths(run))))

    def equation(self, display: Display) -> str:
        """Word cannot scale a formula, so a wide one gets smaller type."""
        rows = rows_of(display, Latex(), ROOM)
        size = max(min(TEXT_SIZE * ROOM // span(rows, Latex()), TEXT_SIZE), SMALLEST)
        written = styled(self.formula(tabulated(rows), True), f"Formula {size}")
        return tag("div", written, id=display.numbers and anchor("equation", *display.numbers))


def tabulated(rows: Sequence[Row]) -> str:
    """LibreOffice prints the marks of an equation array, which pandoc would make of {rl}."""
    cells = [
        (paired(left), paired(right) + (GAP + number if number else ""))
        for left, right, number in rows
    ]
    lines = r" \\ ".join(f"{left or NOTHING} & {NOTHING} {right}" for left, right in cells)
    whole = rf"\begin{{array}}{{rll}} {lines} \end{{array}}" if cells[1:] else "".join(cells[0])
    return whole.replace(r"\qquad", GAP)


def paired(latex: str) -> str:
    """Brackets that pair up become one object, or a power would sit on the closing one alone."""
    parts, opened = re.split(r"(?<!\\left)(?<!\\right)([()])", latex), []
    for place, part in enumerate(parts):
        if part == "(":
            opened.append(place)
        elif part == ")" and opened:
            parts[opened.pop()], parts[place] = r"\left(", r"\right)"
    # Those that are left belong to a pair that spans two lines.
    return "".join(f"\\text{{{part}\u200b}}" if part in ("(", ")") else part for part in parts)


def styled(words: str, style: str) -> str:
    return tag("div", tag("p", words), data_custom_style=style)
