"""The walk over a document that the writers of pages share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count

from pcaexplain.document.figures import Figure
from pcaexplain.document.parts import (
    Code,
    Display,
    Document,
    Marks,
    Paragraph,
    Passage,
    Step,
    Table,
)
from pcaexplain.render import templates
from pcaexplain.render.formats import Link
from pcaexplain.render.prose import Run, runs


class PageWriter(ABC):
    def __init__(self, link: Link | None = None) -> None:
        self.link = link
        self.figure_numbers = count(1)

    def page(self, document: Document, skeleton: str) -> str:
        return templates.page(
            skeleton,
            title=self.title(runs(document.title)),
            body="\n\n".join(self.body(document)),
            closing=self.closing(document.closing),
        )

    def body(self, document: Document) -> Iterator[str]:
        yield from self.blocks(document.opening)
        for number, section in zip(document.numbers, document.sections, strict=True):
            yield self.heading(number, runs(section.title), section.level)
            yield from self.blocks(section.steps)

    def blocks(self, steps: list[Step]) -> Iterator[str]:
        for block in (block for step in steps for block in step.blocks):
            match block:
                case Paragraph():
                    yield self.paragraph(block)
                case Display():
                    yield self.display(block)
                case Table():
                    yield self.table(block)
                case Marks():
                    yield self.marks(block)
                case Code():
                    yield self.code(block)
                case Passage():
                    yield self.passage(block)
                case Figure():
                    if block.pointer and self.link:
                        yield self.paragraph(block.pointer)
                    yield from self.figure(block)

    def closing(self, paragraph: Paragraph) -> str:
        return self.paragraph(paragraph)

    @abstractmethod
    def title(self, line: list[Run]) -> str: ...

    @abstractmethod
    def heading(self, number: str, line: list[Run], level: int) -> str: ...

    @abstractmethod
    def paragraph(self, paragraph: Paragraph) -> str: ...

    @abstractmethod
    def display(self, display: Display) -> str: ...

    @abstractmethod
    def table(self, table: Table) -> str: ...

    @abstractmethod
    def marks(self, block: Marks) -> str: ...

    @abstractmethod
    def code(self, code: Code) -> str: ...

    def passage(self, passage: Passage) -> str:
        return passage.markdown.strip()

    @abstractmethod
    def figure(self, figure: Figure) -> Iterator[str]:
        """Its blocks, of which there are none if it cannot be shown."""
