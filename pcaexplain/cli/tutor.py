"""--interactive: one stage at a time, with a hint and another try."""

import sys

import click

from pcaexplain.checking import check, prompts
from pcaexplain.document.parts import say
from pcaexplain.errors import InputError
from pcaexplain.pca.problem import Problem
from pcaexplain.render.prose import as_text, runs

TRIES = 3
SETTLED = ("correct", "rounding", "convention", "follow-through")


def ask_for_answers(problem: Problem, lines: list[str]) -> list[str]:
    """Adds to the lines that were given already. It talks on standard error."""
    _tell(as_text(runs(say("blank.interactive"))))
    given = {answer.name for answer in check(problem, lines).answers} if any(lines) else set()
    try:
        for name, asks, _ in prompts(problem):
            if name not in given:
                _tell(f"\n{asks}")
                _ask(problem, name, lines)
    except EOFError:
        _tell("")
    return lines


def _ask(problem: Problem, name: str, lines: list[str]) -> None:
    earlier = len(lines)
    for left in reversed(range(TRIES)):
        click.echo(f"{name} = ", nl=False, err=True)
        if not (typed := sys.stdin.readline()) or typed.strip().lower() in ("q", "quit"):
            raise EOFError
        try:
            report = check(problem, [*lines[:earlier], f"{name} = {typed.strip()}"])
        except InputError:  # a blank, with nothing before it
            return
        marked = [
            answer for answer in report.answers if answer.line == _line_after(lines[:earlier])
        ]
        if not marked:
            return
        lines[earlier:] = [f"{name} = {typed.strip()}"]
        _tell(" ".join(answer.message.removeprefix(f"Line {answer.line}: ") for answer in marked))
        if all(answer.verdict in SETTLED for answer in marked):
            return
        _tell(as_text(runs(say("blank.again" if left else "blank.move_on"))))


def _line_after(lines: list[str]) -> int:
    return len("\n".join([*lines, "next"]).splitlines())


def _tell(text: str) -> None:
    click.echo(text, err=True)
