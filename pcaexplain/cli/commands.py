"""The commands."""

import gc
from typing import Any

import click

import pcaexplain
from pcaexplain.cli.options import Command, output_options, problem_options
from pcaexplain.cli.output import Output


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(pcaexplain.__version__, message="pcaexplain %(version)s")
@click.pass_context
def commands(context: click.Context) -> None:
    """Principal component analysis worked step by step, with every line checked.

    \b
    Examples:
      pcaexplain bivariate --r 0.6
      pcaexplain matrix "1 -2 0; -2 5 0; 0 0 2"
      pcaexplain matrix "1 4; 4 100" --standardize -o notes.md
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def _load() -> None:
    """Import the engine, and spare the garbage collector from ever walking over it."""
    import pcaexplain.api  # noqa: F401

    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(100_000)
        gc.enable()


@commands.command(cls=Command)
@click.option(
    "--r", "r", metavar="R", help="The correlation, from -1 to 1.  [default: the letter r]"
)
@problem_options
@output_options
def bivariate(r: str | None, **options: Any) -> None:
    """Two standardised variables with correlation R.

    \b
    Examples:
      pcaexplain bivariate --r 0.6
      pcaexplain bivariate --r -1/2 --format latex
      pcaexplain bivariate
    """
    output = Output.taken_from(options)
    _load()
    output.write(pcaexplain.bivariate(r, **options))


@commands.command(cls=Command)
@click.argument("matrix")
@problem_options
@output_options
def matrix(matrix: str, **options: Any) -> None:
    """Any covariance or correlation matrix.

    MATRIX is the rows themselves, a file, or - for standard input. One triangle is enough, and
    a printout from R, NumPy or MATLAB can be pasted as it is.

    \b
    Examples:
      pcaexplain matrix "5 2; 2 2"
      pcaexplain matrix "1; 0.8 1; 0.3 0.2 1" --detail brief
      pcaexplain matrix "5 2; 2 2" --mean "10 20" --project "13 21"
      pcaexplain matrix "1 4; 4 100" --standardize -o notes.tex
    """
    output = Output.taken_from(options, inputs=[matrix])
    _load()
    output.write(pcaexplain.matrix(matrix, **options))
