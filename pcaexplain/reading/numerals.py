"""Decimal commas and thousands separators, settled once for a whole table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from pcaexplain.errors import InputError
from pcaexplain.notation.parser import quoted
from pcaexplain.reading.cells import Grid

_EXPONENT = r"(?:[eE][-+]?\d+| ?%)?"
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:[%s]\d{3})+"
WITH_COMMA = rf"(?:{_GROUPED % '. '}|[-+]?\d*),\d+{_EXPONENT}|{_GROUPED % '.'}"
WITH_POINT = rf"(?:{_GROUPED % ', '}|[-+]?\d*)\.\d+{_EXPONENT}|{_GROUPED % ','}"
NUMERAL = {",": WITH_COMMA, ".": WITH_POINT}  # by their decimal mark
THOUSANDS = {",": ".", ".": ","}
_MOST_VOTES = 2000


def bare(cell: str) -> str:
    """A number without its currency sign, its footnote and the typography around its digits."""
    if not cell.isascii():
        cell = re.sub("[！-～\xa0\u2007\u2009\u202f]", _narrow, cell)
        cell = re.sub("[−–‐‑‒]", "-", re.sub("[\u200b\u200e\u200f\ufeff]", "", cell))
        cell = re.sub(r"^([-+]?\d*)·(\d+)$", r"\1.\2", cell)  # the raised point of older books
    cell = re.sub(r"^([-+]?)[$€£¥₹] ?| ?[$€£¥₹]$", r"\1", cell)
    cell = re.sub(r"^([-+]?[\d.,]+%?)(?:\[(?:note )?\w{1,3}\]|[†‡])+$", r"\1", cell)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:[ '’]\d{3})+(?:[.,]\d+)?", cell):
        return re.sub("[ '’]", "", cell)
    if re.fullmatch(r"[-+]?[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d+)?", cell):  # lakhs and crores
        return cell.replace(",", "")
    return re.sub(r"^([-+]?[\d.]+)[dD](?=[-+]\d\d$)", r"\1e", cell)  # Fortran's exponent


def _narrow(sign: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", sign[0])


def with_decimal_points(rows: Grid, separator: str | None = None) -> Grid:
    """The same grid, with 0,6 as 0.6 and 1,234.5 as 1234.5."""
    cells = [cell for row in rows if "," in "".join(row) for cell in row]
    if separator != ";" and not any("," in cell and marks_of(cell) for cell in cells):
        return rows
    mark = decimal_mark((cell for row in rows for cell in row), separator) or "."
    if mark == "." and not cells:
        return rows
    return [[with_point(cell, mark) for cell in row] for row in rows]


def decimal_mark(cells: Iterable[str], separator: str | None = None) -> str | None:
    """The mark of most numbers that can be read in only one way; None if no number has one."""
    votes: Counter[str] = Counter()
    doubtful, has_integers = [], False
    for cell in cells:
        has_integers = has_integers or cell.isdigit()
        if len(marks := marks_of(cell)) == 2:
            doubtful.append(cell)
        elif marks:
            votes[marks] += 1
            if votes[marks] > _MOST_VOTES:
                break
    if votes or not doubtful:
        return max(votes, key=votes.__getitem__, default=None)
    example = next((cell for cell in doubtful if "," in cell), doubtful[0])
    mark = "," if "," in example else "."
    # Semicolons go with decimal commas and thousands points, but 987 beside 1.234 leaves it open.
    if not has_integers if separator == ";" else mark == ".":
        return mark
    raise ambiguous(example)


def ambiguous(cell: str) -> InputError:
    name, mark = ("comma", ",") if "," in cell else ("point", ".")
    return InputError(
        f"{quoted(cell)} could have a decimal {name} or a thousands separator. "
        f"Write {cell.replace(mark, '.')}0 or {cell.replace(mark, '')}, and the rest alike."
    )


def marks_of(cell: str) -> str:
    """The decimal marks under which `cell` is a number that holds a point or a comma."""
    return "".join(mark for mark, pattern in NUMERAL.items() if re.fullmatch(pattern, cell))


def with_point(cell: str, mark: str) -> str:
    if not re.fullmatch(NUMERAL[mark], cell):
        return cell
    return cell.replace(THOUSANDS[mark], "").replace(" ", "").replace(mark, ".")
