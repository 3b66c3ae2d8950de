"""What one cell of a grid holds: a number, an entry with parameters, or a word."""

import re
from functools import lru_cache

from pcaexplain.errors import InputError
from pcaexplain.notation.parser import INFINITE, MISSING, parse
from pcaexplain.notation.terms import Symbol, Term, walk

Grid = list[list[str]]

DECIMAL = r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
NOTE = r"(?i:sources?|notes?|quelle) ?:"
STARRED = r"[-+]?[01]?[.,]\d+\*{1,3}"  # a correlation that is marked as significant


@lru_cache(maxsize=4096)
def term_in(cell: str) -> Term | None:
    try:
        return parse(cell)
    except InputError:
        return None


def is_word(cell: str) -> bool:
    """Text that can only be a name or prose. NA and #DIV/0! stand where numbers should."""
    return (
        not re.fullmatch(r"[-+]?[\d.,]+(?:[eE][-+]?\d+)?|#.*[!?]", cell)
        and (any(map(str.isalpha, cell)) or is_r_index(cell))
        and cell.lower().lstrip("+-") not in MISSING | INFINITE
        and term_in(cell) is None
    )


def check_sign(cell: str) -> None:
    if cell[:1] == "(" and re.fullmatch(r"\([\d.,]+\)", cell):
        raise InputError(
            f"Spreadsheets write {cell} for a negative number. Write {cell[1:-1]} or -{cell[1:-1]}."
        )


def is_r_index(cell: str) -> bool:
    return re.fullmatch(r"\[\d+,\]|\[,\d+\]", cell) is not None


def is_letter(cell: str) -> bool:
    """A lone parameter such as x1, which could also be a name."""
    return not re.fullmatch(DECIMAL, cell) and isinstance(term_in(cell), Symbol)


def is_number(cell: str) -> bool:
    """Meant as a number, even if mistyped or missing."""
    if re.fullmatch(DECIMAL, cell):
        return True
    term = term_in(cell)
    if term is None:
        return bool(cell) and not is_word(cell)
    return not any(isinstance(node, Symbol) for node in walk(term))
