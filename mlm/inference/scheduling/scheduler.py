"""The workers that run every forward pass, for the page, the API and the command line alike.

A worker alone has every core. When there is a queue each takes its share, as a small product is hardly faster on two
threads than on one. Short requests go before long jobs, even between two layers of a long job's batch. Within each
lane, jobs finish in turn: `lanes.py` has the order.
"""

import atexit
import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar
from weakref import WeakSet

from cachetools import LRUCache

from mlm.errors import CallerLeftError
from mlm.inference.devices import CORES, core_share
from mlm.inference.passes import Output, Pass
from mlm.inference.scheduling.batching import choose_batch, limits_for
from mlm.inference.scheduling.caller import Caller, Progress, current_caller
from mlm.inference.scheduling.lanes import Lane, Turn
from mlm.inference.scheduling.memory import release_freed_memory

SHORT_REQUEST_TOKENS = 128
MAX_LONG_JOBS = 240
_MAX_WORKERS = 4  # they share Python's one lock, and each keeps kernels of its own
_SHORT_BACKLOG = 1_000, 16_000  # requests, and tokens
_LONG_BACKLOG = MAX_LONG_JOBS, 150_000
_SHORT_BATCHES_A_LAYER = 4  # so that a stream of short requests slows long jobs, and never stops them
_CHOICE = 1.5  # a batch is picked from this many batches' worth at the head of the line
CACHE_SIZE = 200_000  # in numbers kept: about 1,500 answers to ordinary sentences
_INSPECTIONS_SIZE = 1_500_000  # these are large, and kept apart so as not to push those out: about 50 MB
_IDLE_SECONDS = 1
_NEXT_STEP_SECONDS = 0.05

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Runnable(Protocol):
    device: str

    def skips_padding(self, one: Pass) -> bool: ...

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
    lane: Lane
    turn: Turn
    done: threading.Event = field(default_factory=threading.Event)


class Scheduler:
    def __init__(self, workers: int = 1) -> None:
        self._changed = threading.Condition()
        self._short, self._long = Lane(*_SHORT_BACKLOG), Lane(*_LONG_BACKLOG)
        self._tickets: list[_Ticket] = []
        self._slices: deque[_Slice] = deque()
        self._tasks: dict[_Key, _Task] = {}
        self._cache: LRUCache[_Key, tuple[Output, int]] = LRUCache(CACHE_SIZE, lambda entry: entry[1])
        self._inspections: LRUCache[_Key, tuple[Output, int]] = LRUCache(_INSPECTIONS_SIZE, lambda entry: entry[1])
        self._forgotten: WeakSet[Runnable] = WeakSet()
        self._workers = [
            threading.Thread(target=self._serve, name=f"mlm-worker-{n}", daemon=True) for n in range(workers)
        ]
        self._busy: set[threading.Thread] = set()
        self._closed = False

    def run(self, network: Runnable, passes: Sequence[Pass]) -> list[Output]:
        """Block until every pass has an output."""
        caller = current_caller()
        with ExitStack() as ending:
            with self._changed:
                outputs = self.cached(network, passes)
                missing = [one for one in dict.fromkeys(passes) if one not in outputs]
                if not missing:
                    return [outputs[one] for one in passes]
                ticket = self._admit(network, missing, caller, ending)
            caller.wait(ticket.done.wait, partial(self._progress, ticket))
        for one, task in zip(missing, ticket.tasks, strict=True):
            if not isinstance(task.outcome, Output):
                raise PassFailedError(task.outcome)
            outputs[one] = task.outcome
        return [outputs[one] for one in passes]

    def run_slice(self, work: Callable[..., T], *arguments: object) -> T:
        """Do a short piece of other work on the first worker's thread, taking turns with the long jobs."""
        piece = _Slice(partial(work, *arguments))
        with self._changed:
            self._slices.append(piece)
            self._wake()
        result: T = piece.result.result()
        return result

    def cached(self, network: Runnable, passes: Sequence[Pass]) -> dict[Pass, Output]:
        with self._changed:
            return {one: entry[0] for one in passes if (entry := self._cache_for(one).get((network, one)))}

    def remember(self, network: Runnable, one: Pass, output: Output) -> None:
        size = 100 + len(one.ids) + output.size  # an entry's own objects weigh about 100 numbers
        with self._changed:
            if network not in self._forgotten and size <= (cache := self._cache_for(one)).maxsize // 4:
                cache[network, one] = output, size

    def forget(self, network: Runnable) -> None:
        """Its answers would keep a network that has been replaced in memory, and so would those still to come."""
        with self._changed:
            self._forgotten.add(network)
            for key in [key for key in (*self._cache, *self._inspections) if key[0] is network]:
                del self._cache_for(key[1])[key]

    def close(self) -> None:
        """Stop at the next layer, and wait for that: torch aborts the process if Python exits in the middle of one."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for worker in self._workers:
            if worker.is_alive():
                worker.join()

    def _cache_for(self, one: Pass) -> LRUCache[_Key, tuple[Output, int]]:
        return self._inspections if one.inspection else self._cache

    def _admit(self, network: Runnable, passes: list[Pass], caller: Caller, ending: ExitStack) -> _Ticket:
        added = sum(one.cost for one in passes if (network, one) not in self._tasks)
        whole = max(caller.planned_tokens, sum(one.cost for one in passes))
        if caller.turn is None and whole <= SHORT_REQUEST_TOKENS:
            lane, turn = self._short, self._short.join(caller.session, added, caller.served and not caller.admitted)
            ending.callback(self._leave, lane, turn)
        elif caller.turn is None:
            lane, turn = self._long, self._long.join(caller.session, whole if added else 0, caller.served)
            (caller.ending or ending).callback(self._leave, lane, turn)
            caller.turn = turn
        else:
            lane, turn = self._long, caller.turn
        caller.admitted = True
        turn.spend(added)
        ticket = _Ticket([self._tasks.setdefault((network, one), _Task((network, one))) for one in passes], lane, turn)
        for task in ticket.tasks:
            task.tickets.add(ticket)
        self._tickets.append(ticket)
        ending.callback(self._withdraw, ticket)
        self._wake()
        return ticket

    def _leave(self, lane: Lane, turn: Turn) -> None:
        with self._changed:
            lane.leave(turn)
            self._changed.notify_all()

    def _progress(self, ticket: _Ticket) -> Progress:
        finished, passes = sum(task.outcome is not None for task in ticket.tasks), len(ticket.tasks)
        if passes > 1 and finished:
            return Progress(f"Reading: pass {finished} of {passes}", finished / passes)
        if any(task.started for task in ticket.tasks):
            return Progress("Reading")
        with self._changed:
            ahead = ticket.lane.ahead_of(ticket.turn)
        place = f"number {ahead + 1} in line" if ahead else "next"
        return Progress(f"Waiting: you are {place}", is_in_line=True)

    def _wake(self) -> None:
        if self._workers[0].ident is None:
            for worker in self._workers:
                worker.start()
            atexit.register(self.close)
        self._changed.notify_all()

    def _withdraw(self, ticket: _Ticket) -> None:
        with self._changed:
            self._tickets.remove(ticket)
            for task in ticket.tasks:
                task.tickets.discard(ticket)
                if not task.tickets and not task.started:
                    del self._tasks[task.key]

    def _serve(self) -> None:
        with suppress(CallerLeftError):
            while self._wait_for_work():
                self._serve_short()
                self._serve_long()
                if self._has_slice():
                    self._serve_short()
                    self._run_slice()

    def _wait_for_work(self) -> bool:
        """False once closed."""
        for timeout in (_IDLE_SECONDS, None):
            with self._changed:
                self._busy.discard(threading.current_thread())
                if self._changed.wait_for(lambda: self._closed or self._has_slice() or self._has_pass(), timeout):
                    break
            if not self._busy:
                CORES.share(1)  # the last count that was set is also that of any new thread
                release_freed_memory()
        return not self._closed

    def _is_first_worker(self) -> bool:
        """It alone uses a GPU, since MPS kills the process if two threads do."""
        return threading.current_thread() is self._workers[0]

    def _has_slice(self) -> bool:
        return bool(self._slices) and self._is_first_worker()

    def _has_pass(self) -> bool:
        return any(map(self._can_take, self._tasks.values()))

    def _can_take(self, task: _Task) -> bool:
        return not task.started and (task.key[0].device == "cpu" or self._is_first_worker())

    def _run_slice(self) -> None:
        self._busy.add(threading.current_thread())
        self._take_share()
        self._slices.popleft().run()

    def _serve_long(self) -> None:
        if not (batch := self._take_batch(self._long)):
            return
        with self._changed:
            turns = {ticket.turn for task in batch for ticket in task.tickets}
        self._execute(batch, between_layers=self._serve_short)
        # A job needs a moment to ask for its next step. If others started in that gap, all would finish together.
        with self._changed:
            self._changed.wait_for(partial(self._can_go_on, turns), _NEXT_STEP_SECONDS)

    def _can_go_on(self, turns: set[Turn]) -> bool:
        waiting = [ticket for ticket in self._tickets if not ticket.done.is_set()]
        between_steps = turns.difference(ticket.turn for ticket in waiting)
        return any(ticket.lane is self._short for ticket in waiting) or not any(map(self._long.holds, between_steps))

    def _serve_short(self) -> None:
        for _ in range(_SHORT_BATCHES_A_LAYER):
            if not (batch := self._take_batch(self._short)):
                break
            self._execute(batch, between_layers=self._take_share)
        self._take_share()

    def _take_share(self) -> None:
        if self._closed:
            raise CallerLeftError
        CORES.share(max(1, len(self._busy)))

    def _take_batch(self, lane: Lane) -> list[_Task]:
        with self._changed:
            tickets = sorted((each for each in self._tickets if each.lane is lane), key=lambda each: each.turn.order)
            waiting = (task for ticket in tickets for task in ticket.tasks if self._can_take(task))
            if (first := next(waiting, None)) is None:
                return []
            network, leader = first.key
            limits = limits_for(network.device, lane is self._long and len(tickets) > len(self._workers))
            alike, tokens = {first: leader}, leader.cost
            for task in waiting:
                if tokens >= _CHOICE * limits.tokens:
                    break
                if task.key[0] is network and task.key[1].family == leader.family:
                    alike[task] = task.key[1]
                    tokens += task.key[1].cost
            tasks = list(alike)
            chosen = choose_batch(list(alike.values()), limits, network.skips_padding(leader))
            batch = [tasks[index] for index in chosen]
            for task in batch:
                task.started = True
            self._busy.add(threading.current_thread())
            lane.served(sum(task.key[1].cost for task in batch))
            return batch

    def _execute(self, batch: list[_Task], between_layers: Callable[[], None]) -> None:
        outcomes: list[Output | str]
        try:
            outcomes = [*batch[0].key[0].run([task.key[1] for task in batch], between_layers)]
        except Exception as error:
            outcomes = [type(error).__name__]
        if len(outcomes) != len(batch):
            if not self._closed:
                _log.warning("A batch of %d failed (%s), so its passes run one by one.", len(batch), outcomes[0])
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


SCHEDULER = Scheduler(min(core_share(), _MAX_WORKERS))
