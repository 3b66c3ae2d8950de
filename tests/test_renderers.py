"""What the writers produce, put through the programs that readers use."""

import json
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from specimens import (
    CONTROL_CHARACTERS,
    HOSTILE_NAMES,
    document,
    everyday,
    named,
    oversized,
    paragraph,
    pictured,
    x,
)

import pcaexplain as pe
from pcaexplain.notation.boxes import columns
from pcaexplain.page import Page
from pcaexplain.render.formats import render

TESTS = Path(__file__).parent
KATEX = TESTS.parent / ".ci" / "node_modules" / "katex"
ALPHABETS = " ".join(map(chr, [*range(0x20, 0x400), *range(0x2000, 0x2300)]))


def correlations(size):
    sample = np.random.default_rng(size).normal(size=(5 * size, size))
    return np.corrcoef(sample, rowvar=False).round(2)


def worked(matrix, **options):
    return lambda: pe.matrix(matrix, detail="full", **options).document


DOCUMENTS = {
    "bivariate": lambda: pe.bivariate(r=0.6).document,
    "negative r": lambda: pe.bivariate(r="-1/3").document,
    "symbolic r": lambda: pe.bivariate().document,
    "2 by 2": worked("5 2; 2 2", mean="1 2", project="3 -1"),
    "surds": worked("1 -2 0; -2 5 0; 0 0 2"),
    "tie": worked("2 1 1; 1 2 1; 1 1 2"),
    "standardised": worked("14 4 13; 4 6 5; 13 5 13", standardize=True),
    "scales": worked("1e-9 2e-10; 2e-10 3e-9"),
    **{f"{size} by {size}": worked(correlations(size)) for size in (3, 4, 12, 30)},
    "four points": lambda: pe.data("4 11; 8 4; 13 5; 7 14", project="10 12").document,
    "usarrests": lambda: pe.data("usarrests", standardize=True).document,
    "like sklearn": lambda: (
        pe.data("4 11; 8 4; 13 5; 7 14", like="sklearn", standardize=True).document
    ),
    "like prcomp": lambda: pe.data("usarrests", like="prcomp", project="9 200 60 20").document,
    "wide": lambda: pe.data(np.arange(60).reshape(3, 20) ** 2 % 17).document,
    "report": lambda: (
        pe.check(
            pe.problem(data="4 11; 8 4; 13 5; 7 14"),
            "S = 14 -11; 11 23\neigenvalues = 22.79, 4.96\nproportions = 70%, 20%\n\\x_$ = 1",
            solution=True,
        ).document
    ),
    "everyday": everyday,
    "oversized": oversized,
    "names": lambda: named(*HOSTILE_NAMES, CONTROL_CHARACTERS),
    "names in figures": lambda: pictured(*HOSTILE_NAMES, CONTROL_CHARACTERS),
    "alphabets": lambda: document(paragraph(ALPHABETS, x)),
}
each_document = pytest.mark.parametrize("name", DOCUMENTS)

DISPLAY = re.compile(r"(?<=\n\n)\$\$\n(.+?)\n\$\$(?=\n\n)", re.DOTALL)
INLINE = re.compile(r"(?<!\S)\$(?! )([^$\n]+)(?<! )\$(?![^\W_])")
UNPORTABLE = re.compile(r"\\(operatorname|tag|cr|lt)\b|(?<!\\)\\[%,{]|[|*]|\}_|[<>]\S|[^\n -~]")
BAD_LINE = re.compile(r"^([-+] |=?$)|\\\\.", re.MULTILINE)

HOST = r"""\documentclass{article}
%s
\usepackage{lmodern}
\begin{document}
\input{fragment}
\input{fragment}
\end{document}
"""


@cache
def built(name):
    return DOCUMENTS[name]()


def markdown(name):
    text = render(built(name), "markdown", link=lambda figure, number: f"{number}.svg")
    return re.sub(r"(?ms)^```.*?^```$", "", text)  # a dollar in code is no formula


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def take_apart(page):
    """The displayed formulas, the inline ones, and the text that is left without them."""
    text = DISPLAY.sub("", page)
    return DISPLAY.findall(page), INLINE.findall(text), INLINE.sub("", text)


@each_document
def test_text_fits_a_terminal(name):
    assert columns(render(built(name), "text")) <= 88


@each_document
def test_markdown_keeps_to_the_portable_subset(name):
    displays, inlines, text = take_apart(markdown(name))
    assert "$" not in re.sub(r"\\.", "", text)
    assert not re.search(r"^([-+>]|\d+\.) ", text, re.MULTILINE)
    assert [formula for formula in displays + inlines if UNPORTABLE.search(formula)] == []
    assert [formula for formula in displays if BAD_LINE.search(formula)] == []
    assert [formula for formula in inlines if r"\begin" in formula] == []


@each_document
def test_katex_accepts_every_formula(name):
    require(shutil.which("node") and KATEX.is_dir(), "node, and `npm install --prefix .ci`")
    displays, inlines, _ = take_apart(markdown(name))
    formulas = [(formula, formula in displays) for formula in displays + inlines]
    katex = subprocess.run(
        ["node", TESTS / "katex.js"], input=json.dumps(formulas).encode(), capture_output=True
    )
    assert formulas
    assert katex.stdout.strip() == b"[]", katex.stderr


@each_document
@pytest.mark.parametrize("layout", ["article", "fragment"])
def test_pdflatex_sets_everything_within_the_margins(name, layout, tmp_path):
    require(shutil.which("pdflatex"), "pdflatex")
    Page(built(name)).save(saved := tmp_path / "Größe 5% #1.v2.tex", layout=layout)
    latex = saved.read_text(encoding="utf-8")
    if layout == "fragment":
        saved.rename(tmp_path / "fragment.tex")
        latex = HOST % "".join(re.findall(r"\\usepackage\S*\}", latex.partition("\n")[0]))
    (tmp_path / "main.tex").write_text(latex, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    pdflatex = subprocess.run(command, cwd=tmp_path, capture_output=True)
    log = (tmp_path / "main.log").read_text(errors="replace")
    assert pdflatex.returncode == 0, log[-2000:]
    assert "Missing character" not in log
    assert "Float too large" not in log
    assert all(picture.name in log.replace("\n", "") for picture in tmp_path.glob("Gr*.pdf"))
    assert max(map(float, re.findall(r"Overfull \\[hv]box \(([\d.]+)pt", log)), default=0) <= 10
