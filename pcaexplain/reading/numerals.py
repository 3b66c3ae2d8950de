"""Decimal commas and thousands separators, settled once for a whole grid."""

import re

from pcaexplain.errors import InputError
from pcaexplain.notation.parser import quoted
from pcaexplain.reading.cells import Grid

_EXPONENT = r"(?:[eE][-+]?\d+| ?%)?"
_GROUPED = r"[-+]?[1-9]\d{0,2}(?:[%s]\d{3})+"
WITH_COMMA = rf"(?:{_GROUPED % '. '}|[-+]?\d*),\d+{_EXPONENT}|{_GROUPED % '.'}"
WITH_POINT = rf"(?:{_GROUPED % ', '}|[-+]?\d*)\.\d+{_EXPONENT}|{_GROUPED % ','}"


def with_decimal_points(rows: Grid) -> Grid:
    """The same grid, with 0,6 as 0.6 and 1,234.5 as 1234.5."""
    if not any("," in "".join(row) for row in rows):
        return rows
    cells = (cell for row in rows for cell in row)
    if not (example := next((cell for cell in cells if "," in cell and _readings(cell)), None)):
        return rows
    # The first number that can be read in only one way speaks for all of them.
    readings = (_readings(cell) for row in rows for cell in row)
    pattern = next((found[0] for found in readings if len(found) == 1), None)
    if pattern is None:
        raise InputError(
            f"{quoted(example)} could have a decimal comma or a thousands separator. "
            f"Write {example.replace(',', '.')} or {example.replace(',', '')}, and the rest alike."
        )
    return [_rewritten(row, pattern) for row in rows]


def _readings(cell: str) -> list[str]:
    return [pattern for pattern in (WITH_COMMA, WITH_POINT) if re.fullmatch(pattern, cell)]


def _rewritten(row: list[str], pattern: str) -> list[str]:
    fits = re.compile(pattern).fullmatch
    group, mark = ".," if pattern == WITH_COMMA else ",."
    return [
        cell.replace(group, "").replace(" ", "").replace(mark, ".") if fits(cell) else cell
        for cell in row
    ]
