"""LaTeX for pdflatex: an article, or a fragment to include in one."""

import re
from collections.abc import Iterator
from unicodedata import decomposition, normalize

from pcaexplain.document.figures import Figure
from pcaexplain.document.parts import Code, Display, Document, Marks, Paragraph, Table
from pcaexplain.notation.latex import GREEK, SIGNS, Latex
from pcaexplain.render import tables
from pcaexplain.render.aligned import environment, formula
from pcaexplain.render.displays import rows_of, span
from pcaexplain.render.formats import Link, Options
from pcaexplain.render.pages import PageWriter
from pcaexplain.render.prose import Run, maths, runs

# In digits. A fragment has to suit the narrow page of LaTeX's standard classes.
ROOM = {"article": 78, "fragment": 64}
ROWS_ON_A_PAGE = 32
SQUEEZE = 1.35  # a table up to this many times too wide is better shrunk than split

ESCAPES = {
    **{character: f"${name.strip()}$" for character, name in (GREEK | SIGNS).items()},
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # After the \\ that ends a table's row, these would be read as its options.
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "√": r"$\surd$",
    "∞": r"$\infty$",
}
# What pdflatex can set from UTF-8 with the T1 fonts.
SETTABLE = re.compile(r"(?![ĦħĸĿŀŉŦŧſ])[ -~\xa0-\u017fȘșȚț–—‘’‚“”„†‡•…‰‹›€™]")
MARKS = {"✓": r"$\surd$", "≈": r"$\approx$", "→": r"$\to$", "✗": r"$\times$", "?": "?"}
LIGATURE = re.compile(r"([-,'])(?=\1)")
SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}


def write(document: Document, options: Options) -> str:
    return LatexWriter(ROOM[options.layout], options.link).page(document, f"{options.layout}.tex")


class LatexWriter(PageWriter):
    def __init__(self, room: int, link: Link | None) -> None:
        super().__init__(link)
        self.room = room

    def title(self, line: list[Run]) -> str:
        return inline(line)

    def heading(self, number: int, line: list[Run]) -> str:
        return rf"\subsection*{{{number}. {inline(line)}}}"

    def paragraph(self, paragraph: Paragraph) -> str:
        lead = rf"\textbf{{{inline(runs(paragraph.lead))}}} " if paragraph.lead else ""
        return lead + inline(runs(paragraph))

    def display(self, display: Display) -> str:
        rows = rows_of(display, Latex(), self.room)
        if span(rows, Latex()) > self.room:
            return f"\\[\n\\pcafit{{$\\displaystyle {formula(rows)}$}}\n\\]"
        if len(rows) > 1 and not display.numbers:
            return environment("align*", rows)  # which, unlike a formula, can cross pages
        return f"\\[\n{formula(rows)}\n\\]"

    def page(self, document: Document, skeleton: str) -> str:
        # A blank line before a display would leave an empty paragraph above it.
        return re.sub(r"\n\n(?=\\\[|\\begin\{align)", "\n", super().page(document, skeleton))

    def marks(self, block: Marks) -> str:
        items = (
            rf"\item[{{{MARKS[sign]}}}] \textbf{{{inline(runs(label))}:}} {inline(runs(remarks))}"
            for sign, label, remarks in block.marks
        )
        return "\n".join([r"\begin{itemize}", *items, r"\end{itemize}"])

    def code(self, code: Code) -> str:
        return f"{{\\small\n\\begin{{verbatim}}\n{code.text}\n\\end{{verbatim}}\n}}"

    def table(self, table: Table) -> str:
        starts = range(0, max(len(table.rows), 1), ROWS_ON_A_PAGE)
        pages = (table._replace(rows=table.rows[at : at + ROWS_ON_A_PAGE]) for at in starts)
        return "\n\n".join(tabular(group) for page in pages for group in self.column_groups(page))

    def column_groups(self, table: Table) -> list[list[tables.Column]]:
        whole = tables.column_groups(table, int(SQUEEZE * self.room))
        return whole if len(whole) == 1 else tables.column_groups(table, self.room)

    def figure(self, figure: Figure) -> Iterator[str]:
        if self.link:
            file = self.link(figure, next(self.figure_numbers))
            alt = inline(runs(figure.alt))
            picture = rf"\pcapicture{{\includegraphics[alt={{{alt}}}]{{{file}}}}}"
            caption = rf"\caption{{{self.paragraph(figure.caption)}}}"
            lines = [r"\begin{figure}[!htbp]", r"\centering", picture, caption, r"\end{figure}"]
            yield "\n".join(lines)


def tabular(group: list[tables.Column]) -> str:
    header, *body = (" & ".join(row) + r" \\" for row in tables.written(group, inline))
    alignment = "".join("r" if column.numeric else "l" for column in group)
    opening = [r"\begin{center}", rf"\pcafit{{\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    closing = [r"\bottomrule", r"\end{tabular}}", r"\end{center}"]
    return "\n".join([*opening, header, r"\midrule", *body, *closing])


def inline(line: list[Run]) -> str:
    return "".join(
        escaped(run) if isinstance(run, str) else f"${Latex(inline=True)(maths(run))}$"
        for run in line
    )


def escaped(text: str) -> str:
    return LIGATURE.sub(r"\1{}", "".join(map(_character, text)))


def _character(character: str) -> str:
    if character in ESCAPES:
        return ESCAPES[character]
    if SETTABLE.match(character):
        return character
    if (simpler := normalize("NFKC", character)) != character:
        script = SCRIPTS.get(decomposition(character).split()[0], "")
        return f"{script}{{{escaped(simpler)}}}"
    # The fonts lack it. Its code point at least keeps two names apart.
    return rf"\texttt{{[U+{ord(character):04X}]}}\allowbreak{{}}"
