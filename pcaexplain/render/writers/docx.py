"""Word, with native equations, through pandoc."""

from html import escape

from pcaexplain.document.parts import Display, Document, say
from pcaexplain.notation.latex import Latex
from pcaexplain.render import aligned, pandoc
from pcaexplain.render.anchors import anchor
from pcaexplain.render.displays import rows_of, span
from pcaexplain.render.formats import Options
from pcaexplain.render.gallery import embedded
from pcaexplain.render.hypertext import tag
from pcaexplain.render.prose import printable, runs
from pcaexplain.render.word_styles import SMALLEST, TEXT_SIZE, restyled

ROOM = 76  # digits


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

    def equation(self, display: Display) -> str:
        """Word cannot scale a formula, so a wide one gets smaller type."""
        rows = rows_of(display, Latex(), ROOM)
        size = max(min(TEXT_SIZE * ROOM // span(rows, Latex()), TEXT_SIZE), SMALLEST)
        written = styled(self.formula(aligned.formula(rows), True), f"Formula {size}")
        return tag("div", written, id=display.numbers and anchor("equation", *display.numbers))


def styled(words: str, style: str) -> str:
    return tag("div", tag("p", words), data_custom_style=style)
