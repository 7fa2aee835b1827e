"""Ask a model about the blanks of a text: the step that most experiments are built from."""

import itertools
import math
from collections.abc import Iterator, Sequence

from mlm.cloze import Cloze
from mlm.experiments.prediction import Blank, Guess, Prediction
from mlm.experiments.reading import CausalCloze, MaskedCloze, Question
from mlm.inference.model import Model, Origin
from mlm.inference.passes import Ids, Read, Reading, Scored
from mlm.inference.tokens import Tokenizer
from mlm.limits import check_size, check_work
from mlm.results import Candidate


class PredictionPlan:
    """The questions behind one prediction. Its cost is known before any of them is built."""

    def __init__(self, model: Model, cloze: Cloze, top_k: int, guesses: Sequence[str] = ()) -> None:
        self.view = (CausalCloze if model.spec.kind == "causal" else MaskedCloze)(model, cloze)
        self._top_k = top_k
        self._guesses = [
            {word: guess_pieces(model.tokenizer, cloze, blank, word) for word in guesses}
            for blank in range(cloze.blanks)
        ]

    @property
    def cost(self) -> int:
        guessed = sum(self.view.guess_cost(pieces) for words in self._guesses for pieces in words.values())
        return guessed + len(self.view.ids) * self.view.cloze.blanks  # the joint completion takes a pass a blank

    def questions(self) -> Iterator[Question]:
        for position in self.view.positions:
            yield self.view.ids, Read(position, self._top_k)
        for blank, words in enumerate(self._guesses):
            for pieces in words.values():
                yield from self.view.ask_guess(blank, pieces)

    def result(self, readings: Iterator[Reading], origin: Origin) -> Prediction:
        """Takes this plan's readings off the front of `readings`."""
        view, tokenizer = self.view, self.view.tokenizer
        tops = [next(readings).top for _ in view.positions]
        guesses = [[_guess(tokenizer, word, pieces, readings) for word, pieces in w.items()] for w in self._guesses]
        filled = [tokenizer.token(id_) for id_ in self._fill_jointly([top[0] for top in tops])]
        blanks = [
            Blank([candidate(tokenizer, scored) for scored in top], scored_guesses, position, token)
            for top, scored_guesses, position, token in zip(tops, guesses, view.positions, filled, strict=True)
        ]
        return Prediction(
            **origin,
            notes=view.notes() + self._guess_notes(),
            tokens=tokenizer.tokens(view.ids),
            blanks=blanks,
            completion=view.cloze.filled(filled),
            text=view.cloze.text,
            ids=list(view.ids),
        )

    def _fill_jointly(self, best: list[Scored]) -> list[int]:
        """Commit to the surest blank, then ask again about the rest."""
        ids, chosen = list(self.view.ids), {}
        remaining = dict(zip(self.view.positions, best, strict=True))
        while True:
            surest = max(remaining, key=lambda position: remaining[position].log_probability)
            ids[surest] = chosen[surest] = remaining.pop(surest).id
            if not remaining:
                return [chosen[position] for position in self.view.positions]
            answers = self.view.model.read([(tuple(ids), Read(position, 1)) for position in remaining])
            remaining = {at: reading.top[0] for at, reading in zip(remaining, answers.readings, strict=True)}

    def _guess_notes(self) -> list[str]:
        notes, tokenizer = [], self.view.tokenizer
        for word, pieces in self._guesses[0].items():
            if tokenizer.unknown_id in pieces and tokenizer.unknown_id != tokenizer.start_id:
                notes.append(f"The model cannot spell “{word}”, so it scored its token for unknown text instead.")
            elif len(pieces) > 1:
                notes.append(
                    f"“{word}” is {len(pieces)} tokens for {self.view.model.spec.label}, so it cannot come back "
                    "as one answer. Its pieces were scored one at a time, left to right."
                )
        return notes


def predict(*plans: PredictionPlan) -> list[Prediction]:
    """Carry out the plans, with one batch for each model's share of them."""
    check_work(sum(plan.cost for plan in plans))
    predictions: list[Prediction] = []
    for model, group in itertools.groupby(plans, key=lambda plan: plan.view.model):
        together = list(group)
        answers = model.read([question for plan in together for question in plan.questions()])
        readings = iter(answers.readings)
        predictions += [plan.result(readings, answers.origin) for plan in together]
    return predictions


def candidate(tokenizer: Tokenizer, scored: Scored) -> Candidate:
    return Candidate(tokenizer.token(scored.id), math.exp(scored.log_probability), scored.logit)


def guess_pieces(tokenizer: Tokenizer, cloze: Cloze, blank: int, word: str) -> Ids:
    pieces = tokenizer.encode_guess(cloze.parts[blank], word)
    check_size("A guess", len(pieces), tokenizer.room, "tokens")
    return pieces


def _guess(tokenizer: Tokenizer, word: str, pieces: Ids, readings: Iterator[Reading]) -> Guess:
    scores = [next(readings).target for _ in pieces]
    rank = scores[0].rank if len(pieces) == 1 else None
    return Guess(word, tokenizer.tokens(pieces), sum(score.log_probability for score in scores), rank, list(pieces))
