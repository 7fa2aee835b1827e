"""Whose job is next, and who is turned away: fair queuing, counted in tokens.

A job is due once its own tokens, and its session's earlier ones, could have been served at an equal share. So jobs
of one size finish in the order that they came, a small job overtakes a large one, and a session with many jobs
delays only itself.
"""

import time
from dataclasses import dataclass, field

from mlm.errors import BusyError

_MUCH_LARGER = 4  # a job does not queue behind its own session's that are this many times its size
_LEEWAY = 2  # a class's jobs are due so close together that a slight overrun would send each to the back


@dataclass(eq=False)
class Turn:
    session: str | None  # None for every caller that names no session, which together get one share
    due: float
    unspent: int
    tokens: int
    joined: float = field(default_factory=time.perf_counter)

    @property
    def order(self) -> tuple[float, float]:
        return self.due, self.joined

    def spend(self, tokens: int) -> None:
        """Work far beyond what the job announced moves it back."""
        self.due += max(0, tokens - self.unspent)
        self.unspent = max(0, self.unspent - tokens)


class Lane:
    def __init__(self, max_jobs: int, max_tokens: int) -> None:
        self.max_jobs, self.max_tokens = max_jobs, max_tokens
        self._turns: list[Turn] = []
        self._clock = 0.0

    def join(self, session: str | None, tokens: int, may_refuse: bool) -> Turn:
        own = [turn for turn in self._turns if turn.session == session and turn.tokens < _MUCH_LARGER * tokens]
        # A session's own jobs count twice, so it can fill no more than half of the room that others leave.
        counted = [*self._turns, *own]
        is_full = len(counted) >= self.max_jobs or sum(turn.tokens for turn in counted) + tokens > self.max_tokens
        if may_refuse and tokens and is_full:
            raise BusyError
        turn = Turn(session, max([self._clock, *(each.due for each in own)]) + tokens, _LEEWAY * tokens, tokens)
        self._turns.append(turn)
        return turn

    def leave(self, turn: Turn) -> None:
        self._turns.remove(turn)

    def holds(self, turn: Turn) -> bool:
        return turn in self._turns

    def served(self, tokens: int) -> None:
        self._clock += tokens / max(1, len({turn.session for turn in self._turns}))

    def ahead_of(self, turn: Turn) -> int:
        order = turn.order
        return sum(other.order < order for other in self._turns)
