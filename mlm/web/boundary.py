"""Where a visitor's request becomes work: a thread to wait in, and failures made safe to show and to log."""

import asyncio
import contextvars
import logging
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from gradio.context import LocalContext

from mlm.errors import BusyError, LabError
from mlm.inference.caller import Caller, Progress, calling_as

MAX_REQUESTS = 300  # a class of 100, each with a fold or two open

T = TypeVar("T")
_log = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(MAX_REQUESTS, thread_name_prefix="mlm-request")
_places = threading.BoundedSemaphore(MAX_REQUESTS)


class Request(Generic[T]):
    """Starts `work` at once. `answer` raises nothing but `LabError`. Closing it abandons the work."""

    def __init__(self, work: Callable[[], T]) -> None:
        if not _places.acquire(blocking=False):
            raise BusyError
        self.progress: Progress | None = None
        self._closed = False
        self._still_connected = _connection_check()
        # The copied context is how ZeroGPU finds the visitor's quota.
        running = _threads.submit(contextvars.copy_context().run, self._run, work)
        running.add_done_callback(lambda _: _places.release())
        self.answer = asyncio.wrap_future(running)

    def close(self) -> None:
        self._closed = True
        self.answer.cancel()

    def _run(self, work: Callable[[], T]) -> T:
        caller = Caller(served=True, on_progress=self._note, has_left=self._has_left)
        try:
            with calling_as(caller):
                return work()
        except LabError:
            raise
        except Exception as error:
            # An exception's own message may quote the visitor, so only its type and place are logged.
            kind = type(error).__name__
            _log.error("A request failed with %s:\n%s", kind, "".join(traceback.format_tb(error.__traceback__)))
            raise LabError(f"The lab hit a fault of its own ({kind}). Your text is not to blame.") from None

    def _note(self, progress: Progress) -> None:
        self.progress = progress

    def _has_left(self) -> bool:
        # The main thread ends at Ctrl-C, and Python then waits for these threads.
        return self._closed or not self._still_connected() or not threading.main_thread().is_alive()


def _connection_check() -> Callable[[], bool]:
    """Gradio tells only generators that a visitor has left, so watch its record of the event."""
    blocks, event_id = LocalContext.blocks.get(None), LocalContext.event_id.get(None)
    event = blocks._queue.event_ids_to_events.get(event_id) if blocks and event_id else None
    return lambda: event is None or event.alive
