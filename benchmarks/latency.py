"""One visitor: the wait for the page, for a sentence, and behind somebody else's long job."""

import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import mlm
from benchmarks import harness
from benchmarks.harness import BASELINE, LAB, Row, Server, duration, new_sentences, speed_up, timed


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
    from benchmarks.baseline import fill_mask

    # Alternating blocks share any drift in the machine's speed. Each block's first calls warm it up.
    seconds: list[list[float]] = [[], []]
    for _ in range(5):
        for times, fill in zip(seconds, (fill_mask, mlm.fill_mask), strict=True):
            times += [timed(fill, text) for text in new_sentences(23)][3:]
    baseline, lab = map(statistics.median, seconds)
    yield speed_up("One new sentence, in process, median", baseline, lab, 1.7)


def giving_way() -> Iterator[Row]:
    with harness.warm(LAB) as server:
        twenty_long_passes = " ".join(new_sentences(20) + ["Nothing else happened that day."] * 35)
        yield beside(server, "20 passes of 490 tokens", lambda: server.call("fill_mask", twenty_long_passes))


def beside(server: Server, job_name: str, job: Callable[[], object]) -> Row:
    def short_request() -> float:
        time.sleep(0.25)
        return timed(server.call, "fill_mask", *new_sentences(1))

    idle = statistics.median(short_request() for _ in range(20))
    with ThreadPoolExecutor(1) as pool:
        running, waits = pool.submit(job), []
        while not running.done():
            waits.append(short_request())
        running.result()
    busy = harness.percentile_95(waits)
    measure = f"A short request during {job_name}, 95th percentile"
    return Row(
        measure, f"{duration(idle)} when idle", duration(busy), f"{busy / idle:.1f}× idle", "5×", busy <= 5 * idle
    )
