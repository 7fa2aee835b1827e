"""A student at a browser."""

import re
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect


class Visitor:
    def __init__(self, browser, server, width=1280, expected_errors="$^", **options):
        self.server = server
        self.context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        self.context.set_default_timeout(120_000)
        self.problems, self.requests = [], []
        self._expected = re.compile(expected_errors)
        self.context.on("console", lambda message: message.type == "error" and self._problem(message.text))
        self.context.on("weberror", lambda failure: self._problem(str(failure.error)))
        self.context.on("request", self._request)
        self.page = self.context.new_page()
        self.root = self.page  # a frame, when the lab is embedded

    def _problem(self, text):
        if not self._expected.search(text):
            self.problems.append(text)

    def _request(self, request):
        self.requests.append(request)
        if urlsplit(request.url).hostname not in ("127.0.0.1", "localhost", None):
            self.problems.append(f"request to {request.url}")

    def open(self, query):
        query = query if isinstance(query, str) else urlencode(query)
        self.page.goto(query if query.startswith("http") else f"{self.server.url}/?{query}")
        self.settle()

    def settle(self):
        self.panel.wait_for()
        expect(self.root.locator("[aria-busy=true]")).to_have_count(0, timeout=300_000)

    @property
    def panel(self):
        return self.root.locator("[data-panel]:not([hidden])")

    @property
    def answer(self):
        return self.panel.locator(".slot.answer")

    def field(self, name):
        return self.panel.locator(f"[name={name}]")

    def enter(self, text, name="text"):
        self.field(name).fill(text)
        self.field(name).press("Enter")
        self.settle()

    def click(self, name, role="button"):
        self.root.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def unfold(self, name):
        fold = self.panel.locator(f"[data-fold={name}]")
        # The page hears of an opened fold a moment after the click.
        fold.evaluate("fold => { window.toggled = new Promise(done => fold.addEventListener('toggle', done)); }")
        fold.locator("> summary").click()
        fold.evaluate("() => window.toggled.then(() => null)")
        self.settle()
        return fold

    def bars(self, within=None):
        rows = (within or self.answer).locator(".bars tr").all_inner_texts()
        return [tuple(row.split()) for row in rows]

    def module(self, name, script, argument=None):
        """Run `script(module, argument)` on one of the page's own JavaScript modules."""
        address = self.page.locator(f"link[href$='/{name}']").evaluate("link => link.href")
        return self.page.evaluate(f"async ([at, value]) => ({script})(await import(at), value)", [address, argument])
