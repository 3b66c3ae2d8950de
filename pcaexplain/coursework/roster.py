"""A class list, as a registry or a spreadsheet exports it."""

import re
from collections.abc import Collection, Iterator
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
LOGIN = r"(sis)?(user(name)?|login(id)?)|netid|email(address)?"
# In order of preference, for a heading in lower case with letters alone.
ID_HEADINGS = (
    r"(student|candidate|matric\w*|registration|roll)(id|number|no|nr|code)|matrikel(nummer|nr)",
    r"(sisuser|org(defined)?)id|idnumber",
    r"(user)?id|number|no",
    LOGIN,
    r"students?|(student|full)?names?",
)
NAME_HEADINGS = (
    r"(student|full)?names?|students?",
    r"(first|given|fore)names?|vorname",
    r"(last|family|sur)name|nachname",
)
NOBODY = ("Points Possible", "Student, Test")  # rows of Canvas's gradebook


class Student(NamedTuple):
    id: str
    name: str = ""
    logins: tuple[str, ...] = ()


class Layout(NamedTuple):
    start: int  # the first student's place among the rows
    ids: list[int]  # the columns that could serve, the best first
    names: list[int]
    logins: list[int]


def read_roster(path: Path, known: Collection[str] = ()) -> list[Student]:
    """`known` are the IDs in the key so far, whose column is kept to."""
    students: dict[str, tuple[int, Student]] = {}
    for row, student in _listed(_records(path), known, path):
        if not student.id:
            raise InputError(f'Row {row} of "{path}" has no ID. Add one, or remove the row.')
        first, other = students.setdefault(file_stem(student.id).casefold(), (row, student))
        if first != row:
            raise InputError(
                f'Rows {first} and {row} of "{path}" have the IDs "{other.id}" and '
                f'"{student.id}", which would share a file. Give each student a different ID.'
            )
    if not 0 < len(students) <= MOST_STUDENTS:
        raise InputError(f'"{path}" must list from 1 to {MOST_STUDENTS:,} students.')
    return [student for _, student in students.values()]


def _listed(
    records: list[Record], known: Collection[str], path: Path
) -> Iterator[tuple[int, Student]]:
    start, ids, names, logins = _layout(records, path)
    columns = [*ids, *names, *logins]
    rows = {record.line: padded(record.cells, max(columns) + 1) for record in records[start:]}
    rows = {n: r for n, r in rows.items() if any(r[j] for j in columns) and r[0] not in NOBODY}
    entries = {j: {row[j] for row in rows.values()} - {""} for j in ids}
    own = max(ids, key=lambda j: (not entries[j].isdisjoint(known), bool(entries[j])))
    for line, row in rows.items():
        name, others = ([row[j] for j in each if j != own and row[j]] for each in (names, logins))
        yield line, Student(row[own], " ".join(name), tuple(others))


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


def _layout(records: list[Record], path: Path) -> Layout:
    for start, record in enumerate(records[:HEADER_WITHIN], start=1):
        headings = [re.sub(r"[\W_]", "", cell.casefold()) for cell in record.cells]
        if ids := [j for pattern in ID_HEADINGS for j in _headed(headings, pattern)]:
            whole, first, last = (_headed(headings, pattern)[:1] for pattern in NAME_HEADINGS)
            if sum(map(bool, record.cells)) > 1 or _has_one_column(records):
                names = first + last if first and last else (whole or first) + last
                return Layout(start, ids, names, _headed(headings, LOGIN))
    if _has_one_column(records):
        return Layout(0, [0], [], [])
    raise InputError(f'"{path}" has no column of IDs. Put the heading "id" above it.')


def _headed(headings: list[str], pattern: str) -> list[int]:
    return [j for j, heading in enumerate(headings) if re.fullmatch(pattern, heading)]


def _has_one_column(records: list[Record]) -> bool:
    return not any(cell for record in records for cell in record.cells[1:])
