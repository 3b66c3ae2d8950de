"""Batches of rows into blocks, without the incomplete rows and the totals."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np

from pcaexplain.algebra.arrays import Array
from pcaexplain.pca.tables import Block, Row
from pcaexplain.reading.tables.batches import Batch
from pcaexplain.reading.values import tidy

_ROUNDING = 0.01  # how far a printed total may be from the sum
_MOST_NAMESAKES = 2  # a label that more observations bear is a class, such as "Average"


class Labels(Sequence[str]):
    """Some of a batch's labels, which are spelt out only if they are asked for."""

    def __init__(self, fetch: Callable[[], list[str]], rows: Array) -> None:
        self.fetch, self.rows = fetch, rows

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, i: Any) -> Any:
        if isinstance(i, slice):
            return list(Labels(self.fetch, self.rows[i]))
        return tidy(self.fetch()[self.rows[i]])

    def __iter__(self) -> Iterator[str]:
        return map(tidy, map(self.fetch().__getitem__, self.rows.tolist()))


def blocks_of(batches: Iterable[Batch]) -> Iterator[Block]:
    """A row labelled like a total is one if it ends the table, or adds up the rows above it."""
    count, tally = 0, _Tally()
    waiting: list[
        tuple[str, Block]
    ] = []  # labelled like totals, with no observation after them yet
    for batch in batches:
        batch = batch._replace(labels=batch.labels and cache(batch.labels))
        start = 0
        for stop, label in [*batch.summaries.items(), (len(batch.values), "")]:
            if tally.namesakes[label] >= _MOST_NAMESAKES:
                continue
            if start < stop:
                yield from tally.judged(waiting, batch.values[start:])
                waiting = []
                if batch.labels:
                    tally.add(batch.values[start:stop])
                yield _block(batch, start, stop, count)
            if label:
                waiting.append((label, _block(batch, stop, stop + 1, count, whole=True)))
            start = stop + 1
        count += len(batch.values)
    yield from tally.judged(waiting, None)


def joined(blocks: Sequence[Block]) -> Block:
    has_labels = any(block.labels is not None for block in blocks)
    return Block(
        np.concatenate([block.values for block in blocks]),
        np.concatenate([block.numbers for block in blocks]),
        [label for block in blocks for label in block.labels or ()] if has_labels else None,
        [row for block in blocks for row in block.incomplete],
        [row for block in blocks for row in block.totals],
    )


def _block(batch: Batch, start: int, stop: int, count: int, whole: bool = False) -> Block:
    rows = np.arange(start, stop)
    labels = batch.labels and Labels(batch.labels, rows)
    block = Block(batch.values[start:stop], rows + count + 1, labels)
    return block if whole else _complete(block)


def _complete(block: Block) -> Block:
    values, numbers, labels = block[:3]
    gaps = np.isnan(values)
    if not gaps.any():
        return block
    lacks = gaps.any(axis=1)
    incomplete = [
        Row(int(numbers[i]), (labels[i] or None) if labels else None)
        for i in np.flatnonzero(lacks).tolist()
    ]
    if isinstance(labels, Labels):
        labels = Labels(labels.fetch, labels.rows[~lacks])
    return Block(values[~lacks], numbers[~lacks], labels, incomplete)


class _Tally:
    """The sums that tell a total from an observation of that name, such as the company Total."""

    def __init__(self) -> None:
        self.namesakes: Counter[str] = Counter()
        self.whole: Any = 0  # a row of sums over a row of counts
        self.part: Any = 0  # the same, since the last total

    def add(self, values: Array) -> None:
        with np.errstate(all="ignore"):
            sums = np.array([np.nansum(values, axis=0), np.sum(values == values, axis=0)])
            self.whole, self.part = self.whole + sums, self.part + sums

    def judged(self, waiting: list[tuple[str, Block]], below: Array | None) -> Iterator[Block]:
        for label, block in waiting:
            is_last = below is None and not self.namesakes[label]
            if is_last or self._adds_up(block.values[0], below):
                labels = None if block.labels is None else ()
                totals = [Row(int(block.numbers[0]), tidy(label))]
                yield Block(block.values[:0], block.numbers[:0], labels, totals=totals)
                self.part = 0
            else:
                self.namesakes[label] += 1
                self.add(block.values)
                yield _complete(block)

    def _adds_up(self, row: Array, below: Array | None) -> bool:
        given = ~np.isnan(row)
        if not given.any():
            return True
        with np.errstate(all="ignore"):
            if np.ndim(self.whole) == 0:  # a total on top is at least the sum of what follows
                sums = np.nansum(below, axis=0) if below is not None else np.inf
                return bool(np.all((abs(row) >= (1 - _ROUNDING) * np.abs(sums))[given]))
            for sums, counts in (tally for tally in (self.whole, self.part) if np.ndim(tally)):
                for expected in sums, sums / counts:
                    agrees = np.isclose(row, expected, _ROUNDING, 0) & (counts > 1)
                    if 2 * agrees.sum() > given.sum():
                        return True
        return False
