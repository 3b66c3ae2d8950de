"""Statements into answers: the shape that each stage of the working takes."""

import re
from collections.abc import Iterable, Sequence

from pcaexplain.errors import InputError
from pcaexplain.notation.parser import quoted
from pcaexplain.notation.terms import Negative, Numeral, Percent, holds
from pcaexplain.reading.answers.arrays import Array, read_array
from pcaexplain.reading.answers.cells import Row, doubtful_commas, upper_signs
from pcaexplain.reading.answers.dialects import is_numpy, plain_signs
from pcaexplain.reading.answers.formulas import combination, is_polynomial, polynomial
from pcaexplain.reading.answers.names import COMPONENT, Name, advice, find_name
from pcaexplain.reading.answers.statements import Statement
from pcaexplain.reading.sheet import PER_COMPONENT, Answer, Entry, Unreadable

_BLANK = r"[\s?_,;.…()\[\]%]*"


def answers_in(
    statements: Iterable[Statement | Unreadable], names: Sequence[str]
) -> list[Answer | Unreadable]:
    found: list[Answer | Unreadable] = []
    lists: dict[str, int] = {}  # where the numbered values of each stage are gathered
    for statement in statements:
        if isinstance(statement, Unreadable):
            found.append(statement)
            continue
        try:
            for answer in _answers(statement, names):
                if answer.component is None or answer.stage in PER_COMPONENT:
                    found.append(answer)
                else:
                    _gather(answer.component, answer, found, lists)
        except InputError as error:
            found.append(unreadable(statement, error))
    return found


def unreadable(statement: Statement, error: InputError) -> Unreadable:
    typed = statement.name or statement.sides[0].strip().partition("\n")[0]
    name = find_name(statement.name)
    return Unreadable(str(name or quoted(typed)[1:-1]), statement.line, str(error))


def _gather(
    place: int, single: Answer, found: list[Answer | Unreadable], lists: dict[str, int]
) -> None:
    """λ1 and λ2 make one list, which stands where the first of them did."""
    at = lists.setdefault(single.stage, len(found))
    if at == len(found):
        found.append(single._replace(component=None, rows=((),)))
    answer = found[at]
    assert isinstance(answer, Answer)
    row = [*answer.rows[0], *[None] * (place + 1 - len(answer.rows[0]))]
    if row[place] not in (None, single.rows[0][0]):
        raise InputError(f"Number {place + 1} already has another value. Keep one of the two.")
    row[place] = single.rows[0][0]
    found[at] = answer._replace(rows=(tuple(row),))


def _answers(statement: Statement, names: Sequence[str]) -> list[Answer]:
    typed, sides, line, program = statement
    if re.fullmatch(_BLANK, sides[-1]):
        return []
    name = find_name(typed)
    if name is None and is_polynomial(typed):
        name, sides = Name("polynomial"), (typed, *sides)
    if name is None:
        raise InputError(advice(typed) if typed else _nameless(sides[-1]))
    if name.number is not None and not 1 <= name.number <= len(names):
        raise InputError(f"There is no number {name.number}. Count from 1 to {len(names)}.")
    if name.stage == "eigenvalues" and "%" in sides[-1] and "variance" in typed.lower():
        name = name._replace(stage="proportions")
    stage = "v" if name.stage == COMPONENT else name.stage
    program = program or ("numpy" if is_numpy(sides[-1]) else None)
    return [
        Answer(stage, component, tuple(rows), line, program)
        for component, rows in _values(name, sides, names)
        if any(map(any, rows))
    ]


def _nameless(text: str) -> str:
    if re.search(r"\d", text) and not re.match(r" *[^\W\d]+ ", text):
        return 'These numbers have no name. Put one in front, such as "eigenvalues =".'
    return 'Write a name, "=" and a value, as in "eigenvalues = 6, 1". Start a comment with #.'


def _values(
    name: Name, sides: Sequence[str], names: Sequence[str]
) -> list[tuple[int | None, list[Row]]]:
    """The rows of each answer, with its component."""
    text, component = sides[-1], None if name.number is None else name.number - 1
    if name.stage in ("matrix", "reconstruction"):
        return [(None, read_array(text, "matrix", names).rows)]
    if name.stage == "polynomial" and (entry := polynomial(sides)):
        return [(None, [(entry,)])]
    if name.stage not in (*PER_COMPONENT, COMPONENT):
        row = (
            _number(text, names)
            if name.number or name.stage == "keep"
            else _list(name, text, names)
        )
        return [(component, [_in_percent(row) if name.in_percent else row])]
    if re.match(r"[\s(\[$]*(?:±|\\pm|\+/-)", text):
        text = upper_signs(plain_signs(text))  # either sign of a vector is right
    if component is not None:
        return [(component, [_vector(name, text, names)])]
    vectors = _vectors(name, read_array(text, "matrix", names))
    return [(i, [vector]) for i, vector in enumerate(vectors)]


def _number(text: str, names: Sequence[str]) -> Row:
    text = re.sub(r"(?i) (?:principal )?(?:components?|PCs?)\b", "", text)
    row = read_array(text, "number", names).as_list()
    if len(row) > 1:
        raise InputError("This name takes one number, but there are several. Give just one.")
    return row


def _list(name: Name, text: str, names: Sequence[str]) -> Row:
    array = read_array(text, "list", names)
    if name.stage in ("eigenvalues", "singular_values") and _is_diagonal(array.rows):
        return tuple(row[i] for i, row in enumerate(array.rows))
    row = array.as_list()
    is_long = len(row) > len(names) and name.stage not in ("scores", "polynomial")
    if is_long and re.search(r"\d,\d+,-?\d+,\d", text):  # 30,38,6,62
        raise doubtful_commas(text)
    return row


def _is_diagonal(rows: list[Row]) -> bool:
    others = (entry for i, row in enumerate(rows) for j, entry in enumerate(row) if i != j)
    return all(len(row) == len(rows) for row in rows) and all(map(_is_zero, others))


def _is_zero(entry: Entry | None) -> bool:
    match entry:
        case Entry(Numeral(digits) | Negative(Numeral(digits))):
            return not digits
    return False


def _in_percent(row: Row) -> Row:
    """MATLAB's `explained` has no % signs. A share of 0.82 is not taken for 0.82%."""
    terms = [entry.term for entry in row if entry]
    is_large = any(isinstance(term, Numeral) and term.digits > 1 for term in terms)
    if not is_large or any(holds(term, Percent) for term in terms):
        return row
    return tuple(entry and entry._replace(term=Percent(entry.term)) for entry in row)


def _vector(name: Name, text: str, names: Sequence[str]) -> Row:
    is_list = name.stage != COMPONENT and re.search(r"[;\n]|,(?!\d)", text)
    if name.stage in ("v", COMPONENT) and not is_list and (row := combination(text, names)):
        return row
    if name.stage == COMPONENT:
        raise InputError(
            f"This could be a direction or its scores. Which is it: v{name.number} or "
            f"scores{name.number}?"
        )
    return _list(name, text, names)


def _vectors(name: Name, array: Array) -> list[Row]:
    """One for each component. A single list is the first component's."""
    is_by_rows = name.in_rows or array.lists_vectors or len(array.rows) == 1
    return array.rows if is_by_rows else array.columns
