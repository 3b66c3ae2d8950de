"""Processes that do the work: a thread can neither be stopped nor draw beside another."""

import gc
from collections.abc import Callable
from multiprocessing import get_context
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool
from threadpoolctl import threadpool_limits

from pcaexplain.errors import InputError
from pcaexplain.web import jobs, limits
from pcaexplain.web.asking import Request

T = TypeVar("T")


class Workers:
    def __init__(self, count: int = limits.WORKERS, seconds: float = limits.SECONDS) -> None:
        self.seconds = seconds
        context: Any = get_context("spawn")  # forking a process that has threads is unsafe
        self.pool = ProcessPool(count, initializer=_warm_up, context=context)
        self.pool.schedule(int).result()

    def do(self, job: Callable[..., T], *arguments: object) -> T:
        try:
            done: T = self.pool.schedule(job, list(arguments), timeout=self.seconds).result()
        except (TimeoutError, MemoryError, ProcessExpired):
            raise InputError(
                f"This problem needs more than the {self.seconds:g} seconds or the memory that "
                "this page allows. Make it smaller, or use the command line, which has no limit."
            ) from None
        return done

    def close(self) -> None:
        self.pool.stop()  # type: ignore[no-untyped-call]
        self.pool.join()


def _warm_up() -> None:
    """So that no student waits for SymPy or matplotlib to load."""
    threadpool_limits(1)
    example = Request("matrix", {"matrix": "5 2; 2 2"})
    jobs.walkthrough(example, None)
    gc.freeze()
