"""The command that sets exercises."""

import sys
from pathlib import Path
from typing import Any

import click

import pcaexplain
from pcaexplain.cli.options import FORMATS, choice, course_option, writing_options
from pcaexplain.cli.output import echo
from pcaexplain.cli.waiting import working
from pcaexplain.errors import InputError


@click.command()
@click.option(
    "--kind",
    type=choice("bivariate", "matrix2", "matrix3", "tied", "scaling", "data"),
    help="[default: matrix2]",
)
@click.option("--level", type=choice("easy", "standard", "hard"), help="[default: standard]")
@click.option("--count", type=int, metavar="N", help="How many problems.  [default: 1]")
@click.option("--students", metavar="ROSTER", help="A class list, with a column of IDs.")
@click.option("--seed", type=int, help="Another seed gives other problems.  [default: 0]")
@click.option("--divisor", type=choice("n-1", "n"), help="For data.  [default: n-1]")
@click.option("--solutions", is_flag=True, help="In one document, follow each with its solution.")
@click.option("--format", type=choice(*FORMATS, "moodle"), help="[default: text; in DIR, markdown]")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR|FILE",
    help="A folder for sheets, solutions and the key; or one file, if it has a suffix.",
)
@writing_options
@course_option
def exercises(
    output: Path | None, format: str | None, layout: str, solutions: bool, **options: Any
) -> None:
    """A different problem for each student, with verified solutions.

    \b
    Examples:
      pcaexplain exercises --kind matrix3 --count 3 --solutions
      pcaexplain exercises --kind data --students roster.csv --seed 7 -o week3
      pcaexplain exercises --count 50 --format moodle -o bank.xml
    """
    with working():
        if output and _is_folder(output, format):
            text: str | bytes = _hand_out(output, format or "markdown", layout, options)
        elif output:
            pcaexplain.exercises(**options).save(output, format, solutions=solutions, layout=layout)
            text = ""
        elif format in ("pdf", "docx") and sys.stdout.isatty():
            raise InputError(f"A terminal cannot show {format}. Name a file or a folder with -o.")
        else:
            made = pcaexplain.exercises(**options)
            text = made.render(format or "text", solutions=solutions, layout=layout)
    echo(text)


def _is_folder(path: Path, format: str | None) -> bool:
    from pcaexplain.render.saving import SUFFIXES, is_stream

    names_format = bool(path.suffix) and path.suffix.lower() in (*SUFFIXES, ".xml")
    return path.is_dir() or not (names_format or is_stream(path) or format == "moodle")


def _hand_out(folder: Path, format: str, layout: str, options: dict[str, Any]) -> str:
    key = folder / "key.json"
    made = pcaexplain.exercises(key=key if key.exists() else None, **options)
    written = made.hand_out(folder, format, layout=layout)
    return (
        f"Problems in the key: {len(made.key.exercises):,}. Files written in {folder}: "
        f"{len(written):,}.\n"
        "Hand out what is in sheets, and keep solutions and key.json to yourself.\n"
    )
