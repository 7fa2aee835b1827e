"""One visitor: the wait for the page, for a sentence, and behind somebody else's long job."""

import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import mlm
from benchmarks import harness
from benchmarks.harness import (
    BASELINE,
    CLASS_SIZE,
    LAB,
    RefusedError,
    Row,
    Server,
    duration,
    new_sentences,
    slow_down,
    speed_up,
    timed,
)
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED


def start() -> Iterator[Row]:
    seconds: list[list[float]] = [[], []]
    for _ in range(3):
        for times, arguments in zip(seconds, (BASELINE, LAB), strict=True):
            with harness.serving(arguments) as server:
                times.append(server.seconds_to_first_page)
    baseline, lab = map(statistics.median, seconds)
    ratio = lab / baseline
    yield Row("Start to first page", duration(baseline), duration(lab), f"{ratio:.2f} of the time", "0.6", ratio <= 0.6)


def single() -> Iterator[Row]:
    import torch

    from benchmarks.baseline import fill_mask

    # Alternating blocks share any drift in the machine's speed. Each block's first calls warm it up.
    seconds: list[list[float]] = [[], []]
    for _ in range(5):
        for times, fill in zip(seconds, (fill_mask, mlm.fill_mask), strict=True):
            times += [timed(fill, text) for text in new_sentences(23)][3:]
    baseline, lab = map(statistics.median, seconds)
    yield speed_up("One new sentence, in process, median", baseline, lab)
    # No pass can be quicker than reading the weights that it multiplies by.
    weights = torch.ones(get_model(DEFAULT_MASKED, "masked").network.body_parameters)
    floor = statistics.median(timed(weights.sum) for _ in range(20))
    yield Row("Reading as many bytes as BERT's weights, once", "", duration(floor), f"{floor / lab:.2f} of a sentence")


def neighbour() -> Iterator[Row]:
    with harness.warm(LAB) as server:
        idle = statistics.median(short_request(server) for _ in range(30))
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
            try:
                beside_it = statistics.median(short_request(server) for _ in range(30))
            finally:
                busy.kill()
    yield slow_down("One fill beside one busy process, median", idle, beside_it, 2)


def stopping() -> Iterator[Row]:
    with harness.warm(LAB) as server, ThreadPoolExecutor(CLASS_SIZE) as pool:
        for text in new_sentences(CLASS_SIZE):
            pool.submit(server.call, "influence", text)
        time.sleep(2)
        server.process.send_signal(signal.SIGINT)
        seconds = timed(server.process.wait, harness.TIMEOUT_SECONDS)
    yield Row("Ctrl-C with 100 jobs waiting", "", duration(seconds), "", "3 s", seconds <= 3)


def giving_way() -> Iterator[Row]:
    with harness.warm(LAB) as server:
        twenty_long_passes = " ".join(new_sentences(20) + ["Nothing else happened that day."] * 35)
        yield beside(server, "20 passes of 490 tokens", lambda: server.call("fill_mask", twenty_long_passes))
        yield beside(server, "300 long requests from one client", partial(_hog, server))


def _hog(server: Server) -> None:
    def ask(text: str) -> None:
        with suppress(RefusedError):
            server.call("fill_mask", text + " Nothing else happened that day." * 30)

    harness.all_at_once(ask, new_sentences(300))


def beside(server: Server, job_name: str, job: Callable[[], object]) -> Row:
    idle = statistics.median(short_request(server) for _ in range(20))
    with ThreadPoolExecutor(1) as pool:
        running, waits = pool.submit(job), []
        while not running.done():
            waits.append(short_request(server))
        running.result()
    return slow_down(f"A short request during {job_name}, 95th percentile", idle, harness.percentile_95(waits), 5)


def short_request(server: Server) -> float:
    time.sleep(0.25)
    return timed(partial(server.view, "fill.answer", text=new_sentences(1)[0]))
