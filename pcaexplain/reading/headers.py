"""Where the observations start in a sample of rows, and which row above them is the header."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pcaexplain.errors import InputError
from pcaexplain.notation.parser import quoted
from pcaexplain.reading.kinds import are_whole, is_unnamed, kind_of, names_rows, steps
from pcaexplain.reading.layouts import are_positions, is_caption
from pcaexplain.reading.records import Record, Sheet, filled_length
from pcaexplain.reading.remarks import is_note, is_total
from pcaexplain.reading.values import content_of, is_decimal

_JUDGED = 60  # the columns that tell a header from an observation
_UNIT = (
    r"(?i)[([].*[])]|<\w+>|[%°$€£-].?|units?|[kcmµμn]?(?:m|g|l|s|mol|pa)[23²³]?(?:/\w+)?"
    r"|h|min|years?|yrs?|days?|count|usd|eur|pp[mb]|percent|per .*"
)


class Outline(NamedTuple):
    header: list[str] | None  # a heading for each column
    body: list[Record]  # the rest of the sample
    width: int


class _Shape(NamedTuple):
    """What the rows of numbers have in common."""

    length: int  # with any blank cells at the end
    width: int
    numeric: list[int]
    labelled: list[int]


def find_outline(sample: list[Record], sheet: Sheet) -> Outline:
    if sheet.separator is None:
        length = max((len(record.cells) for record in sample), default=0)
        sample = [row._replace(cells=padded(row.cells, length)) for row in sample]
    shape = _shape(sample, sheet)
    first = next((i for i, row in enumerate(sample) if _is_observation(row.cells, shape)), None)
    first = len(sample) - 1 if first is None else first
    above = [i for i in range(first) if _is_names(sample[i].cells, shape)]
    while (
        above
        and (header := _fitted(sample, at := _best(sample, above, shape), shape, sheet)) is None
    ):
        above.remove(at)
    if above and header:
        start = at + 1
        while start in above and _is_units(sample[start].cells, shape):
            start += 1
        return Outline(header, sample[start:], max(shape.width, filled_length(header)))
    start = next((i for i in range(first) if not _is_title(sample[i].cells, shape)), first)
    for at in sorted({start, first}):
        if header := _numbered_header(sample[at], sample[at + 1 :], shape, sheet):
            return Outline(header, sample[at + 1 :], shape.width)
    return Outline(None, sample[start:], shape.width)


def padded(cells: list[str], length: int) -> list[str]:
    return cells + [""] * (length - len(cells)) if len(cells) < length else cells


def _shape(sample: list[Record], sheet: Sheet) -> _Shape:
    rows = [row.cells for row in sample if _has_number(row.cells)]
    if not rows:
        raise InputError(
            'There are no rows of numbers. Give one observation a row, such as "4 11; 8 4; 13 5".'
        )
    rows = [row for row in rows if not is_note(row, len(rows[-1]), True)] or rows
    rows = rows[len(rows) // 4 :] if len(rows) > 8 else rows  # titles with numbers have no vote
    length = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    if sheet.separator == " ":  # labels may hold spaces
        length = min([length, *(len(row) for row in rows if _is_shortest_label(row, rows))])
    if len(rows) == 2 and not _has_word(rows[0]):
        length = len(rows[0])
    rows = [row for row in rows if len(row) == length]
    usual = [row for row in rows if not is_total(row[0])] or rows
    kinds = [
        kind_of(column) for column in zip(*(row[:_JUDGED] for row in usual[-50:]), strict=True)
    ]
    numeric = [j for j, kind in enumerate(kinds) if kind == "number"]
    labelled = [j for j, kind in enumerate(kinds) if kind in ("text", "date")]
    width = max(
        filled_length(row.cells)
        for row in sample
        if len(row.cells) == length and _has_number(row.cells)
    )
    return _Shape(length, width, numeric, labelled)


def _is_shortest_label(row: list[str], rows: list[list[str]]) -> bool:
    """Whether this row has as many numbers as the last, whatever its words."""
    return _has_word(row) and _count_values(row) == _count_values(rows[-1])


def _count_values(cells: list[str]) -> int:
    return sum(content_of(cell) != "word" for cell in cells[:_JUDGED]) + len(cells[_JUDGED:])


def _has_word(cells: list[str]) -> bool:
    return content_of(cells[0]) == "word"


def _has_number(cells: list[str]) -> bool:
    return any(content_of(cell) == "number" for cell in (*cells[-3:], *cells[:_JUDGED]))


def _contents(cells: list[str], shape: _Shape) -> Counter[str]:
    return Counter(content_of(cells[j]) for j in shape.numeric if j < len(cells))


def _is_observation(cells: list[str], shape: _Shape) -> bool:
    if len(cells) < shape.width or cells[0].endswith(":") or is_note(cells, shape.length, True):
        return False
    found = _contents(cells, shape)
    return 2 * (found["number"] + found["spoilt"]) > len(shape.numeric)


def _is_names(cells: list[str], shape: _Shape) -> bool:
    """Whether words stand above the numbers. One slip among numbers is a typo, not a name."""
    if shape.length - len(cells) == 1:
        cells = ["", *cells]
    found = _contents(cells, shape)
    names = found["word"] + found["garbled"] + found["date"]
    if found["garbled"] == names == 1 and not names_rows(cells[0]):
        return False
    return names > found["number"] + found["spoilt"]


def _is_units(cells: list[str], shape: _Shape) -> bool:
    units = [cells[j] for j in shape.numeric if j < len(cells) and cells[j]]
    is_repeated = len(units) > 1 == len({*units}) and content_of(units[0]) == "word"
    return is_repeated or 2 * sum(bool(re.fullmatch(_UNIT, unit)) for unit in units) > len(units)


def _is_title(cells: list[str], shape: _Shape) -> bool:
    is_spare = len(cells) != shape.length or 2 * sum(map(bool, cells)) <= shape.width
    has_words = any(content_of(cell) in ("word", "date") for cell in cells[:2])
    is_label = bool(shape.labelled) and len(cells) == shape.length and _has_number(cells)
    return (
        is_note(cells, shape.length, False)
        or (has_words and is_spare and not is_label)
        or (_has_word(cells) and (is_caption(cells) or cells[0].lower() == "exercise"))
    )


def _best(sample: list[Record], above: list[int], shape: _Shape) -> int:
    """Of several rows of words, the others are titles, names of groups, or units."""

    def merit(i: int) -> tuple[bool, bool, int, int]:
        cells = sample[i].cells
        is_under = i - 1 in above and sample[i - 1].line + 1 == sample[i].line
        is_under = is_under and sum(map(bool, sample[i - 1].cells)) >= sum(map(bool, cells))
        # Under a header, one word is more likely a typo than a second header.
        is_typo = _contents(cells, shape)["word"] < 2 and " " not in sample[i - 1].cells[0]
        is_typo = is_typo and len(sample[i - 1].cells) == len(cells)
        is_second = is_under and (is_typo or _is_units(cells, shape))
        fits = shape.width - 1 <= len(cells) <= shape.length or bool(sample[i].text)
        return not is_second, fits, min(len({*cells} - {""}), len(shape.numeric)), i

    return max(above, key=merit)


def _fitted(sample: list[Record], at: int, shape: _Shape, sheet: Sheet) -> list[str] | None:
    """This row as a heading for each column, or None if it is a title."""
    record, below = sample[at], sample[at + 1 :]
    cells = _without_comment_sign(record.cells, shape)
    if sheet.separator == " " and len(cells) > shape.width:
        cells = re.split(r"\s{2,}|\t", record.text.strip())  # pandas prints names with spaces
        cells = cells if 1 < len(cells) <= shape.width else record.cells
    count = sum(map(bool, cells))
    is_apart = record.line + 1 < below[0].line
    if count == 1 < len(shape.numeric) - (len(cells) < shape.length) or cells[-1].endswith(":"):
        return None
    if len(cells) >= shape.width and (sheet.separator != " " or len(cells) == shape.width):
        is_title = count == 1 < shape.width and bool(cells[0]) and len(shape.numeric) > 1
        return None if is_title else cells
    first_column = [row.cells[0] for row in below if _is_observation(row.cells, shape)]
    if is_caption(cells) or (count == 1 and (is_apart or " " in cells[0])):
        return None
    if len(cells) == shape.length - 1 and (0 in shape.labelled or _ascend(first_column, count)):
        return ["", *cells]  # as R writes it
    if is_apart or (sheet.separator == " " and len(cells) > shape.width):
        return None
    if count == 1 and (sheet.separator != "," or not are_whole(below[0].cells)):
        return None
    raise InputError(
        f"Row {record.line} has {count} {'name' if count == 1 else 'names'}, but the rows below "
        f"have {shape.width} cells. Give each column a name, with quotation marks around any cell "
        "that holds the separator; or, if the row is a title, put an empty line under it."
    )


def _without_comment_sign(cells: list[str], shape: _Shape) -> list[str]:
    """NumPy writes its header as a comment."""
    if cells[0] == "#" and len(cells) > shape.length:
        return cells[1:]
    return [cells[0].removeprefix("# "), *cells[1:]]


def _ascend(cells: list[str], names: int) -> bool:
    if not are_whole(cells):
        return False
    return min(steps(cells), default=1) > 0 if names > 1 else are_positions(cells)


def _numbered_header(
    record: Record, below: list[Record], shape: _Shape, sheet: Sheet
) -> list[str] | None:
    """Years or wavelengths head the columns only where something besides themselves says so."""
    rows = [row.cells for row in below if len(row.cells) == shape.length]
    cells = padded(record.cells[::-1], shape.length)[::-1]
    if not rows or len(record.cells) < shape.length - 1 or len(cells) > shape.length:
        return None
    corner = min([*shape.labelled, *shape.numeric], default=0)
    if is_unnamed(cells[corner]) or names_rows(cells[corner]):
        headings = cells[corner + 1 : shape.width]
        is_index = are_positions([row[corner] for row in rows]) and _are_ordered(headings)
        if all(headings) and (corner in shape.labelled or is_index or names_rows(cells[corner])):
            return cells
    places = [j for j in shape.numeric if is_decimal(cells[j])]
    numbers, others = [cells[j] for j in places], [[row[j] for j in places] for row in rows]
    has_word = len(places) < len(shape.numeric) and _contents(cells, shape)["word"] > 0
    if len(record.cells) < shape.length or not numbers or (sheet.is_typed and not shape.labelled):
        return None
    if _are_pandas_headings(numbers, others):
        return cells
    if not _is_axis(numbers, others, has_word):
        return None
    if has_word or (shape.labelled and _stands_out(numbers, others)):
        return cells
    if sheet.is_typed:
        return None
    raise InputError(
        f"Row {record.line} ({', '.join(numbers[:3])}, …) could be the header or an observation. "
        f"If it is the header, put a letter in each name, as in {quoted('x' + numbers[0])}; "
        "if not, put a row of names above it."
    )


def _are_pandas_headings(numbers: list[str], others: list[list[str]]) -> bool:
    cells = [cell for row in others for cell in row if content_of(cell) == "number"]
    counts = len(numbers) > 1 and numbers == [str(j) for j in range(len(numbers))]
    return counts and len(cells) >= 12 and not any(cell.lstrip("-").isdigit() for cell in cells)


def _are_years(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(r"(?:19|20)\d\d", cell) for cell in cells)


def _gaps(cells: Sequence[str]) -> set[float]:
    if not all(map(is_decimal, cells)):
        return {0}
    return {round(b - a, 6) for a, b in pairwise(map(float, cells))}


def _are_ordered(cells: Sequence[str]) -> bool:
    gaps = _gaps(cells)
    return all(gap > 0 for gap in gaps) or all(gap < 0 for gap in gaps)


def _is_axis(numbers: list[str], others: list[list[str]], has_word: bool) -> bool:
    """Whether these run like years or wavelengths, as no row below does."""
    if not _are_ordered(numbers) or (len(others) < 2 and not _are_years(numbers)):
        return False
    if _are_years(numbers) and (len(numbers) > 1 or has_word):
        return not any(_are_years(row[:1]) or _are_years(row[-1:]) for row in others[:3])
    if len(numbers) >= 3 and len(_gaps(numbers)) == 1 and float(numbers[0]) >= 100:
        return _stands_out(numbers, others) and not has_word and len(others) > 3
    if len(numbers) >= 5 and len(_gaps(numbers)) == 1:
        return not has_word and not any(len(_gaps(row)) == 1 for row in others[:3])
    return len(numbers) >= 8 and not has_word and not any(map(_are_ordered, others))


def _stands_out(numbers: list[str], others: list[list[str]]) -> bool:
    """Whether most of these lie outside the range of their columns."""
    outside = 0
    for number, column in zip(numbers, zip(*others, strict=True), strict=True):
        values = [float(cell) for cell in column if is_decimal(cell)]
        outside += not values or not min(values) <= float(number) <= max(values)
    return 4 * outside > 3 * len(numbers)
