"""The tiny model beside BERT, on the visitor's sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import mlm
from mlm import cloze
from mlm.experiments.shared.predicting import PredictionPlan, predict
from mlm.experiments.shared.prediction import Prediction, said
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Finding, Result, Table
from mlm.training.shared_runs import RECIPES, RUNS
from mlm.training.watching import NAMES, RunState, state_of
from mlm.wording import is_word


@dataclass(frozen=True)
class Duel(Result):
    large: Prediction
    tiny: Prediction | None  # None until it has trained
    run: RunState
    stands_in: bool  # for a model that cheated, which never saw a blank
    unknown: list[list[tuple[int, int]]]  # what the tiny model cannot spell, on each side of the blank
    large_parameters: int

    def findings(self) -> Iterator[Finding]:
        if self.stands_in:
            yield Finding(
                "stands-in",
                f"A model that cheats never sees a blank, so the one trained on {NAMES[self.run.preset]} answers here.",
                place="note",
            )
        if self.tiny is None:
            yield Finding(
                "to-come", f"The model trained on {NAMES[self.run.preset]} will answer here once it is ready."
            )
            return
        ours, theirs = self.tiny.best, self.large.best
        agree = cloze.same_word(ours.token, theirs.token)
        yield Finding(
            "tiny-beside-bert" if is_word(theirs.token) and not agree else "no-contrast",
            *("The tiny model says ", *said(ours, "tiny")),
            *(", and BERT agrees: " if agree else ", and BERT says ", *said(theirs, "masked"), "."),
        )
        if any(self.unknown):
            marked = "A word with a wavy line is outside the tiny model’s vocabulary. It reads each as [UNK]."
            yield Finding("unknown", marked, place="note")

    def tables(self) -> Iterator[Table]:
        for prediction in filter(None, (self.tiny, self.large)):
            yield from prediction.tables()


def duel(text: str, preset: str) -> Duel:
    typed, run = cloze.parse_single(text), RUNS.watch(preset if RECIPES.get(preset) else "bert")
    large, tiny, unknown = mlm.fill_mask(typed.text), None, []
    if model := run.model:
        [tiny] = predict(PredictionPlan(model, typed, len(large.blanks[0].candidates)))
        tiny = replace(tiny, notes=[note for note in tiny.notes if note != model.tokenizer.unknown_note])
        unknown = [model.tokenizer.unknown_spans(part) for part in typed.parts]
    size = get_model(DEFAULT_MASKED, "masked").network.body_parameters
    return Duel(large, tiny, state_of(run), preset == "cheat", unknown, size)
