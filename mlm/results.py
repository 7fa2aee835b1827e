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


@dataclass(frozen=True)
class EndingRow:
    token: str
    first: float
    second: float


@dataclass(frozen=True)
class EndingPair:
    """One model on both sentences. `rows` gives both probabilities of every candidate of either."""

    first: Prediction
    second: Prediction
    rows: list[EndingRow]


@dataclass(frozen=True)
class Endings:
    same_start: bool
    masked: EndingPair
    causal: EndingPair


@dataclass(frozen=True)
class RevealStep:
    word: str  # the word given back at this step; empty for the first
    text: str
    probability: float
    best: Candidate


@dataclass(frozen=True)
class Reveal(ModelResult):
    tracked: str
    steps: list[RevealStep]
    key_step: int | None  # the index of the step that moved the probability most


@dataclass(frozen=True)
class WordInfluence:
    word: str
    start: int  # its place in `Influence.text`
    probability: float  # of the tracked word, with this word hidden
    change: float


@dataclass(frozen=True)
class Influence(ModelResult):
    text: str
    tracked: str
    probability: float
    words: list[WordInfluence]


@dataclass(frozen=True)
class AttentionMap(ModelResult):
    """The matrices are indexed [the token that looks][the token looked at]."""

    layer: int
    layers: int
    tokens: list[str]
    position: int  # the token from which the blank is predicted
    scores: list[list[float]]
    allowed: list[list[bool]]
    weights: list[list[float]]


@dataclass(frozen=True)
class Attention:
    head: int
    masked: AttentionMap
    causal: AttentionMap
    candidates: list[Candidate]
    candidates_under_causal_mask: list[Candidate] | None


@dataclass(frozen=True)
class Target:
    position: int
    outcome: str
    token: str
    input: str
    guess: Candidate
    loss: float


@dataclass(frozen=True)
class DrawLoss(ModelResult):
    targets: list[Target]
    mean_loss: dict[str, float | None]  # by outcome; None where the draw has no such token


@dataclass(frozen=True)
class Written(ModelResult):
    tokens: list[str]
    continuation: str
    masked_shares: list[float]  # at each step, the share of the input's tokens that were masks


@dataclass(frozen=True)
class Writing:
    text: str
    length: int
    appended: Written
    row: Written
    causal: Written


@dataclass(frozen=True)
class NextSentence(ModelResult):
    is_next_probability: float
    logit_margin: float
    tokens: list[str]
    segments: list[int]


@dataclass(frozen=True)
class TokenScore:
    token: str
    log_probability: float


@dataclass(frozen=True)
class Score(ModelResult):
    method: str
    log_probability: float
    tokens: list[TokenScore]


@dataclass(frozen=True)
class Checkpoint:
    step: int
    training_loss: float | None  # the mean since the checkpoint before; None if there was no target
    held_out_loss: float
    guesses: list[Candidate]  # one for each of `Training.probes`


@dataclass(frozen=True)
class Training:
    """A training run, up to its latest checkpoint."""

    perplexity: float
    unigram_perplexity: float
    peeking_perplexity: float | None  # for a model that cheated, once trained: its score with the answer in view
    seconds: float
    device: str
    corpus: str
    recipe: dict[str, float] | None  # None for a model that cheats
    steps: int
    seed: int
    parameters: int
    vocabulary_size: int
    training_tokens: int
    test_tokens: int
    probes: list[str]
    checkpoints: list[Checkpoint]


@dataclass(frozen=True)
class FineTuned(ModelResult):
    body_parameters: int
    head_parameters: int


@dataclass(frozen=True)
class Sentiment(FineTuned):
    label: str
    probabilities: dict[str, float]


@dataclass(frozen=True)
class Span:
    text: str
    start: int  # its place in `Answer.text`
    probability: float


@dataclass(frozen=True)
class Answer(FineTuned):
    text: str
    spans: list[Span]  # the likeliest first


@dataclass(frozen=True)
class WorksheetRow:
    """One of `prediction` and `error` is None. The expected word is the prediction's first guess."""

    line: int
    text: str
    expected: str | None
    prediction: Prediction | None
    error: str | None
    confidently_wrong: bool
