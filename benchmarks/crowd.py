"""A class of 100 at once, through the API and through the page."""

import statistics
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks import harness
from benchmarks.harness import BASELINE, CLASS_SIZE, LAB, Row, Server, fetch, new_sentences, speed_up
from tests.browser.chromium import find_chromium

ROUNDS = 3


def crowd() -> Iterator[Row]:
    with harness.warm(BASELINE) as server:
        baseline = _measure(server, _enter_on_baseline_page)
    with harness.warm(LAB) as server:
        lab = _measure(server, _enter_on_lab_page, opens=lambda: server.view("fill.answer", text=_OPENING_TEXT))
    measures = {
        "100 different sentences at once, 95th percentile": 3.5,
        "100 times the same sentence, 95th percentile": 6,
        "100 open pages press Enter, 95th percentile": None,
        "100 new visitors load the page and press Enter, 95th percentile": None,
    }
    for (measure, target), theirs, ours in zip(measures.items(), baseline, lab, strict=True):
        yield speed_up(measure, theirs, ours, target)


_OPENING_TEXT = "The capital of France is [MASK]."


def _measure(
    server: Server, enter: Callable[[Server, str], None], opens: Callable[[], None] = lambda: None
) -> list[float]:
    paths = _page_files(server)

    def arrive(text: str) -> None:
        with server.connect() as connection:
            for path in paths:
                fetch(connection, path)
        opens()
        enter(server, text)

    def rounds(work: Callable[[str], object], texts: Callable[[], list[str]]) -> float:
        return statistics.median(harness.percentile_95(harness.all_at_once(work, texts())) for _ in range(ROUNDS))

    fill, different = partial(server.call, "fill_mask"), partial(new_sentences, CLASS_SIZE)
    return [
        rounds(fill, different),
        rounds(fill, lambda: new_sentences(1) * CLASS_SIZE),
        rounds(partial(enter, server), different),
        rounds(arrive, different),
    ]


def _page_files(server: Server) -> list[str]:
    """All that Chromium fetches to open the page with an empty cache."""
    paths = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda route: route.abort())
        page.on("response", lambda response: response.ok and paths.append(urlsplit(response.url).path))
        page.goto(f"http://127.0.0.1:{server.port}/", wait_until="networkidle")
    return [path for path in paths if path.startswith("/") and "/call/" not in path]


def _enter_on_lab_page(server: Server, text: str) -> None:
    server.view("fill.answer", text=text)


def _enter_on_baseline_page(server: Server, text: str) -> None:
    session = uuid.uuid4().hex
    with server.connect() as connection:
        fetch(connection, "/gradio_api/queue/join", {"data": [text], "fn_index": 0, "session_hash": session})
        if b'"success":true' not in fetch(connection, f"/gradio_api/queue/data?session_hash={session}"):
            raise harness.RefusedError("the baseline's page got no answer")
