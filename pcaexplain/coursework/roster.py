"""A class list, as a registry or a spreadsheet exports it."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pcaexplain.coursework.key import file_stem
from pcaexplain.errors import InputError
from pcaexplain.reading.delimited import split_text
from pcaexplain.reading.records import Record, padded
from pcaexplain.reading.sources import find_source
from pcaexplain.reading.workbooks import find_sheet

MOST_STUDENTS = 5000
HEADER_WITHIN = 20  # rows, above which there may be a title
# In order of preference, for a heading in lower case with letters alone.
ID_HEADINGS = (
    r"(student|candidate|matric\w*|registration|roll)(id|number|no|nr|code)|matrikelnummer",
    r"(sisuser|user|org(defined)?)?id(number)?|number|no",
    r"user(name)?|login(id)?|netid|email(address)?",
    r"students?|(student|full)?names?",
)
NAME_HEADINGS = (
    r"(student|full)?names?|students?",
    r"(first|given|fore)names?",
    r"(last|family|sur)name",
)


class Student(NamedTuple):
    id: str
    name: str = ""


def read_roster(path: Path) -> list[Student]:
    records = _records(path)
    place, ids, names = _layout(records, path)
    students: dict[str, tuple[int, Student]] = {}
    for record in records[place:]:
        cells = padded(record.cells, max([ids, *names]) + 1)
        student = Student(cells[ids], " ".join(filter(None, (cells[j] for j in names))))
        if not student.id:
            raise InputError(
                f'Row {record.line} of "{path}" has no ID. Add one, or remove the row.'
            )
        line, other = students.setdefault(file_stem(student.id).casefold(), (record.line, student))
        if line != record.line:
            raise InputError(
                f'Rows {line} and {record.line} of "{path}" have the IDs "{other.id}" and '
                f'"{student.id}", which would share a file. Give each student a different ID.'
            )
    if not 0 < len(students) <= MOST_STUDENTS:
        raise InputError(f'"{path}" must list from 1 to {MOST_STUDENTS:,} students.')
    return [student for _, student in students.values()]


def _records(path: Path) -> list[Record]:
    if not (source := find_source(path)).size:
        return []
    sheet = find_sheet(source, None) or split_text(source)[0]
    records = islice(sheet.records(), MOST_STUDENTS + HEADER_WITHIN + 1)
    # With no separator there is one column, whose cells may have spaces in them.
    return [
        r._replace(cells=[" ".join(cell.split()) for cell in ([r.text] if r.text else r.cells)])
        for r in records
        if not r.cells[0].startswith("```")  # as pasted from Markdown
    ]


def _layout(records: list[Record], path: Path) -> tuple[int, int, list[int]]:
    """Where the students start, the column of their IDs, and those of their names."""
    for place, record in enumerate(records[:HEADER_WITHIN], start=1):
        headings = [re.sub(r"[\W_]", "", cell.casefold()) for cell in record.cells]
        if ids := [j for pattern in ID_HEADINGS for j in _headed(headings, pattern)]:
            whole, first, last = (_headed(headings, pattern)[:1] for pattern in NAME_HEADINGS)
            if sum(map(bool, record.cells)) > 1 or _has_one_column(records):
                return place, ids[0], [j for j in (first or whole) + last if j != ids[0]]
    if _has_one_column(records):
        return 0, 0, []
    raise InputError(f'"{path}" has no column of IDs. Put the heading "id" above it.')


def _headed(headings: list[str], pattern: str) -> list[int]:
    return [j for j, heading in enumerate(headings) if re.fullmatch(pattern, heading)]


def _has_one_column(records: list[Record]) -> bool:
    return not any(cell for record in records for cell in record.cells[1:])
