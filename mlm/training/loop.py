"""One training run. Each step is a slice of the scheduler's time, so short requests go first."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from mlm import limits
from mlm.errors import InputError, LabError
from mlm.inference.devices import preferred_device
from mlm.inference.model import BUILD_LOCK
from mlm.inference.scheduling.caller import Progress, current_caller
from mlm.inference.scheduling.scheduler import SCHEDULER
from mlm.masking import Recipe
from mlm.training.data import BATCH_ROWS, ROW_TOKENS, Batch, Dataset
from mlm.training.report import Checkpoint, Hidden, Training
from mlm.training.saving import saving_to

if TYPE_CHECKING:
    from mlm.training.tiny import TinyBert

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
    recipe: Recipe | None  # with None it learns the next token
    steps: int = DEFAULT_STEPS
    seed: int = 0
    is_causal: bool = False  # the next token is hidden from it. With no recipe and without this, it cheats.
    hidden_rates: tuple[float, ...] = ()  # once trained, it is also tested with each of these shares hidden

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


def first_losses(data: Dataset, plan: Plan, steps: int) -> list[float | None]:
    """How a run starts on the CPU, which is enough to tell whether the code still trains as it did."""
    model, batches = _new_model(data, plan, "cpu"), data.batches(plan.recipe, plan.seed)
    return [SCHEDULER.run_slice(model.learn, next(batches)) for _ in range(steps)]


def _new_model(data: Dataset, plan: Plan, device: str) -> "TinyBert":
    with BUILD_LOCK:
        from mlm.training.tiny import TinyBert

        return SCHEDULER.run_slice(TinyBert, data.vocabulary, plan.steps, plan.seed, device, plan.is_causal)


class _Run:
    def __init__(self, data: Dataset, plan: Plan, device: str) -> None:
        self._data, self._plan, self._reads_left = data, plan, plan.recipe is None  # as it is tested, at least
        self._model = _new_model(data, plan, device)
        self._test = data.next_token_test if self._reads_left else data.test
        self._targets = 0
        self._checkpoints: list[Checkpoint] = []
        self._started = time.perf_counter()

    def finish(self, out: Path | None, on_checkpoint: Callable[[Training], None]) -> Training:
        steps, losses = self._plan.steps, []
        batches = self._data.batches(self._plan.recipe, self._plan.seed)
        stops = {math.ceil(steps * number / CHECKPOINTS) for number in range(1, CHECKPOINTS + 1)}
        on_checkpoint(result := self._check(0, []))
        for step in range(1, steps + 1):
            current_caller().on_progress(Progress(f"Step {step:,} of {steps:,}", step / steps))
            self._targets += (batch := next(batches)).targets
            if (loss := SCHEDULER.run_slice(self._model.learn, batch)) is not None:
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
        loss = self._held_out_loss(self._test, hide_future=self._reads_left)
        guesses = [SCHEDULER.run_slice(self._model.guess, text, self._reads_left) for text in PROBES]
        is_last = step == plan.steps  # further tests take time, so they wait until then
        scores_peeking = is_last and self._reads_left and not plan.is_causal
        self._checkpoints.append(Checkpoint(step, fmean(losses) if losses else None, loss, guesses))
        return Training(
            perplexity=math.exp(loss),
            unigram_perplexity=data.unigram_perplexity,
            peeking_perplexity=math.exp(self._held_out_loss(self._test)) if scores_peeking else None,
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
            is_causal=plan.is_causal,
            targets=self._targets,
            with_more_hidden=[
                Hidden(rate, math.exp(self._held_out_loss(data.test_with_hidden(rate))))
                for rate in (plan.hidden_rates if is_last else ())
            ],
        )

    def _held_out_loss(self, test: Batch, hide_future: bool = False) -> float:
        inputs, labels = test.inputs, test.labels
        parts = (slice(start, start + BATCH_ROWS) for start in range(0, len(inputs), BATCH_ROWS))
        batches = (Batch(inputs[part], labels[part]) for part in parts)
        total = sum(SCHEDULER.run_slice(self._model.summed_loss, batch, hide_future) for batch in batches)
        return total / self._data.test_tokens
