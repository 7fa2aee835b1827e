"""One training run. Each step is a slice of the scheduler's time, so short requests go first."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

from mlm import limits
from mlm.errors import InputError, LabError
from mlm.inference.devices import preferred_device
from mlm.inference.model import BUILD_LOCK
from mlm.inference.scheduling.caller import Progress, current_caller
from mlm.inference.scheduling.scheduler import SCHEDULER
from mlm.masking import Recipe
from mlm.training.data import BATCH_ROWS, ROW_TOKENS, Batch, Dataset
from mlm.training.report import Checkpoint, Training
from mlm.training.saving import saving_to

DEFAULT_STEPS = 1_200
MAX_STEPS = 1_000_000
CHECKPOINTS = 20
PROBES = (
    "The president of the United [MASK] said so.",
    "We must [MASK] our children.",
    "She opened the [MASK] and walked in.",
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plan:
    recipe: Recipe | None  # None lets the model cheat: it learns the next token, and may look at it
    steps: int = DEFAULT_STEPS
    seed: int = 0

    def __post_init__(self) -> None:
        limits.whole_number("steps", self.steps, 1, MAX_STEPS)
        limits.seed(self.seed)
        if self.recipe and not self.recipe.rate:
            raise InputError("At a rate of 0% nothing is selected, so there is nothing to train on.")


def train(
    data: Dataset, plan: Plan, out: Path | None = None, on_checkpoint: Callable[[Training], None] = lambda _: None
) -> Training:
    """If a GPU fails, the run starts again on the CPU."""
    with BUILD_LOCK:
        device = preferred_device()
    if device != "cpu":
        try:
            return _Run(data, plan, device).finish(out, on_checkpoint)
        except LabError:
            raise
        except Exception as error:
            _log.warning("Training cannot use the device %r (%s), and starts again on the CPU.", device, error)
    return _Run(data, plan, "cpu").finish(out, on_checkpoint)


class _Run:
    def __init__(self, data: Dataset, plan: Plan, device: str) -> None:
        self._data, self._plan, self._cheats = data, plan, plan.recipe is None
        with BUILD_LOCK:
            from mlm.training.tiny import TinyBert

            self._model: TinyBert = SCHEDULER.run_slice(TinyBert, data.vocabulary, plan.steps, plan.seed, device)
        self._test = data.next_token_test if self._cheats else data.test
        self._checkpoints: list[Checkpoint] = []
        self._started = time.perf_counter()

    def finish(self, out: Path | None, on_checkpoint: Callable[[Training], None]) -> Training:
        steps, losses = self._plan.steps, []
        batches = self._data.batches(self._plan.recipe, self._plan.seed)
        stops = {math.ceil(steps * number / CHECKPOINTS) for number in range(1, CHECKPOINTS + 1)}
        on_checkpoint(result := self._check(0, []))
        for step in range(1, steps + 1):
            current_caller().on_progress(Progress(f"Step {step:,} of {steps:,}", step / steps))
            if (loss := SCHEDULER.run_slice(self._model.learn, next(batches))) is not None:
                losses.append(loss)
            if step in stops:
                on_checkpoint(result := self._check(step, losses))
                losses = []
        if out:
            with saving_to(out, result) as folder:
                SCHEDULER.run_slice(self._model.save, folder)  # it reads from the device
        return result

    def _check(self, step: int, losses: list[float]) -> Training:
        data, plan = self._data, self._plan
        loss = self._held_out_loss(hide_future=self._cheats)
        guesses = [SCHEDULER.run_slice(self._model.guess, text, self._cheats) for text in PROBES]
        scores_peeking = self._cheats and step == plan.steps  # a second pass over the test, so only at the end
        self._checkpoints.append(Checkpoint(step, fmean(losses) if losses else None, loss, guesses))
        return Training(
            perplexity=math.exp(loss),
            unigram_perplexity=data.unigram_perplexity,
            peeking_perplexity=math.exp(self._held_out_loss(hide_future=False)) if scores_peeking else None,
            seconds=time.perf_counter() - self._started,
            device=self._model.device,
            corpus=data.name,
            recipe=asdict(plan.recipe) if plan.recipe else None,
            steps=plan.steps,
            seed=plan.seed,
            parameters=self._model.parameters,
            vocabulary_size=len(data.vocabulary),
            training_tokens=data.training_tokens,
            test_tokens=data.test_tokens,
            probes=list(PROBES),
            checkpoints=list(self._checkpoints),
            tokens_read=step * min(BATCH_ROWS, len(data.rows)) * (ROW_TOKENS - 2),
        )

    def _held_out_loss(self, hide_future: bool) -> float:
        inputs, labels = self._test.inputs, self._test.labels
        parts = (slice(start, start + BATCH_ROWS) for start in range(0, len(inputs), BATCH_ROWS))
        batches = (Batch(inputs[part], labels[part]) for part in parts)
        total = sum(SCHEDULER.run_slice(self._model.summed_loss, batch, hide_future) for batch in batches)
        return total / self._data.test_tokens
