"""Pasted sessions into plain lines: clutter goes, and R's headings become names."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from pcaexplain.reading.answers.names import find_name

_LOOKALIKES = str.maketrans(
    "−–—‐‑‒－’‘“”＝，；：（）⟨⟩〈〉", "-------''\"\"=,;:()()()", "\ufeff\u200b"
)
_PROMPT = r" *(?:>{1,3}|In \[\d*\]:)(?: |$)"
_KNITTED = r" *(?:##|#>)(?: |$)"
_PRINTED = r"\[,?1,?\]|\[\[|array\(|Comp\.1|Importance of|Rotation \(|^[^=:]*\d\.\d+\]? *$"
_CODE = (
    r" *(?:import |from \S+ import |(?:[\w., ]{1,40}(?:<-|=) *)?"
    r"(?:(?:prcomp|princomp|eigen|summary|print|library|PCA)\(|[\w.]*linalg\.|loadings\(\D))"
)
_FOOTER = r" *(?:SS loadings|Proportion Var|Cumulative Var) +\d"
_CLUTTER = (
    r" *(?:```|[-=_]{3,} *$|Call: *$|eigen\(\) decomposition|Importance of .*components"
    r"|\d+ +variables and +\d+ observations|(?:Name: .*)?dtype: |\[\d+ rows x )"
)
_IMPORTANCE = r" *(Standard deviation|Proportion of Variance|Cumulative Proportion) +(\d.*)"
_PARTS = {
    "values": ("eigenvalues", "eigen"),
    "vectors": ("eigenvectors", "eigen"),
    "sdev": ("sdev", None),
    "rotation": ("eigenvectors", "prcomp"),
    "x": ("scores", "prcomp"),
}
_HEADINGS = {
    r"Standard deviations \(1, \.\., p=\d+\):": "sdev",
    r"Rotation \(n x k\) = \(\d+ x \d+\):": "eigenvectors",
}


class Line(NamedTuple):
    number: int
    text: str
    pasted_from: str | None = None


def plain_text(text: str) -> str:
    """One spelling for each space, dash, quotation mark and line break, and no long gaps."""
    text = re.sub(r"\r\n?", "\n", text).translate(_LOOKALIKES)
    return re.sub(" {200,}", " " * 200, re.sub(r"[^\S\n]", " ", text))


def plain_lines(text: str) -> list[Line]:
    """The lines without their comments. Clutter leaves a blank line, which ends a value."""
    lines = [Line(*numbered) for numbered in enumerate(plain_text(text).split("\n"), 1)]
    lines = list(_without_commands(_unknitted(lines)))
    lines = [
        line._replace(text=line.text.partition("#")[0].rstrip()) if "#" in line.text else line
        for line in lines
        if not line.text.lstrip().startswith("#")
    ]
    ahead = pairwise([*_importance(lines), Line(0, "")])
    return [_named(line, following.text) for line, following in ahead]


def _unknitted(lines: list[Line]) -> list[Line]:
    """R Markdown marks output with ##, but so do comments and headings."""
    kept: list[Line] = []
    for is_marked, group in groupby(lines, lambda line: bool(re.match(_KNITTED, line.text))):
        run = list(group)
        if is_marked and any(re.search(_PRINTED, line.text[:500]) for line in run):
            while kept and not kept[-1].text.strip(" `"):
                kept.pop()
            if kept and not re.search(r"[=:≈#>]|<-|^ *[-\d[]", kept[-1].text):  # its command
                kept[-1] = Line(kept[-1].number, f"> {kept[-1].text}")
            run = [Line(n, re.sub(f"^{_KNITTED}", "", text)) for n, text, _ in run]
        kept += run
    return kept


def _without_commands(lines: list[Line]) -> Iterator[Line]:
    in_command = False
    for number, text, _ in lines:
        prompt = re.match(_PROMPT, text)
        goes_on = in_command and re.match(r"\+ | *\.\.\.[: ]", text)
        in_command = bool(prompt or goes_on or re.match(_CODE, text) or _is_variable(text))
        if in_command:
            yield _command(number, text[prompt.end() if prompt else 0 :].partition("#")[0].strip())
        else:
            yield Line(number, re.sub(r"^Out\[\d+\]:", lambda mark: " " * len(mark[0]), text))


def _is_variable(text: str) -> bool:
    """True of `$values`, and of `pca$sdev` or `pca.mean_` echoed without a prompt."""
    return re.fullmatch(r"[\w.]*\$\w+|[A-Za-z]\w*\.\w+_", text.strip()) is not None


def _command(number: int, command: str) -> Line:
    """A command names what it prints, if it is as plain as `pca$sdev` or `cov(x)`."""
    command = re.sub(r"^print\((.*)\)$", r"\1", command[:200])
    call = re.fullmatch(r"(?:np\.)?(cov|cor|corrcoef|colMeans)\([^()]*\)", command)
    owner, dollar, name = (call[1] if call else command).rpartition("$")
    if dollar and name in _PARTS:
        return Line(number, f"{_PARTS[name][0]} =", _PARTS[name][1])
    is_known = re.fullmatch(r"[\w.]+", name) and "=" not in owner and find_name(name)
    return Line(number, f"{name} =" if is_known else "")


def _importance(lines: list[Line]) -> list[Line]:
    """Each row of a summary becomes one named line, even if R wrapped it."""
    kept: list[tuple[Line, list[str]]] = []
    rows: dict[str, list[str]] = {}
    program = None
    for line in lines:
        if not (row := re.match(_IMPORTANCE, line.text)):
            kept.append((line, []))
            continue
        if kept and (header := re.match(r" *(PC|Comp\.)(\d+)[\w. ]*$", kept[-1][0].text)):
            kept.pop()
            program = "prcomp" if header[1] == "PC" else "princomp"
            rows = {} if header[2] == "1" else rows
        if row[1] not in rows:
            kept.append((Line(line.number, f"{row[1]} = ", program), rows.setdefault(row[1], [])))
        rows[row[1]].append(row[2])
    return [Line(n, text + " ".join(cells), program) for (n, text, program), cells in kept]


def _named(line: Line, following: str) -> Line:
    if re.match(_CLUTTER, line.text) or any(re.match(_FOOTER, t) for t in (line.text, following)):
        return Line(line.number, "")
    for heading, name in _HEADINGS.items():
        if re.fullmatch(heading, line.text.strip()):
            return Line(line.number, f"{name} =", "prcomp")
    if re.match(r" *Comp\.1\b", following):  # princomp's loadings have length 1
        return Line(line.number, re.sub("(?i)^ *loadings", "eigenvectors", line.text), "princomp")
    return line
