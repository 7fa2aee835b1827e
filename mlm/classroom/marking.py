"""Put a worksheet's questions to a model, many to a batch. A bad row fails alone."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mlm import cloze, limits
from mlm.classroom.worksheet import Question
from mlm.errors import InputError
from mlm.experiments.predicting import PredictionPlan, predict
from mlm.experiments.prediction import Prediction, is_confidently_wrong
from mlm.inference.caller import current_caller
from mlm.inference.model import Model
from mlm.inference.registry import get_model
from mlm.results import Result

_BATCH_TOKENS = 1_024
CSV_HEADINGS = (
    *("line", "text", "expected", "answer", "probability", "expected_probability", "expected_rank"),
    *("confidently_wrong", "model", "revision", "error"),
)


@dataclass(frozen=True)
class WorksheetRow(Result):
    """One of `prediction` and `error` is None. The expected word is the prediction's first guess."""

    line: int
    text: str
    expected: str | None
    prediction: Prediction | None
    error: str | None
    confidently_wrong: bool


@dataclass(frozen=True)
class _Asked:
    question: Question
    plan: PredictionPlan | None = None
    error: str | None = None

    @property
    def cost(self) -> int:
        return self.plan.cost if self.plan else 1


def mark(questions: Iterable[Question], model: str, top_k: int = 5) -> Iterator[list[WorksheetRow]]:
    """The rows in order, a batch at a time."""
    count, masked = limits.top_k(top_k), get_model(model, "masked")
    _ = masked.network  # loaded here, so that a bad model is not blamed on each row
    asked: Iterable[_Asked] = (_ask(question, masked, count) for question in questions)
    if current_caller().served:
        asked = list(asked)
        limits.check_work(sum(one.cost for one in asked))
    batch: list[_Asked] = []
    for one in asked:
        if batch and sum(each.cost for each in batch) + one.cost > _BATCH_TOKENS:
            yield _answer(batch)
            batch = []
        batch.append(one)
    yield _answer(batch)


def fault(question: Question, model: str) -> str | None:
    """Why the question cannot be asked, if it cannot. This runs nothing."""
    return _ask(question, get_model(model, "masked"), 1).error


def csv_cells(row: WorksheetRow) -> list[str | float]:
    """One cell for each of `CSV_HEADINGS`."""
    cells: dict[str, str | float | None] = {
        "line": row.line,
        "text": row.text,
        "expected": row.expected,
        "error": row.error,
    }
    if prediction := row.prediction:
        blank = prediction.blanks[0]
        cells |= {
            "answer": " ".join(each.filled.strip(" ") for each in prediction.blanks),
            "probability": blank.candidates[0].probability if len(prediction.blanks) == 1 else None,
            "model": prediction.model,
            "revision": prediction.revision,
        }
        for guess in blank.guesses:
            cells |= {"expected_probability": math.exp(guess.log_probability), "expected_rank": guess.rank}
            cells["confidently_wrong"] = "yes" if row.confidently_wrong else "no"
    return ["" if (cell := cells.get(heading)) is None else cell for heading in CSV_HEADINGS]


def _ask(question: Question, model: Model, top_k: int) -> _Asked:
    try:
        parsed = cloze.parse(question.text)
        if question.expected and parsed.blanks > 1:
            raise InputError(f"An expected word needs exactly one blank, and the text has {parsed.blanks}.")
        words = [cloze.parse_plain(question.expected, "The expected word")] if question.expected else []
        if question.guess is not None:
            words.append(cloze.parse_plain(question.guess, "Your guess"))
        plan = PredictionPlan(model, parsed, top_k, words)
        limits.check_work(plan.cost)
    except InputError as error:
        return _Asked(question, error=str(error))
    return _Asked(question, plan)


def _answer(batch: list[_Asked]) -> list[WorksheetRow]:
    predictions = iter(predict(*(one.plan for one in batch if one.plan)))
    return [_row(one, next(predictions) if one.plan else None) for one in batch]


def _row(asked: _Asked, prediction: Prediction | None) -> WorksheetRow:
    blank = prediction.blanks[0] if prediction and asked.question.expected else None
    wrong = blank is not None and is_confidently_wrong(blank, blank.guesses[0])
    return WorksheetRow(
        asked.question.line, asked.question.text, asked.question.expected, prediction, asked.error, wrong
    )
