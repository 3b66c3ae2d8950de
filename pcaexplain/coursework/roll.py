"""Whose work this is, from an ID as it was typed or from the name of a file."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from unicodedata import normalize

from pcaexplain.coursework.exercise import Exercise
from pcaexplain.coursework.key import file_stem
from pcaexplain.coursework.platforms import label_of


class Roll:
    """The IDs of a class. Each look-up gives every student who fits, so none is guessed."""

    def __init__(self, exercises: Iterable[Exercise]) -> None:
        self.students: set[str] = set()
        self._spelt: dict[str, set[str]] = defaultdict(set)
        self._stripped: dict[str, set[str]] = defaultdict(set)
        self._logins: dict[str, set[str]] = defaultdict(set)
        self._names: dict[str, set[str]] = defaultdict(set)
        for exercise in exercises:
            self._enter(exercise.id, exercise.name.split(), exercise.logins)

    def _enter(self, student: str, names: list[str], logins: Iterable[str]) -> None:
        self.students.add(student)
        for spelling in student, file_stem(student):
            self._spelt[spelling.casefold()].add(student)
        if (number := student.removeprefix("#")).isdecimal():  # as Brightspace exports it
            self._stripped[number.lstrip("0")].add(student)
        for login in (*logins, *[student] * ("@" in student)):
            for spelling in login, login.partition("@")[0]:
                self._logins[spelling.casefold()].add(student)
        for turn in range(len(names)):  # the family name may come first or last
            name = "".join(names[turn:] + names[:turn])
            self._names[_letters(name)].add(student)

    def called(self, typed: str) -> set[str]:
        """In any case, without its leading zeros, by a login, or as the start of an email."""
        typed = typed.strip().removeprefix("'")
        if typed in self.students:
            return {typed}
        if found := self._spelt.get(typed.casefold()) or self._logins.get(typed.casefold()):
            return found
        if number := re.fullmatch(r"(\d+)(?:\.0)?", typed):
            return self._stripped.get(number[1].lstrip("0"), set())
        return self.called(typed.partition("@")[0]) if "@" in typed else set()

    def named_in(self, file: PurePath) -> set[str]:
        """A platform's word for who handed it in counts for more than the file's own name."""
        owner, numbers, rest = label_of(file)
        claimed, letters = self._in_path(rest), _letters(owner)
        owners = (letters and self._names.get(letters)) or self.called(owner) or self._within(owner)
        return (owners & claimed) or owners or claimed or self._within(numbers)

    def _in_path(self, file: PurePath) -> set[str]:
        stem = re.sub(r" ?\(\d+\)$", "", file.stem)  # a browser's second download
        if found := self.called(re.sub(r"(?i)[-_ ]answers$", "", stem)):
            return found
        return {student for part in (*file.parent.parts, stem) for student in self._within(part)}

    def _within(self, name: str) -> set[str]:
        """An ID may itself be several words, so the longest one at each place counts."""
        words, found, reached = list(re.finditer(r"[^\W_]+", name[:255])), set(), 0
        for i, first in enumerate(words):
            for last in reversed(words[i:]):
                students = self._spelt.get(name[first.start() : last.end()].casefold())
                if students and last.end() > reached:
                    found |= students
                    reached = last.end()
        return found


def _letters(name: str) -> str:
    """Platforms drop the spaces, the punctuation and sometimes the accents."""
    return "".join(filter(str.isalnum, normalize("NFKD", name).casefold()))
