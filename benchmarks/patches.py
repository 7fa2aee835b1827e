"""What each patch in `mlm/web/serving/patches.py` is worth. The baseline is the lab without that one patch."""

import statistics
import time
from collections.abc import Iterator
from functools import partial

from benchmarks import harness
from benchmarks.harness import CLASS_SIZE, LAB, Row, crowd_wait, new_sentences, speed_up, timed

ROUNDS = 3
IDLE_CALLS = 30
_PATCHES = {"sessions": "Light sessions", "polling": "Slower polling"}
_MEASURES = ("100 different sentences at once, 95th percentile", "one sentence when idle, median")


def patches() -> Iterator[Row]:
    patched = _measure(LAB)
    for name, title in _PATCHES.items():
        unpatched = _measure(["-m", "benchmarks.unpatched", name])
        for measure, without, with_it in zip(_MEASURES, unpatched, patched, strict=True):
            yield speed_up(f"{title}: {measure}", without, with_it)


def _measure(arguments: list[str]) -> tuple[float, float]:
    with harness.warm(arguments) as server:
        fill = partial(server.call, "fill_mask")
        idle = []
        for text in new_sentences(IDLE_CALLS):
            time.sleep(0.25)
            idle.append(timed(fill, text))
        return crowd_wait(fill, partial(new_sentences, CLASS_SIZE), ROUNDS), statistics.median(idle)
