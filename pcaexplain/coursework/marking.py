"""Marking a class."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Unpack, cast, get_args

from pcaexplain.coursework.crowd import for_each
from pcaexplain.coursework.gradebook import attention_csv, marks_csv
from pcaexplain.coursework.key import Key, file_stem, key_file, read_key
from pcaexplain.coursework.roll import Roll
from pcaexplain.coursework.scheme import Scheme, scheme_for
from pcaexplain.coursework.scripts import Feedback, Script, marked
from pcaexplain.coursework.submissions import Notice, Submission, Trouble, collect, worded
from pcaexplain.coursework.summary import summary
from pcaexplain.errors import InputError
from pcaexplain.formats import suffix_for
from pcaexplain.page import Page
from pcaexplain.render.prose import printable
from pcaexplain.render.saving import write_with_folders
from pcaexplain.settings import Settings, Writing, settle

MOST_LISTED = 8  # of each kind of notice, in the overview


class Marking:
    """The marks of a class. `scripts` are by ID, in the order of the key."""

    def __init__(
        self, scripts: list[Script], strays: list[Notice], scheme: Scheme, inputs: list[Path]
    ) -> None:
        self.scripts = {script.exercise.id: script for script in scripts}
        notices = [*strays, *(notice for script in scripts for notice in script.notices)]
        self.attention = sorted(notices, key=lambda notice: get_args(Trouble).index(notice.kind))
        self._scheme, self._inputs = scheme, inputs

    @property
    def totals(self) -> dict[str, float | None]:
        return {student: script.total for student, script in self.scripts.items()}

    def save(
        self,
        folder: str | PathLike[str],
        format: str = "markdown",
        *,
        solution: bool = False,
        **writing: Unpack[Writing],
    ) -> None:
        """Write the marks, the notices, the summary and the feedback: all of them, or none."""
        folder, (_, style) = Path(folder), settle(cast(Settings, writing))
        suffix = suffix_for(format)
        scripts = list(self.scripts.values())
        parts = [part for part, weight in self._scheme.weights.items() if weight]
        pages = [(s, folder / "feedback" / (file_stem(s.exercise.id) + suffix)) for s in scripts]
        overview = Page(summary(scripts, parts, self.attention, style.house))
        files = {
            folder / "marks.csv": marks_csv(scripts, parts),
            folder / "attention.csv": attention_csv(self.attention),
            **overview.files(folder / f"summary{suffix}", format),
        }
        self._spare_inputs([*files, *(path for _, path in pages)])
        feedback = partial(Feedback.files, Feedback(self._scheme, format, style, solution))
        for written in for_each(feedback, pages, "Writing the feedback"):
            files |= written
        write_with_folders(files)

    def _spare_inputs(self, targets: Iterable[Path]) -> None:
        for target in targets:
            if any(map(target.resolve().is_relative_to, self._inputs)):
                raise InputError(
                    f'"{target}" would replace an input, or lie among the submissions. '
                    "Name another folder."
                )

    def __repr__(self) -> str:
        done = sum(total is not None for total in self.totals.values())
        lines = [worded("counted", marked=done, students=len(self.scripts))]
        for kind in get_args(Trouble):
            who = list({n.student or n.source: 0 for n in self.attention if n.kind == kind})
            listed = ", ".join(who[:MOST_LISTED] + ["…"] * (len(who) > MOST_LISTED))
            lines += [f"  {worded(kind)} ({len(who)}): {printable(listed)}"] * bool(who)
        return "\n".join(lines)


def mark(
    key: Key | str | PathLike[str],
    submissions: str | PathLike[str],
    *,
    weights: str | Mapping[str, float] | None = None,
    follow_through: float = 1.0,
    convention: float = 0.5,
) -> Marking:
    """Mark a folder of answer files, or a form's CSV or workbook, against a key.

    `follow_through` and `convention` are the shares of a part's weight that those verdicts earn.
    """
    inputs = [Path(submissions).resolve()]
    if not isinstance(key, Key):
        inputs.append(key_file(Path(key)).resolve())
        key = read_key(Path(key))
    parts = list(dict.fromkeys(part for exercise in key.exercises for part in exercise.asks))
    scheme = scheme_for(parts, weights, follow_through, convention)
    roll = Roll(key.exercises)
    found, notices = collect(Path(submissions), roll, [p for p in parts if scheme.weights[p]])
    scripts = for_each(partial(marked, scheme), _scripts(key, scheme, found, notices), "Marking")
    return Marking(scripts, [notice for notice in notices if not notice.student], scheme, inputs)


def _scripts(
    key: Key, scheme: Scheme, found: Mapping[str, Submission], notices: list[Notice]
) -> list[Script]:
    about = defaultdict(list)
    for notice in notices:
        about[notice.student].append(notice)
    for student in {exercise.id for exercise in key.exercises} - found.keys() - about.keys():
        about[student] = [Notice("missing", student, "", worded("nothing"))]
    return [
        Script(e, found.get(e.id), {}, sum(scheme.weights[part] for part in e.asks), about[e.id])
        for e in key.exercises
    ]
