"""Where a command's document goes."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from pcaexplain.errors import InputError

if TYPE_CHECKING:
    from pcaexplain.page import Page

WIDEST, NARROWEST = 100, 50  # columns of text on a terminal


class Output(NamedTuple):
    format: str | None
    path: Path | None
    layout: str

    @classmethod
    def taken_from(cls, options: dict[str, Any], inputs: Iterable[str] = ()) -> Output:
        """Takes its own options out of `options`."""
        path = options.pop("output")
        path = None if path == Path("-") else path
        for source in inputs:
            refuse_to_overwrite(source, path)
        return cls(options.pop("format"), path, options.pop("layout"))

    def write(self, page: Page) -> None:
        if self.path:
            page.save(self.path, self.format, layout=self.layout)
        elif sys.stdout.isatty():
            width = max(min(shutil.get_terminal_size().columns, WIDEST), NARROWEST)
            colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
            _print(
                page.render(self.format or "text", layout=self.layout, colour=colour, width=width)
            )
        else:
            _print(page.render(self.format or "text", layout=self.layout))


def _print(text: str) -> None:
    try:
        click.echo(text, nl=False)
    except BrokenPipeError:  # a reader such as `head` has had enough, which is no failure
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise InputError(f"Cannot write the output: {error.strerror}. Send it elsewhere.") from None


def refuse_to_overwrite(source: str, target: Path | None) -> None:
    with suppress(OSError):
        if target and target.is_file() and target.samefile(source):
            raise InputError(f'Writing to "{target}" would overwrite the input. Name another file.')
