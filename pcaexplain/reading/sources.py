"""A user's argument into text: a file, `-` for standard input, or the rows themselves."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, Any, NamedTuple

from pcaexplain.errors import InputError
from pcaexplain.reading.cells import is_word

MAX_BYTES = 200_000_000  # 2,500 × 2,500 entries of 18 digits take 160 MB
PIECE = 1 << 16
_LONGEST_LINE = 20_000_000
_MOST_LINES_IN_CELL = 100


class Source(NamedTuple):
    """Bytes that can be read more than once."""

    name: str  # as a message starts with it
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    encoding: str | None
    is_typed: bool = False

    def head(self, size: int) -> bytes:
        with self.open() as file:
            return file.read(size)


def find_source(argument: str | PathLike[str], encoding: str | None = None) -> Source:
    if argument == "-":
        stream = getattr(sys.stdin, "buffer", sys.stdin) or io.BytesIO()
        return _spooled("Standard input", stream, encoding)
    if isinstance(argument, str) and not _names_file(argument):
        content = argument.encode(errors="replace")
        return Source("The input", len(content), lambda: io.BytesIO(content), "utf-8", True)
    path, name = Path(argument), f'The file "{argument}"'
    with _opened(path) as file:
        if not path.is_file():  # a pipe
            return _spooled(name, file, encoding)
    return Source(name, path.stat().st_size, lambda: _opened(path), encoding)


def whole_text(source: Source) -> str:
    if source.size > MAX_BYTES:
        raise InputError(
            f"{source.name} is larger than {MAX_BYTES // 10**6} MB. Use fewer variables."
        )
    text = "".join(pieces(source, PIECE))
    if not text.strip():
        raise InputError(f'{source.name} is empty. Give rows of numbers, such as "5 2; 2 2".')
    return text


def pieces(source: Source, size: int) -> Iterator[str]:
    """The text, in runs of whole lines of about `size` characters."""
    encoding = source.encoding or _decoded(source.head(PIECE))[1]
    # An ASCII start says nothing of the bytes to come, so there each piece is decoded by itself.
    is_open = not source.encoding and not encoding.startswith(("utf-16", "utf-32"))
    with source.open() as file, _as_text(source, file, "latin-1" if is_open else encoding) as text:
        is_first = True
        while piece := _whole_lines(source, text, size):
            if is_open and not piece.isascii():
                piece = _decoded(piece.encode("latin-1"))[0]
            if is_first:
                piece, is_first = _checked_start(source, piece), False
            yield piece


def _decoded(content: bytes) -> tuple[str, str]:
    from bs4 import UnicodeDammit

    found = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    return found.unicode_markup or "", found.original_encoding or "utf-8"


@contextmanager
def _as_text(source: Source, file: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    try:
        text = io.TextIOWrapper(file, encoding)
    except (LookupError, ValueError):
        raise InputError(f'There is no encoding "{encoding}". Try utf-8 or cp1252.') from None
    try:
        with text:
            yield text
    except UnicodeError:
        raise InputError(
            f"{source.name} is not in {encoding}. Name another encoding, or none."
        ) from None


def _whole_lines(source: Source, text: IO[str], size: int) -> str:
    piece = text.read(size)
    for _ in range(_MOST_LINES_IN_CELL):
        piece += (line := text.readline(_LONGEST_LINE))
        if len(line) == _LONGEST_LINE:
            raise InputError(f"{source.name} has a line of over 20 MB. Put each row on its own.")
        if not line or '"' not in piece or piece.count('"') % 2 == 0:
            break
    return piece


def _checked_start(source: Source, text: str) -> str:
    if len(re.findall("[\x00-\x08]", text[:4096])) > text.count("\n", 0, 4096) * 2 or (
        text.startswith("%PDF")
    ):
        raise InputError(f"{source.name} is not plain text. Save it as .xlsx, or as CSV in UTF-8.")
    return text.removeprefix("\ufeff")


def _names_file(argument: str) -> bool:
    """Whether there is such a file, or the user evidently thought so."""
    if not argument or len(argument) > 4096 or "\n" in argument:
        return False
    try:
        Path(argument).stat()
    except (OSError, ValueError):
        has_suffix = re.fullmatch(r"[^;]*\.(?![eE]\d)[A-Za-z]\w{1,7}", argument)
        is_path = re.fullmatch(r"(?![-+]?\.?\d)[\w~.:/\\-]+", argument) and is_word(argument)
        return bool(has_suffix or is_path)
    return True


def _opened(path: Path) -> IO[bytes]:
    try:
        if not path.is_dir():
            return path.open("rb")
    except FileNotFoundError:
        raise InputError(
            f'There is no file "{path}". Check its name and folder, '
            'or type the rows themselves, as in "5 2; 2 2".'
        ) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", "invalid name")
        raise InputError(
            f'Cannot open "{path}": {reason}. Check its name and permissions.'
        ) from None
    raise InputError(f'"{path}" is a folder. Name a file inside it.')


def _spooled(name: str, stream: IO[Any], encoding: str | None) -> Source:
    """A stream can be read only once, so it is copied to an anonymous file."""
    from tempfile import SpooledTemporaryFile
    from weakref import finalize

    spool = SpooledTemporaryFile(16 * PIECE)  # noqa: SIM115

    def reopen() -> IO[bytes]:
        return io.BufferedReader(_Cursor(spool))

    finalize(reopen, spool.close)
    try:
        while part := stream.read(16 * PIECE):
            if isinstance(part, str):
                part, encoding = part.encode(errors="replace"), "utf-8"
            spool.write(part)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Give a file.") from None
    return Source(name, spool.tell(), reopen, encoding)


class _Cursor(io.RawIOBase):
    """One reader's own place in a shared file."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.place = file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.file.seek(self.place)
        part = self.file.read(len(buffer))
        buffer[: len(part)] = part
        self.place += len(part)
        return len(part)
