"""The class's shared training runs, and the tiny model beside BERT."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import mlm
from mlm import cloze
from mlm.experiments.shared.predicting import PredictionPlan, predict
from mlm.experiments.shared.prediction import Prediction, said
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Finding, Result, Stress, Table
from mlm.training.loop import Plan
from mlm.training.report import Training
from mlm.training.shared_runs import RECIPES, RUNS, Run
from mlm.wording import grouped, is_word, plural

NAMES = {"bert": "15%, 80/10/10", "15-mask": "15%, [MASK] only", "40-mask": "40%, [MASK] only"}
TOGETHER = "all"


@dataclass(frozen=True)
class RunState:
    preset: str
    plan: Plan
    latest: Training | None
    finished: bool
    runs_ahead: int


@dataclass(frozen=True)
class Runs(Result):
    runs: list[RunState]

    @property
    def unfinished(self) -> RunState | None:
        """The one that will finish next."""
        return min((run for run in self.runs if not run.finished), key=lambda run: run.runs_ahead, default=None)

    def findings(self) -> Iterator[Finding]:
        begun = {run.preset: run.latest for run in self.runs if run.latest}
        first = next(iter(begun.values()), None)
        if run := self.unfinished:
            yield _progress(run, f" {NAMES[run.preset]}" if len(self.runs) > 1 else "")
        elif len(begun) > 1:
            parts: list[str | Stress] = []
            for preset, result in begun.items():
                parts += [Stress(grouped(result.perplexity), f"run-{preset}"), f" for {NAMES[preset]}", "; "]
            lead = f"After the same {plural(self.runs[0].plan.steps, 'step')}, held-out perplexity is "
            yield Finding("perplexity", lead, *parts[:-1], ".")
        elif first:
            yield from first.findings()
            return
        if first:
            yield first.particulars()

    def tables(self) -> Iterator[Table]:
        for run in self.runs:
            if run.latest:
                yield from run.latest.tables(f"Loss: {NAMES.get(run.preset, 'next word, no causal mask')}")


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


def watch(preset: str) -> Runs:
    """How far the preset's runs have got. Each is queued if this is the first request for it."""
    return Runs([_state(RUNS.watch(name)) for name in (NAMES if preset == TOGETHER else [preset])])


def duel(text: str, preset: str) -> Duel:
    typed, run = cloze.parse_single(text), RUNS.watch(preset if RECIPES.get(preset) else "bert")
    large, tiny, unknown = mlm.fill_mask(typed.text), None, []
    if model := run.model:
        [tiny] = predict(PredictionPlan(model, typed, len(large.blanks[0].candidates)))
        tiny = replace(tiny, notes=[note for note in tiny.notes if note != model.tokenizer.unknown_note])
        unknown = [model.tokenizer.unknown_spans(part) for part in typed.parts]
    size = get_model(DEFAULT_MASKED, "masked").network.body_parameters
    return Duel(large, tiny, _state(run), preset == "cheat", unknown, size)


def _state(run: Run) -> RunState:
    finished = run.model is not None  # read first: a run that has finished has its last checkpoint
    return RunState(run.preset, run.plan, run.latest, finished, RUNS.runs_ahead_of(run))


def _progress(run: RunState, name: str) -> Finding:
    if run.runs_ahead:
        return Finding("queued", f"Waiting for {plural(run.runs_ahead, 'other run')} to finish.")
    if not run.latest:
        return Finding("starting", "Getting the speeches and a new, random model ready.")
    step = f"step {run.latest.checkpoints[-1].step:,} of {run.plan.steps:,}"
    return Finding("training", f"Training{name} now: {step}. You can leave this tab and come back.")
