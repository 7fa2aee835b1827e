"""Memory over many requests, models and rows, and ten times too many visitors."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import LAB, RefusedError, Row, Server, duration, new_sentences, timed
from mlm.inference.table import names

FLOOD = 1_000


def memory() -> Iterator[Row]:
    with harness.warm(LAB) as server:
        server.call("compare", *new_sentences(1))
        yield _within("Memory with BERT and GPT-2", server.gigabytes(), 2.5)
        before = _after_requests(server, 500)
        after = _after_requests(server, 2_000)
        growth = f"{(after - before) * 1000:+.0f} MB"
        measure = "Memory over 2,000 different requests"
        yield Row(measure, f"{before:.2f} GB before", f"{after:.2f} GB", growth, "flat (3%)", after <= 1.03 * before)
        _use_every_model(server)
        yield _within("Memory with every model used", server.gigabytes(), 8)


def flood() -> Iterator[Row]:
    with harness.warm(LAB) as server:
        before, refusals = server.gigabytes(), []
        start = time.perf_counter()

        def ask(text: str) -> None:
            try:
                server.call("fill_mask", text)
            except RefusedError as error:
                if "busy" not in str(error):
                    raise
                refusals.append(time.perf_counter() - start)

        last = max(harness.all_at_once(ask, new_sentences(FLOOD)))
        grown = server.gigabytes() - before
        afterwards = statistics.median(timed(server.call, "fill_mask", text) for text in new_sentences(10))
    answered = f"{FLOOD - len(refusals)} answered by {duration(last)}"
    refused = f"{len(refusals)} told “busy” by {duration(max(refusals, default=0))}"
    recovery = f"{grown * 1000:+.0f} MB; next request {duration(afterwards)}"
    yield Row("1,000 requests at once", "", f"{answered}, {refused}", recovery, "none lost", bool(refusals))


def worksheet() -> Iterator[Row]:
    """A run of one row is the start-up, and is taken off the other two."""
    seconds, peaks = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        for rows in 1, 500, 2_000:
            Path(folder, "sheet.txt").write_text("\n".join(new_sentences(rows)))
            start = time.perf_counter()
            _, held = harness.command("worksheet", f"{folder}/sheet.txt", "--json")
            seconds[rows] = time.perf_counter() - start
            peaks[rows] = max(held[-len(held) // 4 :])  # loading the model has a brief peak of its own
    short, long = ((seconds[rows] - seconds[1]) / rows for rows in (500, 2_000))
    yield Row(
        "`mlm worksheet`, 2,000 rows against 500",
        f"{duration(short)} a row, {peaks[500]:.2f} GB",
        f"{duration(long)} a row, {peaks[2_000]:.2f} GB",
        f"{long / short:.2f} of the time a row",
        "linear (1.25); flat (10%)",
        long <= 1.25 * short and peaks[2_000] <= 1.1 * peaks[500],
    )


def _after_requests(server: Server, count: int) -> float:
    with ThreadPoolExecutor(50) as pool:
        list(pool.map(partial(server.call, "fill_mask"), new_sentences(count)))
    time.sleep(2)  # measured at rest, so that the last batch's working memory is not counted
    return server.gigabytes()


def _use_every_model(server: Server) -> None:
    for masked in names("masked"):
        for causal in names("causal"):
            server.call("compare", *new_sentences(1), masked, causal)
    server.view("finetune.answer", text="The soup was cold.", question="What was cold?")


def _within(measure: str, gigabytes: float, limit: float) -> Row:
    return Row(measure, "", f"{gigabytes:.2f} GB", "", f"{limit:g} GB", gigabytes <= limit)
