"""Any text as LaTeX that prints it and does nothing else."""

import re
from unicodedata import decomposition, normalize

from pcaexplain.notation.latex import GREEK, SIGNS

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
LIGATURE = re.compile(r"([-,'])(?=\1)")
SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}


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


def bookmarked(latex: str, text: str) -> str:
    """A heading, with `text` for the PDF's outline if the heading is more than words."""
    plain = "".join(ESCAPES.get(c, c) if c.isascii() else c for c in text)
    return latex if latex == plain else rf"\texorpdfstring{{{latex}}}{{{plain}}}"
