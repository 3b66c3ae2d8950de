"""Markdown in the subset that GitHub, Jupyter, KaTeX and pandoc all render."""

import re
from collections.abc import Iterator

from pcaexplain.document.figures import Figure
from pcaexplain.document.parts import Code, Display, Document, Marks, Paragraph, Table, say
from pcaexplain.notation.bracketing import is_figure
from pcaexplain.notation.latex import Latex
from pcaexplain.notation.terms import Percent, Term
from pcaexplain.render import tables
from pcaexplain.render.aligned import formula
from pcaexplain.render.displays import rows_of
from pcaexplain.render.formats import Options
from pcaexplain.render.pages import PageWriter
from pcaexplain.render.prose import Run, as_text, maths, runs

ROOM = 76
LINE_BREAK = "  \n"
# Punctuation that is markup somewhere, then what would become a dash, a link or an emoji.
MARKUP = re.compile(r"[\\`*_{}\[\]<>|$&#~^@]|(?<=-)-|:(?=\S)|(?<=www)\.")
LIST_MARKER = re.compile(r"^(\(?(?:\d+|[A-Za-z]|[ivx]+)(?=[.)](?: |$))|(?=[-+:]))")


def write(document: Document, options: Options) -> str:
    return MarkdownWriter(options.link).page(document, "page.md")


class MarkdownWriter(PageWriter):
    def title(self, line: list[Run]) -> str:
        return label(line)

    def heading(self, number: str, line: list[Run], level: int) -> str:
        return f"## {number}. {label(line)}"

    def paragraph(self, paragraph: Paragraph) -> str:
        text = inline(runs(paragraph))
        if paragraph.lead:
            return f"**{label(runs(paragraph.lead))}** {text}".rstrip()
        return LIST_MARKER.sub(r"\1\\", text)

    def closing(self, paragraph: Paragraph) -> str:
        text = self.paragraph(paragraph)
        # GitHub does not typeset mathematics within emphasis.
        return text if "$" in text or paragraph.lead else f"*{text}*"

    def display(self, display: Display) -> str:
        return f"$$\n{formula(rows_of(display, Latex(), ROOM))}\n$$"

    def marks(self, block: Marks) -> str:
        return "\n\n".join(
            f"{mark.sign} **{label(runs(mark.label))}:** {inline(runs(mark.remarks))}"
            for mark in block.marks
        )

    def code(self, code: Code) -> str:
        return f"```{code.language}\n{code.text}\n```"

    def table(self, table: Table) -> str:
        columns = tables.columns_of(table)
        header, *body = (f"| {' | '.join(row)} |" for row in tables.written(columns, label))
        rule = "|".join("---:" if column.numeric else "---" for column in columns)
        return "\n".join([header, f"|{rule}|", *body])

    def figure(self, figure: Figure) -> Iterator[str]:
        if self.link:
            number = next(self.figure_numbers)
            picture = f"![{inline([as_text(runs(figure.alt))])}]({self.link(figure, number)})"
            caption = figure.caption._replace(lead=say("figures.number", number=number))
            # Were the picture a paragraph of its own, pandoc would print its alt text as a caption.
            yield picture + LINE_BREAK + self.paragraph(caption)


def label(line: list[Run]) -> str:
    """A heading or a cell, where figures are plain text."""
    return inline([as_text([run]) if _is_figure(run) else run for run in line])


def _is_figure(run: Run) -> bool:
    return isinstance(run, Term) and is_figure(run)


def inline(line: list[Run]) -> str:
    text, after_maths = "", False
    for run in line:
        if isinstance(run, Percent) and is_figure(run):
            run = as_text([run])
        if isinstance(run, str):
            # A closing dollar is not seen before a letter or a digit.
            text += " " * (after_maths and run[:1].isalnum()) + MARKUP.sub(r"\\\g<0>", run)
        else:
            text += " " * (text[-1:] not in " ") + dollars(Latex(inline=True)(maths(run)))
        after_maths = not isinstance(run, str)
    return text.strip()


def dollars(latex: str) -> str:
    """Inline mathematics, with any percent signs outside it."""
    return "% ".join(f"${part.strip()}$" if part else "" for part in latex.split(r"\%")).rstrip()
