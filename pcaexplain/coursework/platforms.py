"""What learning platforms add to the work that they hand over."""

import re
from pathlib import PurePath
from typing import NamedTuple

# Each puts who handed a file in before its name, among numbers that could pass for IDs.
WRAPPERS = (
    r"([^/]+)_(\d+)_assignsubmission_[a-z]+_?/?",  # Moodle
    r"[^/]*?_([^/_]+)()_attempt_\d{4}(?:-\d\d){5}_?",  # Blackboard
    r"([^\W\d_]+)_(?:LATE_|late_)?(\d+_\d+)_",  # Canvas
)
# Blackboard writes one for each attempt, around whatever the student typed into its box.
RECEIPT = re.compile(r"(?s)Name: .*?\nSubmission Field:\n(.*?)\nComments:\n")
NOTHING_TYPED = "There is no student submission text data"


class Label(NamedTuple):
    """The parts of a file's path."""

    owner: str  # what the platform calls the student
    numbers: str  # the platform's own, which some classes use as IDs
    rest: PurePath


def label_of(file: PurePath) -> Label:
    path = file.as_posix()
    for wrapper in WRAPPERS:
        if found := re.search(rf"(?<![^/]){wrapper}", path):
            return Label(found[1], found[2], PurePath(path[: found.start()] + path[found.end() :]))
    return Label("", "", file)


def typed_in(file: PurePath, text: str) -> str | None:
    """The student's own text, or None if the platform wrote the file and it holds none."""
    if receipt := RECEIPT.match(text):
        return None if NOTHING_TYPED in receipt[1] else _without_markup(receipt[1])
    if file.suffix.lower() in (".html", ".htm"):
        return _without_markup(text) or None
    return text


def _without_markup(html: str) -> str:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for hidden in page.find_all(("head", "script", "style")):
        hidden.extract()
    for block in page.find_all(("p", "br", "div", "li", "tr", "h1")):
        block.insert_after("\n")
    for cell in page.find_all("td"):
        cell.append(" ")
    for power in page.find_all("sup"):
        power.insert_before("^")
    return page.get_text().strip()
