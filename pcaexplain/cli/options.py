"""The options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])
FORMATS = ("text", "markdown", "latex", "html", "pdf", "docx", "json")


class Command(click.Command):
    """Takes "-1 2; 2 5" for rows, where click would take it for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        rows = re.compile(r"-([^-A-Za-z]|[^-ao].*[\s;,(])", re.DOTALL)
        shielded = [f" {arg}" if rows.match(arg) else arg for arg in args]
        rest = super().parse_args(ctx, shielded)
        for name, value in ctx.params.items():
            if isinstance(value, str) and value in shielded and value not in args:
                ctx.params[name] = value[1:]
        return rest


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


problem_options = together(
    click.option(
        "--standardize/--no-standardize",
        "--standardise/--no-standardise",
        default=None,
        help="Analyse the correlation matrix.",
    ),
    click.option(
        "--divisor", type=choice("n-1", "n"), help="Divisor of variances.  [default: n-1]"
    ),
    click.option("--sd", metavar='"A B"', help="Standard deviations for a correlation matrix."),
    click.option("--mean", metavar='"A B"', help="Means that go with a matrix."),
    click.option("--columns", metavar="A,B", help="Variables to use, by name or number."),
    click.option(
        "--keep", type=int, metavar="K", help="Components to keep.  [default: enough for 80%]"
    ),
    click.option("--project", metavar='"X1 X2"', help="Score a new point, and rebuild it."),
    click.option(
        "--like",
        type=choice("prcomp", "princomp", "sklearn", "matlab", "factominer"),
        help="That program's divisor, scaling, sign and names, with its code.",
    ),
    click.option(
        "--assume", multiple=True, metavar='"0 < rho < 1"', help="Restrict parameters; repeatable."
    ),
    click.option(
        "--at",
        multiple=True,
        metavar="rho=0.3",
        help="End with the figures at this value; repeatable.",
    ),
    click.option("--variables-in-rows", is_flag=True, help="The data is transposed."),
    click.option(
        "--missing", metavar="CODES", help="Numbers, such as -999, that mean a missing value."
    ),
    click.option(
        "--transform", type=choice("log", "log10"), help="Take logarithms of the data first."
    ),
    click.option("--sheet", metavar="NAME", help="Of a workbook, by name or number."),
    click.option("--encoding", metavar="NAME", help="Of the file, if not UTF-8, UTF-16 or cp1252."),
)

writing_options = together(
    click.option(
        "--layout",
        type=choice("article", "fragment", "slides"),
        default="article",
        show_default=True,
        help="For LaTeX.",
    ),
    click.option("--detail", type=choice("brief", "standard", "full"), help="[default: standard]"),
    click.option(
        "--digits", type=int, metavar="N", help="Decimal places of rounded figures.  [default: 4]"
    ),
    click.option("--templates", metavar="DIR", help="Your own wording and page skeletons."),
)

output_options = together(
    click.option(
        "--format",
        type=choice(*FORMATS),
        help="[default: text, or what the suffix of -o names]",
    ),
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path, readable=False, allow_dash=True),
        metavar="FILE",
        help="Write to this file.",
    ),
    writing_options,
)

course_option = click.option(
    "--course", metavar="FILE", help="Use this course file's notation and conventions."
)
