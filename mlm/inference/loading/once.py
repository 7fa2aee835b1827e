"""Slow work that many callers need and one thread does."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from mlm.inference.scheduling.caller import Progress, current_caller

T = TypeVar("T")
Report = Callable[[Progress], None]


class Once(Generic[T]):
    """Runs `work` on first need and keeps its result. After a failure, the next need runs it again."""

    def __init__(self, work: Callable[[Report], T]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._future: Future[T] | None = None
        self._progress = Progress("Starting")

    def peek(self) -> T | None:
        """The result, if it is there."""
        future = self._future
        return future.result() if future and future.done() and not future.exception() else None

    def get(self) -> T:
        with self._lock:
            if self._future is None or (self._future.done() and self._future.exception()):
                self._future = Future()
                # A thread of its own outlives a caller who leaves, and takes its OpenMP workers with it
                # when it ends. Idle ones would slow the scheduler's.
                threading.Thread(target=self._run, args=(self._future,), daemon=True).start()
            future = self._future
        if not future.done():
            current_caller().wait(lambda timeout: bool(wait([future], timeout).done), lambda: self._progress)
        return future.result()

    def _run(self, future: Future[T]) -> None:
        try:
            future.set_result(self._work(self._report))
        except Exception as error:
            future.set_exception(error)

    def _report(self, progress: Progress) -> None:
        self._progress = progress
