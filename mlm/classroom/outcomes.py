"""A whole worksheet's results: for a teacher, and for a student who guesses first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mlm.classroom import marking
from mlm.classroom.marking import WorksheetRow
from mlm.classroom.worksheet import Question
from mlm.inference.caller import current_caller
from mlm.inference.table import label
from mlm.results import Finding, Result, Stress, Table
from mlm.wording import named, plural


@dataclass(frozen=True)
class SheetResults(Result):
    model: str
    rows: list[WorksheetRow]
    total: int

    def findings(self) -> Iterator[Finding]:
        if len(self.rows) < self.total:
            yield Finding("marking", f"Row {len(self.rows)} of {self.total}…")
            return
        answered = [row for row in self.rows if row.prediction]
        if marked := [row for row in answered if row.expected]:
            yield Finding(
                "marked",
                *(
                    f"{label(self.model)} put the expected word first in ",
                    Stress(f"{_firsts(marked)} of {len(marked)}"),
                ),
                *(", and was confidently wrong in ", Stress(str(sum(row.confidently_wrong for row in marked))), "."),
            )
        else:
            yield Finding("answered", f"{label(self.model)} answered {plural(len(answered), 'sentence')}.")
        if failed := len(self.rows) - len(answered):
            yield Finding("failed", f"{plural(failed, 'row')} could not be asked.")

    def tables(self) -> Iterator[Table]:
        yield Table("Results", marking.CSV_HEADINGS, [marking.csv_cells(row) for row in self.rows])


@dataclass(frozen=True)
class Guessing(Result):
    """It holds no answer to a question that is still to be guessed."""

    model: str
    questions: list[Question]  # those that have a guess
    rows: list[WorksheetRow]
    next_text: str | None
    total: int
    refusal: str | None  # why the last guess was not taken
    left_out: list[int]

    def findings(self) -> Iterator[Finding]:
        name = label(self.model)
        if self.rows and (prediction := (row := self.rows[-1]).prediction):
            mine = prediction.blanks[0].guesses[-1]
            standing = (
                f"is its choice number {mine.rank:,}"
                if mine.rank
                else f"has no rank, as {name} spells it in {len(mine.pieces)} pieces"
            )
            yield Finding(
                "guessed",
                f"{name} says ",
                Stress(named(prediction.best.token)),
                f". Your guess, “{mine.word}”, {standing}.",
            )
            if self.questions[-1].is_right:
                yield Finding("right", Stress("You have the expected word."))
            elif row.expected:
                yield Finding("expected", f"The worksheet expects “{row.expected}”.")
            if row.confidently_wrong:
                yield Finding("confidently-wrong", Stress(f"{name} is confidently wrong.", "flag"))
        if self.next_text is None:
            yield Finding(
                "end", "That was the last one." if self.rows else "No row of this worksheet can be asked.", place="end"
            )
            if marked := [row for row in self.rows if row.expected]:
                right = sum(question.is_right for question in self.questions)
                yield Finding(
                    "score",
                    *("You had the expected word in ", Stress(f"{right} of {len(marked)}")),
                    *(", and the model in ", Stress(str(_firsts(marked))), "."),
                    place="end",
                )

    def tables(self) -> Iterator[Table]:
        rows = [
            (row.text, question.guess, row.expected, row.prediction.best.token, row.prediction.best.probability)
            for question, row in zip(self.questions, self.rows, strict=True)
            if row.prediction
        ]
        yield Table("Your guesses", ["sentence", "you", "expected", label(self.model), "probability"], rows)


def mark_all(questions: Sequence[Question], model: str) -> SheetResults:
    results = SheetResults(model, [], len(questions))
    for batch in marking.mark(questions, model):
        current_caller().on_draft(results := replace(results, rows=results.rows + batch))
    return results


def guess_first(questions: Sequence[Question], guesses: Sequence[str], model: str) -> Guessing:
    """The model sees a question only once its guess is in, so the page cannot give an answer away."""
    askable = [question for question in questions if not marking.fault(question, model)]
    guessed: list[Question] = []
    refusal = None
    for question, guess in zip(askable, guesses, strict=False):
        if refusal := marking.fault(replace(question, guess=guess), model):
            break
        guessed.append(replace(question, guess=guess))
    rows = [row for batch in marking.mark(guessed, model) for row in batch]
    following = askable[len(guessed)].text if len(guessed) < len(askable) else None
    left_out = [question.line for question in questions if question not in askable]
    return Guessing(model, guessed, rows, following, len(askable), refusal, left_out)


def _firsts(rows: Sequence[WorksheetRow]) -> int:
    return sum(row.prediction.blanks[0].guesses[0].rank == 1 for row in rows if row.prediction)
