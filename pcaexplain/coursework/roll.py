"""Whose work this is, from an ID as it was typed or from the name of a file."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath

from pcaexplain.coursework.key import file_stem


class Roll:
    """The IDs of a class. Each look-up gives every student who fits, so none is guessed."""

    def __init__(self, students: Iterable[str]) -> None:
        self.students = set(students)
        self._spelt: dict[str, set[str]] = defaultdict(set)
        self._stripped: dict[str, set[str]] = defaultdict(set)
        for student in self.students:
            for spelling in student, file_stem(student):
                self._spelt[spelling.casefold()].add(student)
            if student.isdecimal():
                self._stripped[student.lstrip("0")].add(student)

    def called(self, typed: str) -> set[str]:
        """In any case, without its leading zeros, or as the start of an email address."""
        typed = typed.strip().removeprefix("'")
        if typed in self.students:
            return {typed}
        if found := self._spelt.get(typed.casefold()):
            return found
        if number := re.fullmatch(r"(\d+)(?:\.0)?", typed):
            return self._stripped.get(number[1].lstrip("0"), set())
        return self.called(typed.partition("@")[0]) if "@" in typed else set()

    def named_in(self, file: PurePath) -> set[str]:
        stem = re.sub(r" ?\(\d+\)$", "", file.stem)  # a browser's second download
        if found := self.called(re.sub(r"(?i)[-_ ]answers$", "", stem)):
            return found
        return {student for part in (*file.parent.parts, stem) for student in self._within(part)}

    def _within(self, name: str) -> set[str]:
        """An ID may itself be several words, so the longest one at each place counts."""
        words, found, reached = list(re.finditer(r"[^\W_]+", name)), set(), 0
        for i, first in enumerate(words):
            for last in reversed(words[i:]):
                students = self._spelt.get(name[first.start() : last.end()].casefold())
                if students and last.end() > reached:
                    found |= students
                    reached = last.end()
        return found
