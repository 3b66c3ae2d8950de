"""A finished document, as users hold it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from pcaexplain.document.parts import Document
from pcaexplain.render.formats import render
from pcaexplain.render.saving import format_for, write_files


class Page:
    """A verified document, which can be written in any format."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def render(
        self,
        format: str = "text",
        *,
        layout: str = "article",
        colour: bool = False,
        width: int = 88,
    ) -> str:
        """`layout` is for LaTeX; `colour` and `width` are for text."""
        payload = self._payload() if format == "json" else None
        return render(
            self.document, format, layout=layout, colour=colour, width=width, payload=payload
        )

    def save(
        self, path: str | PathLike[str], format: str | None = None, *, layout: str = "article"
    ) -> None:
        """Write to a file, in the format that its suffix names."""
        path = Path(path)
        write_files({path: self.render(format or format_for(path), layout=layout).encode()})

    def _payload(self) -> Mapping[str, object]:
        return {}

    def __repr__(self) -> str:
        return self.render()

    def _repr_markdown_(self) -> str:
        return self.render("markdown")
