"""Beat BERT: five rounds of a worksheet, guessed by a visitor, a masked model and a causal one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mlm import cloze
from mlm.classroom.worksheets import answering, outcomes
from mlm.classroom.worksheets.answering import WorksheetRow
from mlm.classroom.worksheets.questions import Question
from mlm.experiments.shared.prediction import Guess, said
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED, label
from mlm.results import Candidate, Finding, Result, Stress, Table
from mlm.wording import percent, runs, unpadded, visible

PASS = "?"  # as a guess


@dataclass(frozen=True)
class ModelAnswers(Result):
    """What the models make of one sentence."""

    masked: WorksheetRow
    causal: WorksheetRow
    cut: WorksheetRow  # the masked model's, without the words on the right

    @property
    def kind(self) -> str:
        """It `fools` BERT, or the `left` is enough for both, or BERT needs the `right`, or it is `known` without."""
        if not self.masked.right:
            return "fools"
        if self.causal.right:
            return "left"
        return "known" if self.cut.right else "right"

    def findings(self) -> Iterator[Finding]:
        masked, causal = label(DEFAULT_MASKED), label(DEFAULT_CAUSAL)
        if self.kind == "left":
            yield Finding("left", f"{causal} reads only the words before the blank, and here they were enough.")
        elif self.kind == "right":
            yield Finding(
                "right",
                f"The clue was on the right, which {causal} cannot read. Without it {masked} misses too, and says ",
                *(*said(best(self.cut), "masked"), "."),
            )
        elif self.kind == "known":
            yield Finding("known", f"The words before the blank were enough for {masked}, but not for {causal}.")
        elif hidden := self._likeliest_answer():
            chance = percent(math.exp(hidden.log_probability))
            yield Finding(
                "fooled",
                f"{masked} {'repeated a word from the sentence' if self._repeats() else 'was fooled'}: ",
                f"“{hidden.word}” was only its choice number {hidden.rank:,} ({chance}).",
            )
        else:
            word = self.masked.answers[0]
            yield Finding("no-token", f"{masked} fills a blank from a fixed list of words, and “{word}” is not on it.")

    def _likeliest_answer(self) -> Guess | None:
        ranked = [
            each for each in map(self.masked.scored, self.masked.answers) if each.rank and answering.is_spelt(each)
        ]
        return max(ranked, key=lambda each: each.log_probability, default=None)

    def _repeats(self) -> bool:
        top, text = best(self.masked), " ".join(cloze.parse(self.masked.text).parts)
        words = (run for run, is_word in runs(text) if is_word)
        return not self.masked.piece(top) and any(cloze.same_word(top.token, word) for word in words)


@dataclass(frozen=True)
class Round(Result):
    guess: str | None  # None for a pass
    right: bool
    answers: ModelAnswers

    @property
    def points(self) -> tuple[bool, bool, bool]:
        return self.right, bool(self.answers.masked.right), bool(self.answers.causal.right)


@dataclass(frozen=True)
class Game(Result):
    """It holds no answer to a sentence that is still to be guessed."""

    sentences: list[str]  # their names in a link
    rounds: list[Round]
    next_text: str | None
    refusal: str | None  # why the last guess was not taken
    to_beat: int | None  # a friend's score

    @property
    def guesses(self) -> list[str]:
        return [each.guess or PASS for each in self.rounds]

    @property
    def players(self) -> tuple[str, str, str]:
        return "You", label(DEFAULT_MASKED), label(DEFAULT_CAUSAL)

    @property
    def scores(self) -> list[int]:
        return [sum(each.points[player] for each in self.rounds) for player in range(len(self.players))]

    def findings(self) -> Iterator[Finding]:
        if self.rounds:
            yield from self.rounds[-1].answers.findings()
        if self.next_text is None:
            you, masked, causal = self.scores
            yield _against(label(DEFAULT_MASKED), you, masked, "end")
            yield Finding("causal-score", f"{label(DEFAULT_CAUSAL)} got {causal}.", place="others")
            if self.to_beat is not None:
                yield _against("your friend", you, self.to_beat, "others")

    def tables(self) -> Iterator[Table]:
        _, masked, causal = self.players
        rows = [
            (
                *(each.answers.masked.text, each.answers.masked.expected, each.guess),
                *_cells(each.answers.masked),
                *_cells(each.answers.causal),
            )
            for each in self.rounds
        ]
        yield Table("Rounds", ["sentence", "hidden word", "you", masked, "probability", causal, "probability"], rows)
        yield Table("Score", ["player", "right"], list(zip(self.players, self.scores, strict=True)))


def best(row: WorksheetRow) -> Candidate:
    assert row.prediction
    return row.prediction.best


def _cells(row: WorksheetRow) -> tuple[str, float]:
    return row.piece(best(row)) or visible(unpadded(best(row).token)), best(row).probability


def _against(rival: str, yours: int, theirs: int, place: str) -> Finding:
    if yours > theirs:
        return Finding("won", Stress(f"You beat {rival}"), f", {yours} to {theirs}.", place=place)
    if yours < theirs:
        return Finding("lost", Stress(f"You lost to {rival}"), f", {yours} to {theirs}.", place=place)
    return Finding("drew", Stress(f"You tied with {rival}"), f", at {yours} each.", place=place)


def ask_models(questions: Sequence[Question]) -> list[ModelAnswers]:
    masked = answering.rows([*questions, *map(_without_right_side, questions)], DEFAULT_MASKED)
    causal = answering.rows(questions, DEFAULT_CAUSAL, "causal")
    return list(map(ModelAnswers, masked, causal, masked[len(questions) :]))


def _without_right_side(question: Question) -> Question:
    whole = cloze.parse(question.text)
    if not cloze.count_words(whole.parts[1]):
        return question
    return replace(question, text=cloze.Cloze((whole.parts[0], whole.closing_mark)).text)


def play(hand: dict[str, Question], guesses: Sequence[str], to_beat: int | None = None) -> Game:
    questions = list(hand.values())
    so_far = outcomes.guess_first(questions, guesses, DEFAULT_MASKED)
    rounds = [
        Round(None if question.guess == PASS else question.guess, question.is_right, answers)
        for question, answers in zip(so_far.questions, ask_models(questions[: len(so_far.questions)]), strict=True)
    ]
    return Game(list(hand), rounds, so_far.next_text, so_far.refusal, to_beat)
