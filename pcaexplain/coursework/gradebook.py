"""The marks and the notices, as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from pcaexplain.coursework.scripts import Script, figure
from pcaexplain.coursework.submissions import Notice
from pcaexplain.results import as_cell


def marks_csv(scripts: Sequence[Script], parts: Sequence[str]) -> bytes:
    header = ["id", "name", *parts, "total", "out_of", "attention"]
    return _csv([header, *(_row(script, parts) for script in scripts)])


def attention_csv(notices: Iterable[Notice]) -> bytes:
    return _csv([Notice._fields, *notices])


def _row(script: Script, parts: Sequence[str]) -> list[str]:
    marks = [script.parts[name].mark if name in script.parts else None for name in parts]
    troubles = " ".join(dict.fromkeys(notice.kind for notice in script.notices))
    figures = map(figure, [*marks, script.total, script.out_of])
    return [script.exercise.id, script.exercise.name, *figures, troubles]


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(map(as_cell, row) for row in rows)
    text = file.getvalue()
    # Excel takes a file for UTF-8 only if it is marked, and other programs prefer it unmarked.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")
