"""The runs that visitors share. Each preset trains once, one at a time, and is then kept."""

import functools
import logging
import os
import tempfile
import threading
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from mlm import limits
from mlm.errors import LabError, ModelError
from mlm.inference.devices import on_zero_gpu
from mlm.inference.model import Model
from mlm.inference.table import ModelSpec
from mlm.training.corpus import read_corpus
from mlm.training.data import Dataset
from mlm.training.loop import DEFAULT_STEPS, MAX_STEPS, Plan, train
from mlm.training.own_process import train_in_own_process
from mlm.training.presets import NAMES, plan_of
from mlm.training.report import Training

_log = logging.getLogger(__name__)


@dataclass
class Run:
    preset: str
    plan: Plan
    latest: Training | None = None
    model: Model | None = None  # set once the run has finished
    failure: str = ""


class SharedRuns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._runs: dict[str, Run] = {}
        self._queue: deque[Run] = deque()  # the first is the one in training

    def watch(self, preset: str) -> Run:
        """The preset's run, which is queued if this is the first request for it. A failure is told once."""
        limits.one_of("preset", preset, NAMES)
        with self._lock:
            if preset not in self._runs:
                self._runs[preset] = Run(preset, live_plan(preset))
                self._queue.append(self._runs[preset])
                if len(self._queue) == 1:
                    threading.Thread(target=self._work, name="mlm-training", daemon=True).start()
            if self._runs[preset].failure:
                raise ModelError(self._runs.pop(preset).failure)
            return self._runs[preset]

    def finished(self, preset: str) -> Run | None:
        """The run, if somebody has already trained it. This starts nothing."""
        with self._lock:
            return run if (run := self._runs.get(preset)) and run.model else None

    def runs_ahead_of(self, run: Run) -> int:
        with self._lock:
            return self._queue.index(run) if run in self._queue else 0

    @functools.cached_property
    def _data(self) -> Dataset:
        return Dataset(read_corpus(None))

    @functools.cached_property
    def _folder(self) -> "tempfile.TemporaryDirectory[str]":
        return tempfile.TemporaryDirectory(prefix="mlm-tiny-")

    def _work(self) -> None:
        while True:
            run = self._queue[0]
            try:
                out = Path(self._folder.name, run.preset)
                on_checkpoint = functools.partial(setattr, run, "latest")
                if on_zero_gpu():
                    train_in_own_process(run.plan, out, on_checkpoint)
                else:
                    train(self._data, run.plan, out, on_checkpoint)
                name = "The twin" if run.plan.is_causal else "Tiny BERT"
                run.model = Model(name, ModelSpec(str(out), None, "causal" if run.plan.is_causal else "masked", name))
            except Exception as error:
                _log.exception("The training run %r failed.", run.preset)  # no visitor's text goes into one
                run.failure = (
                    str(error) if isinstance(error, LabError) else f"Training failed ({type(error).__name__})."
                )
            with self._lock:
                self._queue.popleft()
                if not self._queue:
                    return


def live_plan(preset: str) -> Plan:
    chosen = os.environ.get("MLM_TRAIN_STEPS", str(DEFAULT_STEPS))
    steps = limits.whole_number("MLM_TRAIN_STEPS", int(chosen) if chosen.isdecimal() else chosen, 1, MAX_STEPS)
    return plan_of(preset, steps)


RUNS = SharedRuns()
