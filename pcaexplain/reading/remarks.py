"""Rows that are no observations, known by their words: titles, notes and totals."""

import re

from pcaexplain.reading.values import content_of

# Python and polars both read this pattern.
TOTAL = (
    r"(?i)^\W*(?:(?:grand|sub|column|overall)[- ]?)?"
    r"(?:totals?|totale|totaal|sums?|summe|somme|suma|gesamt|insgesamt|overall|means?|averages?|avg"
    r"|mittelwert|moyenne|median|min|max|minimum|maximum|variance|sd|std|st(?:d|andard)?\W*dev\w*)"
    r"(?: \(.*\))?\W*$"
)
_SURE_NOTE = r"(?i)#(?: |$)|```|(?:sources?|notes?|quelle) ?:|exercise$"
_NOTE = r"(?i)[*†‡©]|//|(?:table|exercise) \d|.*:(?: |$)"


def is_total(cell: str) -> bool:
    return re.match(TOTAL, cell) is not None


def is_note(cells: list[str], width: int, starts_with_label: bool) -> bool:
    """Whether this row of a table is prose. A label whose values are all missing is not."""
    first = next(filter(None, cells), "")
    if re.match(_SURE_NOTE, first):
        return True
    if content_of(first) != "word" and not re.search(r" [^\W\d]+ ", first):
        return False
    others = [cell for cell in cells[cells.index(first) + 1 :] if cell]
    if re.match(_NOTE, first) or first.count(" ") > 4:
        numbers = sum(content_of(cell) != "word" for cell in others)
        return not numbers or (len(cells) != width and numbers < width - 1) or len(cells) > width
    if others:  # a sentence that spaces or commas have split
        return len(cells) != width and all(content_of(cell) == "word" for cell in others)
    return width > 1 and not is_total(first) and (len(cells) < width or not starts_with_label)
