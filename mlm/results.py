"""What the experiments return: frozen dataclasses of plain values, so `asdict` gives their JSON."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Candidate:
    token: str
    probability: float
    logit: float


@dataclass(frozen=True)
class Guess:
    word: str
    pieces: list[str]
    log_probability: float
    rank: int | None  # None for a word of several pieces


@dataclass(frozen=True)
class Blank:
    candidates: list[Candidate]
    guesses: list[Guess]
    position: int  # the index in `tokens` at which the model gave this answer
    filled: str  # what the joint completion put here


@dataclass(frozen=True)
class ModelResult:
    """Which model answered, where it ran, and what the reader should know."""

    model: str
    revision: str | None  # None for a model from a folder
    device: str
    notes: list[str]


@dataclass(frozen=True)
class Prediction(ModelResult):
    tokens: list[str]
    blanks: list[Blank]
    completion: str


@dataclass(frozen=True)
class LeftOnly:
    full: Prediction
    cut: Prediction
    cut_with_stop: Prediction


@dataclass(frozen=True)
class Comparison:
    masked: Prediction
    causal: Prediction


@dataclass(frozen=True)
class MaskedText:
    """One draw of the collator. The lists hold one entry for each token."""

    model: str
    revision: str | None
    notes: list[str]
    tokens: list[str]
    inputs: list[str]
    labels: list[int]
    outcomes: list[str]
    selected_rate: float
    corruption_rate: float
    prediction_rate: float
