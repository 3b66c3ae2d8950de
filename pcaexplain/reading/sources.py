"""A user's argument into text: a file, `-` for standard input, or the rows themselves."""

import re
import sys
from os import PathLike
from pathlib import Path

from pcaexplain.errors import InputError
from pcaexplain.reading.cells import is_word

MAX_BYTES = 200_000_000  # 2,500 × 2,500 entries of 18 digits take 160 MB


def read_text(source: str | PathLike[str], encoding: str | None = None) -> str:
    if source == "-":
        name, content = "Standard input", _read_standard_input()
    elif isinstance(source, str) and not _names_file(source):
        name, content = "The input", source
    else:
        name, content = f'The file "{source}"', _read_file(Path(source))
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is larger than {MAX_BYTES // 10**6} MB. Use fewer variables.")
    text = content if isinstance(content, str) else _decode(content, encoding, name)
    if re.search("[\x00-\x08]", text[:4096]) or text.startswith("%PDF"):
        raise InputError(f"{name} is not plain text. Save it as CSV or text, in UTF-8.")
    if not text or text.isspace():
        raise InputError(f'{name} is empty. Give rows of numbers, such as "5 2; 2 2".')
    return text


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


def _read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f'"{path}" is a folder. Name a file inside it.')
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(
            f'There is no file "{path}". Check its name and folder, '
            'or type the rows themselves, as in "5 2; 2 2".'
        ) from None
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", "invalid name")
        raise InputError(
            f'Cannot open "{path}": {reason}. Check its name and permissions.'
        ) from None


def _read_standard_input() -> bytes | str:
    if sys.stdin is None:
        return ""
    content: bytes | str = getattr(sys.stdin, "buffer", sys.stdin).read(MAX_BYTES + 1)
    return content


def _decode(content: bytes, encoding: str | None, name: str) -> str:
    if encoding is None:
        from bs4 import UnicodeDammit

        return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return content.decode(encoding)
    except LookupError:
        raise InputError(f'There is no encoding "{encoding}". Try utf-8 or cp1252.') from None
    except UnicodeError:
        raise InputError(f"{name} is not in {encoding}. Name another encoding, or none.") from None
