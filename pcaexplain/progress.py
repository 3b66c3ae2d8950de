"""How far a long job has got. The engine reports it, and a front may listen."""

from collections.abc import Callable
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]
listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, done: float | None = None) -> None:
    """`done` runs from 0 to 1, or is None when there is no telling."""
    if hear := listener.get():
        hear(task, done)
