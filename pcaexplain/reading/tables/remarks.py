"""Rows that are no observations, known by their words: titles, notes and totals."""

import re

from pcaexplain.reading.cells import NOTE, is_decimal
from pcaexplain.reading.values import content_of

_TOTAL = (
    r"^\W*(?:(?:grand|sub|column|overall)[- ]?)?"
    r"(?:totals?|totale|totaal|sums?|summe|somme|suma|gesamt|insgesamt|overall|means?|averages?|avg"
    r"|mittelwert|moyenne|median|min|max|minimum|maximum|variance|sd|std|st(?:d|andard)?\W*dev\w*)"
    r"(?: \(.*\))?\W*$"
)
_NOTE = rf"^\s*(?:#\s|[#%]$|```|@(?:relation|attribute|data)\b|{NOTE})"
_LIKE_NOTE = r"(?i)[*†‡©]|//|(?:table|exercise) \d|.*:(?: |$)"
# The labels whose rows the fast readers hand over. polars reads this pattern too.
MAY_BE_REMARK = re.compile(f"(?i){_TOTAL}|{_NOTE}")


def is_total(cell: str) -> bool:
    return re.match(_TOTAL, cell, re.IGNORECASE) is not None


def is_note(cells: list[str], width: int, starts_with_label: bool) -> bool:
    """Whether this row of a table is prose. A label whose values are all missing is not."""
    first = next(filter(None, cells), "")
    if re.match(_NOTE, first, re.IGNORECASE) and not first.startswith("# of "):
        return True
    if len(cells) == width and is_decimal(cells[-1]):
        return False
    if content_of(first) != "word" and not re.search(r"^\*$| [^\W\d]+ ", first):
        return False
    others = [cell for cell in cells[cells.index(first) + 1 :] if cell]
    if re.match(_LIKE_NOTE, first) or first.count(" ") > 4:
        numbers = sum(content_of(cell) != "word" for cell in others)
        return not numbers or (len(cells) != width and numbers < width - 1) or len(cells) > width
    if others:  # a sentence that spaces or commas have split
        return len(cells) != width and all(content_of(cell) == "word" for cell in others)
    return width > 1 and not is_total(first) and (len(cells) < width or not starts_with_label)
