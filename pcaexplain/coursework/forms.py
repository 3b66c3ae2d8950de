"""The rows of a web form's export, each as an ID and the text of an answer file."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pcaexplain.coursework.roll import Roll
from pcaexplain.errors import InputError
from pcaexplain.reading.answers.names import COMPONENT, Name, find_name
from pcaexplain.reading.decoding import PIECE, pieces
from pcaexplain.reading.records import Record
from pcaexplain.reading.sheet import PER_COMPONENT
from pcaexplain.reading.sources import find_source
from pcaexplain.reading.workbooks import find_sheet

MOST_BYTES, MOST_ROWS = 20_000_000, 10_000
MOST_TITLE_ROWS, LONGEST_HEADING, LONGEST_NAME = 20, 60, 5  # rows, words, words
# The headings of a column of IDs, the surest first.
ID_HEADINGS = (
    r"(student|candidate|matric\w*|registration|roll|exam)\W*(id|number|no|code)\b",
    r"\bid\b|\bidentifier\b|user ?name|login|^student$|^candidate$",
    r"e-?mail",
)
# What Google's and Microsoft's quizzes add of their own.
OWN_COLUMN = re.compile(r"(?i)^(total )?score$|^(points|feedback) - |\[(score|feedback)\]$")
ASIDE = re.compile(r"(?i)\d+\W*(marks?|points?|pts?|d\.?p|decimal|sig|[x×] ?\d)|\b(e\.g|such as).*")
NUMBERS = {"first": 1, "largest": 1, "leading": 1, "second": 2, "third": 3}


class Reply(NamedTuple):
    row: int
    student: str  # as typed
    text: str


def replies(path: Path, roll: Roll, parts: Collection[str]) -> list[Reply]:
    """Raises InputError unless there is a column of IDs, and a place for each of `parts`."""
    header, *records = _table(path)
    rows = [record.cells + [""] * len(header.cells) for record in records]
    who = _id_column(header.cells, rows, roll)
    columns = {
        j: _part_in(heading)
        for j, heading in enumerate(header.cells)
        if j != who and not OWN_COLUMN.search(heading)
    }
    whole = {j for j, part in columns.items() if _holds_all(part, [row[j] for row in rows])}
    named = {j: part for j, part in columns.items() if part or j in whole}
    if not whole:
        _require(parts, [part for part in named.values() if part], path)
    return [
        Reply(record.line, row[who], "\n\n".join(_stated(p, row[j]) for j, p in named.items()))
        for record, row in zip(records, rows, strict=True)
    ]


def _table(path: Path) -> list[Record]:
    """From the header on, under whichever separator parts the header into the most cells."""
    tables = [table for records in _readings(path) if (table := _from_header(records))]
    if not tables:
        raise InputError(
            f'"{path}" is not a table with a column of IDs. Give a folder of answer files, or a '
            'CSV or .xlsx file with a column headed "Student ID" and no unclosed quotation mark.'
        )
    table = max(tables, key=lambda records: len(records[0].cells))
    if len(table) > MOST_ROWS:
        raise InputError(f'"{path}" has more than {MOST_ROWS:,} rows. Mark the class in parts.')
    return table


def _readings(path: Path) -> Iterator[list[Record]]:
    source = find_source(path)
    if source.size > MOST_BYTES:
        raise InputError(f"{source.name} is larger than 20 MB. Check that it holds the answers.")
    most = MOST_ROWS + MOST_TITLE_ROWS + 1
    if sheet := find_sheet(source, 1 if source.head(2) == b"PK" else None):
        yield list(islice(sheet.records(), most))
        return
    text = b"".join(pieces(source, PIECE)).decode()
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # one long cell stops nobody else
    # An answer is full of commas and semicolons, so only the header can show the separator.
    for separator in ",;\t|":
        rows = enumerate(csv.reader(io.StringIO(text), delimiter=separator, strict=True), 1)
        filled = (Record(n, [c.strip() for c in row]) for n, row in rows if "".join(row).strip())
        with suppress(csv.Error):
            yield list(islice(filled, most))


def _from_header(records: list[Record]) -> list[Record]:
    for i, record in enumerate(records[:MOST_TITLE_ROWS]):
        if sum(map(bool, record.cells)) > 1 and _id_columns(record.cells):
            return records[i:]
    return []


def _id_columns(headings: list[str]) -> list[int]:
    plain = [heading.casefold().replace("_", " ") for heading in headings]
    if plain[:2] == ["id", "start time"]:  # Microsoft Forms numbers its replies
        plain[0] = ""
    return [j for words in ID_HEADINGS for j, text in enumerate(plain) if re.search(words, text)]


def _id_column(headings: list[str], rows: list[list[str]], roll: Roll) -> int:
    columns = _id_columns(headings)
    return next((j for j in columns if any(roll.called(row[j]) for row in rows)), columns[0])


def _part_in(heading: str) -> Name | None:
    """The first that is named: "eigenvalues of the covariance matrix" asks for eigenvalues."""
    if (whole := find_name(heading)) and whole.stage != COMPONENT:
        return whole
    words = re.findall(r"\w+", ASIDE.sub("|", heading))[:LONGEST_HEADING]
    names = [
        name
        for start in range(len(words))
        for stop in range(min(start + LONGEST_NAME, len(words)), start, -1)
        if len(phrase := " ".join(words[start:stop])) > 1 and (name := find_name(phrase))
    ]
    part = next((name for name in names if name.stage != COMPONENT), None)
    if part is None and names:
        part = names[0]._replace(stage="v")
    if part and part.stage in PER_COMPONENT and part.number is None:
        numbers = [*(name.number for name in names), *(NUMBERS.get(w.lower()) for w in words)]
        is_plural = re.search(r"(?i)vectors|directions", heading) and part.stage == "v"
        return part if is_plural else part._replace(number=next(filter(None, numbers), None))
    return part


def _stages_in(cell: str) -> set[str]:
    names = map(find_name, re.findall(r"(?m)^([^=:≈#\n]{1,100})[=:≈]", cell))
    return {name.stage for name in names if name}


def _holds_all(part: Name | None, cells: list[str]) -> bool:
    """Whether students pasted a whole answer file into this column."""
    return any(len(_stages_in(cell)) > bool(part) for cell in cells)


def _stated(part: Name | None, cell: str) -> str:
    if part is None or not cell or _stages_in(cell) - {COMPONENT}:
        return cell
    return f"{part.stage}{part.number} = {cell}" if part.number else f"{part} = {cell}"


def _require(parts: Collection[str], named: list[Name], path: Path) -> None:
    """A heading that was not understood would otherwise cost the whole class that part."""
    found = {str(name) for name in named} | {name.stage for name in named if not name.number}
    if lost := [part for part in parts if not {part, part.rstrip("0123456789")} & found]:
        raise InputError(
            f'No heading in "{path}" names {", ".join(lost)}. Put that name at the head of its '
            f'column, or leave the part out with --weights "{lost[0]}=0".'
        )
