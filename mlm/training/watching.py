"""How far the shared runs have got, and what can be said of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlm.results import Finding, Result, Stress, Table
from mlm.training.loop import Plan
from mlm.training.report import Training
from mlm.training.shared_runs import RUNS, Run
from mlm.wording import grouped, plural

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


def watch(preset: str) -> Runs:
    """How far the preset's runs have got. Each is queued if this is the first request for it."""
    return Runs([state_of(RUNS.watch(name)) for name in (NAMES if preset == TOGETHER else [preset])])


def state_of(run: Run) -> RunState:
    finished = run.model is not None  # read first: a run that has finished has its last checkpoint
    return RunState(run.preset, run.plan, run.latest, finished, RUNS.runs_ahead_of(run))


def _progress(run: RunState, name: str) -> Finding:
    if run.runs_ahead:
        return Finding("queued", f"Waiting for {plural(run.runs_ahead, 'other run')} to finish.")
    if not run.latest:
        return Finding("starting", "Getting the speeches and a new, random model ready.")
    step = f"step {run.latest.checkpoints[-1].step:,} of {run.plan.steps:,}"
    return Finding("training", f"Training{name} now: {step}. You can leave this tab and come back.")
