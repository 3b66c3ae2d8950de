"""Putting a course's house style in force while a document is written."""

from collections.abc import Iterator
from contextlib import contextmanager

from pcaexplain.document.parts import Document


@contextmanager
def house_style(document: Document) -> Iterator[None]:
    yield
