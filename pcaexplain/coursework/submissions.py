"""What a class handed in: one text for each student, and notices of all that went amiss."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from pcaexplain.coursework.forms import replies
from pcaexplain.coursework.roll import Roll
from pcaexplain.document.parts import Listing, Slot, say
from pcaexplain.errors import InputError
from pcaexplain.reading.answers import answer_file
from pcaexplain.render.prose import as_text, runs

MOST_FILES, LONGEST_TEXT = 10_000, 100_000
LITTER = re.compile(r"(?i)\..*|~\$.*|.*~|__MACOSX|thumbs\.db|desktop\.ini")
SIGNATURE = re.compile(r"(?im)^[ \t]*#[ \t]*student(?: id)?[ \t]*:[ \t]*(\S.*)")

Trouble = Literal["unreadable", "conflict", "duplicate", "unknown", "blank", "missing"]


class Notice(NamedTuple):
    """Something for the lecturer's attention."""

    kind: Trouble
    student: str  # "" if it is nobody's in the key
    source: str  # the file, or the form's row
    message: str


class Submission(NamedTuple):
    student: str
    source: str
    text: str
    has_lines: bool = True  # a form's cells are joined into lines that the student never saw


def worded(key: str, /, **slots: Slot) -> str:
    return as_text(runs(say(f"marking.{key}", **slots)))


def collect(
    place: Path, roll: Roll, parts: Collection[str]
) -> tuple[dict[str, Submission], list[Notice]]:
    if not place.exists():
        raise InputError(f'There is no folder or file "{place}". Check its name.')
    arrivals = _from_folder(place, roll) if place.is_dir() else _from_form(place, roll, parts)
    notices, handed_in = [], defaultdict(list)
    for arrival in arrivals:
        if isinstance(arrival, Notice):
            notices.append(arrival)
        else:
            handed_in[arrival.student].append(arrival)
    if not (notices or handed_in):
        raise InputError(f'There are no submissions in "{place}". Check that it is the right one.')
    notices += [_duplicate(own) for own in handed_in.values() if len(own) > 1]
    return {student: own[0] for student, own in handed_in.items() if _agree(own)}, notices


def _agree(own: list[Submission]) -> bool:
    return len({each.text.strip() for each in own}) == 1


def _duplicate(own: list[Submission]) -> Notice:
    sources = ", ".join(each.source for each in own)
    return Notice("duplicate", own[0].student, sources, worded("same" if _agree(own) else "differ"))


def _from_form(path: Path, roll: Roll, parts: Collection[str]) -> Iterator[Submission | Notice]:
    for row, typed, text in replies(path, roll, parts):
        source = worded("row", number=str(row))
        for each in _attributed(source, text, roll.called(typed), roll, typed):
            yield each._replace(has_lines=False) if isinstance(each, Submission) else each


def _from_folder(folder: Path, roll: Roll) -> Iterator[Submission | Notice]:
    files = sorted(islice(_files(folder), MOST_FILES + 1))
    if len(files) > MOST_FILES:
        raise InputError(f'"{folder}" has more than {MOST_FILES:,} files. Check its name.')
    for file in files:
        name = file.relative_to(folder)
        source, named = name.as_posix(), roll.named_in(name)
        try:
            text = _text_of(file)
        except InputError as error:
            yield from (Notice("unreadable", s, source, str(error)) for s in sorted(named) or [""])
        else:
            yield from _attributed(source, text, named, roll)


def _files(folder: Path) -> Iterator[Path]:
    """Some learning platforms give each student a folder."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not LITTER.fullmatch(name)]
        yield from (Path(parent, name) for name in files if not LITTER.fullmatch(name))


def _text_of(file: Path) -> str:
    if not file.is_file():  # a pipe would never end
        raise InputError(worded("no_file"))
    try:
        return answer_file(file.absolute())
    except InputError:
        raise InputError(worded("no_text")) from None


def _attributed(
    source: str, text: str, named: set[str], roll: Roll, typed: str = ""
) -> Iterator[Submission | Notice]:
    """`named` are those whom the file's name or the ID column could mean."""
    signatures = [line.strip() for line in SIGNATURE.findall(text[:LONGEST_TEXT])]
    signed = {student for line in signatures for student in roll.called(line)}
    claimed = named | signed
    agreed = named & signed if named and signatures else claimed
    if not claimed:
        given = typed or "".join(signatures[:1])
        message = worded("stranger", id=given[:80]) if given else worded("nameless")
        yield Notice("unknown", "", source, message)
    elif len(agreed) != 1 or len(signed) > 1:
        strangers = {line[:80] for line in signatures if not roll.called(line)}
        message = worded("disputed", students=Listing(tuple(sorted(claimed | strangers)[:10])))
        yield from (Notice("conflict", student, source, message) for student in sorted(claimed))
    elif len(text) > LONGEST_TEXT:
        yield Notice("unreadable", min(agreed), source, worded("too_long", most=LONGEST_TEXT))
    else:
        yield Submission(min(agreed), source, text)
