"""Whose answer stream is open. Gradio tells only a generator that its visitor has left, and only between items."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

OPENING_SECONDS = 60  # to open the stream after asking: that is a second request, which a person may type
GRACE_SECONDS = 4  # to open it again


@dataclass
class _Stream:
    listeners: int = 0
    closed: float = -math.inf


class Listeners:
    """A stream is known by its session or, for a plain HTTP call, by its event."""

    def __init__(self) -> None:
        self._streams: WeakValueDictionary[str, _Stream] = WeakValueDictionary()

    @contextmanager
    def listening(self, name: str) -> Iterator[None]:
        stream = self._streams.setdefault(name, _Stream())
        stream.listeners += 1
        try:
            yield
        finally:
            stream.closed = time.monotonic()
            stream.listeners -= 1

    def watch(self, name: str | None) -> Callable[[], bool]:
        """A check of whether a request that is made now has lost its listener, or will never have one."""
        if name is None:
            return lambda: False
        stream, asked = self._streams.setdefault(name, _Stream()), time.monotonic()

        def has_left() -> bool:
            given_up = stream.closed + GRACE_SECONDS if stream.closed > asked else asked + OPENING_SECONDS
            return not stream.listeners and time.monotonic() > given_up

        return has_left


LISTENERS = Listeners()
