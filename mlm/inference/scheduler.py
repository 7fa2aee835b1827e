"""One thread that runs every forward pass, for the page, the API and the command line alike.

Short requests go first, oldest first. Long ones take turns, a batch at a time, and between any two
layers of such a batch the thread serves a batch of short requests.
"""

import atexit
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache

from mlm.errors import BusyError
from mlm.inference.batching import choose_batch
from mlm.inference.caller import Progress, current_caller
from mlm.inference.memory import release_freed_memory
from mlm.inference.passes import Output, Pass

SHORT_REQUEST_TOKENS = 128
SHORT_BACKLOG_TOKENS = 8_000
LONG_BACKLOG_TOKENS = 60_000
CACHE_SIZE = 200_000  # in numbers kept: about 1,500 answers to ordinary sentences
_IDLE_SECONDS = 1

T = TypeVar("T")


class Runnable(Protocol):
    def run(self, passes: Sequence[Pass], between_layers: Callable[[], None] = ...) -> list[Output]: ...


class PassFailedError(Exception):
    """A pass failed even when it ran alone. The message is the type of the failure."""


@dataclass(eq=False)
class _Slice:
    """A short piece of work that is no pass, such as a training step."""

    work: Callable[[], object]
    result: Future[Any] = field(default_factory=Future)

    def run(self) -> None:
        try:
            self.result.set_result(self.work())
        except Exception as error:
            self.result.set_exception(error)


_Key = tuple[Runnable, Pass]


@dataclass(eq=False)
class _Task:
    """One pass, shared by every request that needs it."""

    key: _Key
    started: bool = False
    outcome: Output | str | None = None
    tickets: set["_Ticket"] = field(default_factory=set)


@dataclass(eq=False)
class _Ticket:
    """One request's place in a lane."""

    tasks: list[_Task]
    added_tokens: int
    done: threading.Event = field(default_factory=threading.Event)

    def progress(self) -> Progress:
        finished = sum(task.outcome is not None for task in self.tasks)
        if len(self.tasks) > 1 and finished:
            return Progress(f"Reading: pass {finished} of {len(self.tasks)}", finished / len(self.tasks))
        return Progress("Reading" if any(task.started for task in self.tasks) else "Waiting for a turn")


class Scheduler:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._short: deque[_Ticket] = deque()
        self._long: deque[_Ticket] = deque()
        self._slices: deque[_Slice] = deque()
        self._tasks: dict[_Key, _Task] = {}
        self._cache: LRUCache[_Key, tuple[Output, int]] = LRUCache(CACHE_SIZE, lambda entry: entry[1])
        self._thread: threading.Thread | None = None
        self._closed = False

    def run(self, network: Runnable, passes: Sequence[Pass]) -> list[Output]:
        """Block until every pass has an output."""
        caller = current_caller()
        with self._changed:
            outputs = self.cached(network, passes)
            missing = [one for one in dict.fromkeys(passes) if one not in outputs]
            if not missing:
                return [outputs[one] for one in passes]
            lane, ticket = self._admit(network, missing, may_refuse=caller.served and not caller.admitted)
        caller.admitted = True
        try:
            caller.wait(ticket.done.wait, ticket.progress)
        finally:
            self._withdraw(lane, ticket)
        for one, task in zip(missing, ticket.tasks, strict=True):
            if not isinstance(task.outcome, Output):
                raise PassFailedError(task.outcome)
            outputs[one] = task.outcome
        return [outputs[one] for one in passes]

    def run_slice(self, work: Callable[..., T], *arguments: object) -> T:
        """Do a short piece of other work on the scheduler's thread, taking turns with the long jobs."""
        piece = _Slice(partial(work, *arguments))
        with self._changed:
            self._slices.append(piece)
            self._wake()
        result: T = piece.result.result()
        return result

    def cached(self, network: Runnable, passes: Sequence[Pass]) -> dict[Pass, Output]:
        with self._changed:
            return {one: entry[0] for one in passes if (entry := self._cache.get((network, one)))}

    def remember(self, network: Runnable, one: Pass, output: Output) -> None:
        size = 100 + len(one.ids) + output.size  # an entry's own objects weigh about 100 numbers
        with self._changed:
            if size <= CACHE_SIZE // 4:
                self._cache[network, one] = output, size

    def forget(self, network: Runnable | None) -> None:
        """Its answers would keep a network that has been replaced in memory."""
        with self._changed:
            for key in [key for key in self._cache if key[0] is network]:
                del self._cache[key]

    def close(self) -> None:
        """Let the batch in hand finish: torch aborts the process if Python exits in the middle of one."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join()

    def _admit(self, network: Runnable, passes: list[Pass], may_refuse: bool) -> tuple[deque[_Ticket], _Ticket]:
        is_short = sum(len(one.ids) for one in passes) <= SHORT_REQUEST_TOKENS
        lane, limit = (self._short, SHORT_BACKLOG_TOKENS) if is_short else (self._long, LONG_BACKLOG_TOKENS)
        added = sum(len(one.ids) for one in passes if (network, one) not in self._tasks)
        if may_refuse and added and added + sum(ticket.added_tokens for ticket in lane) > limit:
            raise BusyError
        ticket = _Ticket([self._tasks.setdefault((network, one), _Task((network, one))) for one in passes], added)
        for task in ticket.tasks:
            task.tickets.add(ticket)
        lane.append(ticket)
        self._wake()
        return lane, ticket

    def _wake(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="mlm-scheduler", daemon=True)
            self._thread.start()
            atexit.register(self.close)
        self._changed.notify()

    def _withdraw(self, lane: deque[_Ticket], ticket: _Ticket) -> None:
        with self._changed:
            lane.remove(ticket)
            for task in ticket.tasks:
                task.tickets.discard(ticket)
                if not task.tickets and not task.started:
                    del self._tasks[task.key]

    def _serve(self) -> None:
        while self._wait_for_work():
            self._serve_short()
            self._serve_long()
            if self._slices:
                self._serve_short()
                self._slices.popleft().run()

    def _wait_for_work(self) -> bool:
        """False once closed."""
        for timeout in (_IDLE_SECONDS, None):
            with self._changed:
                if self._changed.wait_for(lambda: self._closed or bool(self._tasks or self._slices), timeout):
                    break
            release_freed_memory()
        return not self._closed

    def _serve_long(self) -> None:
        with self._changed:
            batch = self._take_batch(self._long)
            self._long.rotate(-1)
        self._execute(batch, between_layers=self._serve_short)

    def _serve_short(self) -> None:
        with self._changed:
            batch = self._take_batch(self._short)
        self._execute(batch, between_layers=lambda: None)

    def _take_batch(self, lane: deque[_Ticket]) -> list[_Task]:
        waiting = list(dict.fromkeys(task for ticket in lane for task in ticket.tasks if not task.started))
        alike = [task for task in waiting if task.key[0] is waiting[0].key[0]]
        batch = [alike[index] for index in choose_batch([task.key[1] for task in alike])]
        for task in batch:
            task.started = True
        return batch

    def _execute(self, batch: list[_Task], between_layers: Callable[[], None]) -> None:
        if not batch:
            return
        outcomes: list[Output | str]
        try:
            outcomes = [*batch[0].key[0].run([task.key[1] for task in batch], between_layers)]
        except Exception as error:
            outcomes = [type(error).__name__]
        if len(outcomes) != len(batch):  # run each alone, so that only the bad one fails
            for task in batch:
                self._execute([task], between_layers)
            return
        with self._changed:
            for task, outcome in zip(batch, outcomes, strict=True):
                task.outcome = outcome
                del self._tasks[task.key]
                if isinstance(outcome, Output):
                    self.remember(*task.key, outcome)
            for ticket in {ticket for task in batch for ticket in task.tickets}:
                if all(task.outcome is not None for task in ticket.tasks):
                    ticket.done.set()


SCHEDULER = Scheduler()
