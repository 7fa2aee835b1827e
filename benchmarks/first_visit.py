"""A link opened with an empty cache, on a slow phone connection."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from benchmarks import harness
from benchmarks.harness import BARE, LAB, Row, Server, duration
from tests.browser.chromium import find_chromium

ROUNDS = 5
_SLOW = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
# The page times itself, so the figures leave out Playwright's own delays.
_WATCH = """
(function look() {
  if (!document.querySelector(".bars")?.offsetHeight) return requestAnimationFrame(look);
  const arrived = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  window.seen = [performance.now() / 1000, arrived.length, arrived.reduce((sum, each) => sum + each.transferSize, 0)];
})();
"""


def first_visit() -> Iterator[Row]:
    with harness.warm(LAB) as lab, harness.serving(BARE) as bare, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        # The first round fills the servers' own caches.
        _, *rounds = [[_visit(browser, server) for server in (bare, lab)] for _ in range(ROUNDS + 1)]
    medians = [map(statistics.median, zip(*visits, strict=True)) for visits in zip(*rounds, strict=True)]
    seconds, requests, sizes = zip(*medians, strict=True)
    ratio, measure = seconds[1] / seconds[0], "First answer at 1.6 Mbit/s and 150 ms, against a bare page, median"
    yield Row(measure, *map(duration, seconds), f"{ratio:.2f} of the time", "1.2", ratio <= 1.2)
    yield Row("Requests finished by then", *(f"{count:.0f}" for count in requests), "")
    yield Row("Their size", *(f"{size / 1000:.0f} kB" for size in sizes), "")


def _visit(browser: Browser, server: Server) -> list[float]:
    """Seconds, requests and bytes, until the bars are on show."""
    with browser.new_context(viewport={"width": 375, "height": 700}) as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", _SLOW)
        page.goto(f"http://127.0.0.1:{server.port}/", wait_until="commit")
        return page.wait_for_function("window.seen", polling=500, timeout=harness.TIMEOUT_SECONDS * 1000).json_value()
