"""The body of a large text file, drafted by polars. Rows that it doubts are read cell by cell."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import polars as pl

from pcaexplain.algebra.matrices import Array
from pcaexplain.progress import report
from pcaexplain.reading.batches import Batch, mended, read_batches
from pcaexplain.reading.delimited import SPACED_CELL, split
from pcaexplain.reading.numerals import NUMERAL, THOUSANDS
from pcaexplain.reading.records import Record
from pcaexplain.reading.remarks import TOTAL
from pcaexplain.reading.schemas import Schema
from pcaexplain.reading.sources import Source, pieces
from pcaexplain.reading.values import BLANKS

PIECE = 1 << 22
WIDE = 500  # polars' reader pays for each column, so wider rows are read as one long column
_AHEAD = 2
_NULLS = ["NA", "N/A", "null", "NULL", "?", "."]


class _Draft(NamedTuple):
    values: Array
    is_doubtful: Array
    column: Callable[[int], pl.Series]  # as text


def bulk_batches(source: Source, sample: list[Record], schema: Schema) -> Iterator[Batch]:
    line, done = sample[0].line, 0
    length = max(len(schema.kinds), len(sample[len(sample) // 2].cells))  # trailing separators
    for text, count, draft in _ahead(
        lambda text: _drafted(text, length, schema), _body(source, line)
    ):
        if draft is None:
            yield from read_batches(split(text, line, schema.separator or " "), schema)
        else:
            yield _batch(text, line, draft, schema)
        line, done = line + count, done + len(text)
        report("Reading", min(1, done / source.size))


def _body(source: Source, first_line: int) -> Iterator[str]:
    above = first_line - 1
    for piece in pieces(source, PIECE):
        if above:
            *skipped, piece = piece.split("\n", above)
            above -= len(skipped)
        if piece and not above:
            yield piece


def _ahead(
    read: Callable[[str], tuple[int, _Draft | None]], texts: Iterator[str]
) -> Iterator[tuple[str, int, _Draft | None]]:
    """The next pieces are parsed while this one is used."""
    queue: deque[tuple[str, Future[tuple[int, _Draft | None]]]] = deque()
    with ThreadPoolExecutor(_AHEAD) as pool:
        while True:
            while len(queue) <= _AHEAD and (text := next(texts, None)):
                queue.append((text, pool.submit(read, text)))
            if not queue:
                return
            text, future = queue.popleft()
            yield text, *future.result()


def _drafted(text: str, length: int, schema: Schema) -> tuple[int, _Draft | None]:
    """The number of lines, and their draft unless a cell runs over several of them."""
    content = text.encode()
    count = _occurrences(content, "\n") + (text[-1] != "\n")
    is_plain = schema.separator != " " and not (schema.mark == "," and "." in text)
    draft = _by_columns(content, count, length, schema) if is_plain and length <= WIDE else None
    draft = draft or _by_cells(text, length, schema)
    return count, draft and _with_doubts(draft, length, schema)


def _occurrences(content: bytes, sign: str) -> int:
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(sign)))


def _by_columns(content: bytes, count: int, length: int, schema: Schema) -> _Draft | None:
    chosen, separator = {*schema.chosen}, schema.separator or " "
    try:
        frame = pl.read_csv(
            content,
            has_header=False,
            separator=separator,
            schema={str(j): pl.Float64 if j in chosen else pl.String for j in range(length)},
            null_values=_NULLS
            if any(null[0].encode() in content for null in _NULLS[:-1])
            else None,
            decimal_comma=schema.mark == ",",
        )
    except pl.exceptions.PolarsError:
        return None
    if frame.height != count:
        return None
    values = frame[:, schema.chosen].to_numpy(writable=True)
    is_doubtful = np.zeros(count, bool)
    if any(frame.null_count().row(0)):
        is_even = _occurrences(content, separator) == count * (length - 1) and b'"' not in content
        is_doubtful = frame.select(pl.any_horizontal(pl.all().is_null())).to_series().to_numpy()
        is_doubtful = is_doubtful & (not is_even)
    texts = {j: frame[:, j] for j in range(length) if j not in chosen}
    return _Draft(values, is_doubtful, texts.__getitem__)


def _by_cells(text: str, length: int, schema: Schema) -> _Draft | None:
    lines = pl.Series(text.removesuffix("\n").split("\n"))
    if '"' in text and (lines.str.count_matches('"', literal=True) % 2).any():
        return None
    rows = _split(lines, schema.separator or " ", '"' in text)
    fits = (rows.list.len() == length).to_numpy()
    cells = rows.filter(fits).explode(empty_as_null=False)
    if any(sign in text for sign in ' \t"'):
        cells = cells.str.strip_chars().str.strip_chars('"')
    starts = (np.cumsum(fits) - 1).clip(0) * length
    if not fits.any():
        return None
    wanted = (
        cells.gather((starts[:, None] + schema.chosen).ravel())
        if len(schema.chosen) < length or not fits.all() or schema.chosen != sorted(schema.chosen)
        else cells
    )
    values = _numbers(wanted, schema.mark).reshape(len(lines), -1)
    return _Draft(values, ~fits, lambda j: cells.gather(starts + j))


def _split(lines: pl.Series, separator: str, has_quotes: bool) -> pl.Series:
    if separator == " ":
        return lines.str.extract_all(SPACED_CELL)
    if not has_quotes:
        return lines.str.split(separator)
    cell = rf'[{separator}](?: *"(?:[^"]|"")*" *|[^{separator}]*)'
    return (separator + lines).str.extract_all(cell).list.eval(pl.element().str.slice(1))


def _numbers(cells: pl.Series, mark: str | None) -> Array:
    """NaN where a value is missing, and infinity where the cell needs a closer look."""
    values = cells.cast(pl.Float64, strict=False).to_numpy(writable=True)
    is_open = np.isnan(values)
    if mark == ",":
        is_open |= cells.str.contains(".", literal=True).to_numpy()
    if is_open.any():
        cell = pl.first().str.replace("−", "-", literal=True).str.replace_all("[\xa0\u202f]", " ")
        mark = mark or "."
        number = cell.str.replace_all(f"[ {THOUSANDS[mark]}]", "").str.replace(",", ".")
        is_numeral = cell.str.contains(f"^(?:{NUMERAL[mark]})$")
        read = (
            pl.when(is_numeral)
            .then(number.cast(pl.Float64, strict=False))
            .when(cell.str.to_lowercase().is_in(list(BLANKS)))
            .then(np.nan)
        )
        values[is_open] = cells.filter(is_open).to_frame().select(read.fill_null(np.inf))[:, 0]
    return values


def _with_doubts(draft: _Draft, length: int, schema: Schema) -> _Draft:
    """Doubt too what may be a note or a total, and whatever stands where nothing should."""
    is_doubtful = draft.is_doubtful.copy()
    if not np.isfinite(draft.values).all():
        is_doubtful |= np.isinf(draft.values).any(axis=1) | np.isnan(draft.values).all(axis=1)
    for j in {schema.first, schema.label} - {*schema.chosen}:
        if j is not None:
            is_doubtful |= _holds(draft.column(j), f'{TOTAL}|^\\s*#|"')
    for j in {*schema.unseen, *range(len(schema.kinds), length)} - {*schema.chosen}:
        is_doubtful |= _holds(draft.column(j), r"\S")
    return draft._replace(is_doubtful=is_doubtful)


def _holds(cells: pl.Series, pattern: str) -> Array:
    return cells.str.contains(pattern).fill_null(False).to_numpy()


def _batch(text: str, line: int, draft: _Draft, schema: Schema) -> Batch:
    rows = np.flatnonzero(draft.is_doubtful).tolist()
    lines = text.split("\n") if rows else []
    doubtful = ((i, next(split(lines[i], line + i, schema.separator or " "))) for i in rows)
    labels = pl.Series() if schema.label is None else draft.column(schema.label).fill_null("")
    return mended(draft.values, labels.to_list, doubtful, schema)
