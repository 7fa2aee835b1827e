"""Whose answer stream is open. Gradio tells only a generator that its visitor has left, and only between items."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

GRACE_SECONDS = 4  # to open the stream after asking, or to open it again


class Listeners:
    """A stream is known by its session or, for a plain HTTP call, by its event."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()

    @contextmanager
    def listening(self, stream: str) -> Iterator[None]:
        self._open[stream] += 1
        try:
            yield
        finally:
            self._open[stream] -= 1
            if not self._open[stream]:
                del self._open[stream]

    def watch(self, stream: str | None) -> Callable[[], bool]:
        """A check, to be made often, of whether nobody has been listening for a while."""
        heard = time.monotonic()

        def has_left() -> bool:
            nonlocal heard
            if stream is None or stream in self._open:
                heard = time.monotonic()
            return time.monotonic() - heard > GRACE_SECONDS

        return has_left


LISTENERS = Listeners()
