"""The command line: a thin front on the public functions."""

import gc
import io
import os
import sys
from collections.abc import Sequence


def main() -> None:
    gc.disable()  # collecting while SymPy loads costs a fifth of a whole run
    # OpenBLAS's idle threads would spin for the first 0.1 s, and slow the one that is working.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a cp1252 pipe has no λ
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run(sys.argv[1:])
    sys.stderr.flush()
    os._exit(status)  # the output is flushed, and taking SymPy apart would only cost time


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit status. No failure shows a traceback."""
    import click

    from pcaexplain.cli.commands import commands
    from pcaexplain.errors import InputError, VerificationError

    try:
        return int(commands.main(list(arguments), "pcaexplain", standalone_mode=False) or 0)
    except InputError as error:
        return _fail(2, str(error))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "pcaexplain"
        return _fail(2, f"{error.format_message()} See `{command} --help`.")
    except MemoryError:
        return _fail(2, "This machine has too little memory for that input. Use fewer variables.")
    except (click.Abort, KeyboardInterrupt):
        return 130
    except VerificationError as error:
        return _fail(3, f"A line failed verification, so nothing was printed. {_BUG} {error}")
    except Exception as error:
        return _fail(3, f"{_BUG} {type(error).__name__}: {error}")


_BUG = "This is a bug in pcaexplain; please report it with your command."


def _fail(status: int, message: str) -> int:
    shown = "".join(c if c.isprintable() else " " for c in message)
    print(f"Error: {shown}", file=sys.stderr)
    return status
