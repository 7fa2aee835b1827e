"""A training run in a process of its own.

After `backward()` torch has counted the CUDA devices, even for weights on the CPU. ZeroGPU's workers are forked from
the server and would inherit that count, so there the server never trains.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path

from mlm.training.corpus import read_corpus
from mlm.training.data import Dataset
from mlm.training.loop import Plan, train
from mlm.training.report import Training


def train_in_own_process(plan: Plan, out: Path, on_checkpoint: Callable[[Training], None]) -> None:
    """On the default corpus, and on the CPU."""
    environment = os.environ | {"MLM_DEVICE": "cpu", "CUDA_VISIBLE_DEVICES": "", "SPACES_ZERO_GPU": ""}
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, cwd=Path(__file__).parents[2]) as worker:
        assert worker.stdin and worker.stdout
        with worker.stdin:
            pickle.dump((plan, out), worker.stdin)
        with suppress(EOFError):
            while True:
                on_checkpoint(pickle.load(worker.stdout))
    if worker.returncode:
        raise ChildProcessError(f"The training process ended with status {worker.returncode}.")


def _work() -> None:
    """If the server goes, the next checkpoint finds the pipe closed, which ends this too."""
    plan, out = pickle.load(sys.stdin.buffer)
    pipe = sys.stdout.buffer

    def report(checkpoint: Training) -> None:
        pickle.dump(checkpoint, pipe)
        pipe.flush()

    os.nice(10)  # visitors' requests come first
    with redirect_stdout(sys.stderr):
        train(Dataset(read_corpus(None)), plan, out, report)


if __name__ == "__main__":
    _work()
