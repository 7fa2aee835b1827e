"""The tiny model: what a default run reaches, and what it costs other visitors."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import harness
from benchmarks.harness import LAB, Row, Session
from benchmarks.latency import beside


def training() -> Iterator[Row]:
    yield _default_run("State of the Union")
    brown = Path(os.environ.get("BROWN") or Path.home() / "nltk_data/corpora/brown.zip")
    if brown.is_file():
        yield _default_run("Brown", "--corpus", str(brown.resolve()))
    else:
        yield Row("Held-out perplexity, Brown", "", "not measured: set BROWN to NLTK's brown.zip", "")
    with harness.warm(LAB) as server:

        def watch() -> None:
            page = Session()
            while "data-again" in server.view("train.answer", page, live="1")["html"]:
                time.sleep(2.5)

        yield beside(server, "a training run", watch)


def _default_run(corpus: str, *flags: str) -> Row:
    result, gigabytes = _train(*flags)
    ratio = result["perplexity"] / result["unigram_perplexity"]
    return Row(
        f"Held-out perplexity, {corpus}",
        f"{result['unigram_perplexity']:.0f} by word frequency",
        f"{result['perplexity']:.0f} in {result['seconds']:.0f} s, {gigabytes:.2f} GB",
        f"{ratio:.2f} of the baseline",
        "0.45; 2 GB",
        ratio <= 0.45 and gigabytes < 2,
    )


def _train(*flags: str) -> tuple[dict[str, Any], float]:
    printed, gigabytes = harness.command("train", "--json", *flags)
    return json.loads(printed), max(gigabytes)
