"""All that the server prints, which shows only where it has a process of its own."""

import httpx
import pytest


@pytest.mark.journey
def test_visitors_text_is_never_logged(visit, server):
    visit({"text": "A zebracrossing _."})
    server.result("fill_mask", text="zebracrossing _ \ud800.")
    server.error("fill_mask", text="zebracrossing")
    server.error("fill_mask", text="zebracrossing _", model="zebracrossing")
    server.view("fill.answer", text="zebracrossing", top_k="zebracrossing")
    httpx.get(f"{server.url}/?text=zebracrossing")
    assert "zebracrossing" not in server.log.read_text("utf-8")
