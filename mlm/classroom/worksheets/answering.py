"""Put a worksheet's questions to a model, many to a batch. A bad row fails alone."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mlm import cloze, limits
from mlm.blanks import is_letter
from mlm.classroom.worksheets.questions import Question
from mlm.errors import InputError
from mlm.experiments.shared.predicting import PredictionPlan, predict
from mlm.experiments.shared.prediction import Guess, Prediction, is_confidently_wrong
from mlm.inference.model import Model
from mlm.inference.registry import get_model
from mlm.inference.scheduling.caller import current_caller, plan_work
from mlm.inference.table import Kind
from mlm.results import Candidate, Result
from mlm.wording import is_word, keep_end, keep_start, named

_BATCH_TOKENS = 1_024
_UNKNOWN_TOKENS = {"[UNK]", "<unk>"}
CSV_HEADINGS = (
    *("line", "text", "expected", "answer", "probability", "expected_probability", "expected_rank"),
    *("confidently_wrong", "model", "revision", "error"),
    *("right", "cue", "options"),
)


@dataclass(frozen=True)
class Option:
    word: str
    probability: float  # of all its pieces together


@dataclass(frozen=True)
class WorksheetRow(Result):
    """One of `prediction` and `error` is None. The prediction's guesses start with the `answers`."""

    line: int
    text: str
    expected: str | None
    prediction: Prediction | None
    error: str | None
    confidently_wrong: bool
    right: bool | None = None  # whether the model's first choice, among the options if there are any, is expected
    answers: list[str] = field(default_factory=list)  # the expected word's alternatives
    cue: str | None = None
    options: list[Option] = field(default_factory=list)  # likeliest first

    def scored(self, word: str) -> Guess:
        assert self.prediction
        return _scored(self.prediction, word)

    def standing(self, word: str) -> str:
        guess = self.scored(word)
        if not is_spelt(guess):
            return "unknown to the model"
        return f"rank {guess.rank:,}" if guess.rank else f"{len(guess.pieces)} pieces"

    def piece(self, candidate: Candidate, blank: int = 0) -> str | None:
        """The token as `-ing`, if it is only the rest of a word."""
        assert self.prediction
        if cloze.is_continuation(candidate.token):
            return f"-{candidate.token[2:]}"
        follows_letter = is_letter(self.prediction.cloze.parts[blank].rstrip(" ")[-1:])
        return (
            f"-{candidate.token}" if candidate.attached and follows_letter and is_letter(candidate.token[0]) else None
        )

    def spoken(self, candidate: Candidate, blank: int = 0) -> str:
        return f"the piece “{piece}”" if (piece := self.piece(candidate, blank)) else named(candidate.token)

    def excerpt(self) -> list[str]:
        """The text round its blanks, with long stretches shortened."""
        first, *rest = cloze.find_blanks(self.text).parts
        if not rest:
            return [keep_start(first)]
        between = [min(part, f"{keep_start(part)} {keep_end(part)}", key=len) for part in rest[:-1]]
        return [keep_end(first), *between, keep_start(rest[-1])]


@dataclass(frozen=True)
class _Planned:
    question: Question
    plan: PredictionPlan | None = None
    error: str | None = None

    @property
    def cost(self) -> int:
        return self.plan.cost if self.plan else 1


def answer_in_batches(
    questions: Iterable[Question], model: str, top_k: int = 5, kind: Kind = "masked"
) -> Iterator[list[WorksheetRow]]:
    """The rows in order, a batch at a time."""
    count, marked = limits.top_k(top_k), get_model(model, kind)
    _ = marked.network  # loaded here, so that a bad model is not blamed on each row
    asked: Iterable[_Planned] = (_plan(question, marked, count) for question in questions)
    if current_caller().served:
        asked = list(asked)
        plan_work(sum(one.cost for one in asked))
    batch: list[_Planned] = []
    for one in asked:
        if batch and sum(each.cost for each in batch) + one.cost > _BATCH_TOKENS:
            yield _answer(batch)
            batch = []
        batch.append(one)
    yield _answer(batch)


def rows(questions: Iterable[Question], model: str, kind: Kind = "masked") -> list[WorksheetRow]:
    return [row for batch in answer_in_batches(questions, model, kind=kind) for row in batch]


def fault(question: Question, model: str) -> str | None:
    """Why the question cannot be asked, if it cannot. This runs nothing."""
    return _plan(question, get_model(model, "masked"), 1).error


def is_spelt(guess: Guess) -> bool:
    """If not, its score is that of the model's token for any unknown text."""
    return _UNKNOWN_TOKENS.isdisjoint(guess.pieces)


def csv_cells(row: WorksheetRow) -> list[str | float]:
    """One cell for each of `CSV_HEADINGS`."""
    cells: dict[str, str | float | None] = {
        "line": row.line,
        "text": row.text,
        "expected": row.expected,
        "error": row.error,
        "cue": row.cue,
        "options": " / ".join(f"{option.word} ({option.probability:.3g})" for option in row.options),
    }
    if prediction := row.prediction:
        blank = prediction.blanks[0]
        cells |= {
            "answer": " ".join(each.filled.strip(" ") for each in prediction.blanks),
            "probability": blank.candidates[0].probability if len(prediction.blanks) == 1 else None,
            "model": prediction.model,
            "revision": prediction.revision,
        }
        if row.answers:
            guess = max(map(row.scored, row.answers), key=lambda each: each.log_probability)
            cells |= {"expected_probability": math.exp(guess.log_probability), "expected_rank": guess.rank}
            cells["confidently_wrong"] = "yes" if row.confidently_wrong else "no"
            cells["right"] = "yes" if row.right else "no"
    return ["" if (cell := cells.get(heading)) is None else cell for heading in CSV_HEADINGS]


def _plan(question: Question, model: Model, top_k: int) -> _Planned:
    try:
        parsed, words = question.parse()
        if question.guess is not None:
            if not question.guess.strip("_ "):
                raise InputError("Your guess has a blank. Put a word in its place.")
            words.append(cloze.parse_plain(question.guess, "Your guess"))
        plan = PredictionPlan(model, parsed, top_k, words)
        limits.check_work(plan.cost)
    except InputError as error:
        return _Planned(question, error=str(error))
    return _Planned(question, plan)


def _answer(batch: list[_Planned]) -> list[WorksheetRow]:
    predictions = iter(predict(*(one.plan for one in batch if one.plan)))
    return [_row(one, next(predictions) if one.plan else None) for one in batch]


def _row(planned: _Planned, prediction: Prediction | None) -> WorksheetRow:
    question = planned.question
    right, wrong, options = None, False, []
    if prediction:
        scores = {word: _scored(prediction, word) for word in question.options}
        # A word that the model cannot spell has no score of its own, so it comes last.
        options = [
            Option(word, math.exp(each.log_probability) if is_spelt(each) else 0.0) for word, each in scores.items()
        ]
        options.sort(key=lambda option: -option.probability)
        if expected := [_scored(prediction, answer) for answer in question.answers]:
            right = _is_right(question, prediction.best, expected, options)
            wrong = not right and is_confidently_wrong(prediction.blanks[0], *expected)
    return WorksheetRow(
        question.line,
        _echoed(question.text),
        question.expected and _echoed(question.expected),
        prediction,
        planned.error,
        wrong,
        right=right,
        answers=list(map(_echoed, question.answers)),
        cue=question.cue and _echoed(question.cue),
        options=options,
    )


def _echoed(text: str) -> str:
    return text if len(text) <= limits.MAX_CHARACTERS else keep_start(text)


def _is_right(question: Question, best: Candidate, expected: list[Guess], options: list[Option]) -> bool:
    if options:
        return options[0].probability > 0 and question.accepts(options[0].word)
    if any(guess.rank == 1 and is_spelt(guess) for guess in expected):
        return True
    return is_word(best.token) and not cloze.is_continuation(best.token) and question.accepts(best.token)


def _scored(prediction: Prediction, word: str) -> Guess:
    """By spelling and not by place, since a word that is asked for twice is scored once."""
    cleaned = cloze.parse_plain(word)
    return next(guess for guess in prediction.blanks[0].guesses if guess.word == cleaned)
