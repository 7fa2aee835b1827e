import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import find_chromium
from tests.browser.visitor import Visitor

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture
def visit(browser, server):
    """Opens the lab in a fresh browser profile. No visit may log an error or reach another host."""
    visitors = []

    def open_lab(query="", *, at=server, **options):
        visitors.append(Visitor(browser, at, **options))
        if query is not None:
            visitors[-1].open(query)
        return visitors[-1]

    yield open_lab
    for visitor in visitors:
        visitor.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
