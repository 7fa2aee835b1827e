"""What goes into a network and what comes out, as plain hashable values."""

from dataclasses import dataclass

Ids = tuple[int, ...]


@dataclass(frozen=True)
class Read:
    """A question about one position: its `top_k` likeliest tokens, and the score of `target`."""

    position: int
    top_k: int = 0
    target: int | None = None


@dataclass(frozen=True)
class Pass:
    """One row of tokens through a network."""

    ids: Ids
    reads: tuple[Read, ...] = ()


@dataclass(frozen=True, slots=True)
class Scored:
    id: int
    log_probability: float
    logit: float
    rank: int


@dataclass(frozen=True, slots=True)
class Reading:
    top: tuple[Scored, ...]
    asked: Scored | None

    @property
    def target(self) -> Scored:
        assert self.asked is not None, "this read named no target"
        return self.asked


@dataclass(frozen=True)
class Output:
    device: str
    readings: tuple[Reading, ...]

    @property
    def size(self) -> int:
        """Roughly how many numbers this holds."""
        return sum(4 * (len(reading.top) + 1) for reading in self.readings)
