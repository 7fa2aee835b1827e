"""The page: one HTML component, whose script asks one endpoint for each view."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing
from dataclasses import asdict
from functools import partial
from typing import Any

import gradio as gr

from mlm.classroom.guide import read_checklist, read_stops
from mlm.errors import InputError, LabError, NoBlankError
from mlm.limits import one_of
from mlm.web import assets, sharing
from mlm.web.boundary import Request
from mlm.web.tabs import TABS
from mlm.web.views import render

_VIEWS: dict[str, Callable[[dict[str, str]], Iterator[str]]] = {
    **{f"{tab.id}.{name}": partial(tab.drafts, name) for tab in TABS for name in tab.views},
    "share.qr_code": lambda given: iter([sharing.qr_code(given.get("link", ""))]),
}
_UPDATE_SECONDS = 0.35


def add_page() -> None:
    settings = {tab.id: tab.defaults for tab in TABS}
    shell = render("page.shell", TABS, read_stops(settings), read_checklist(settings))
    gr.HTML(shell, js_on_load=assets.start_script(), apply_default_css=False)
    gr.api(view, api_name="view", api_visibility="undocumented")


async def view(name: str, settings: dict) -> AsyncIterator[dict]:  # type: ignore[type-arg]
    """Progress, or drafts if the view streams them, and then its HTML."""
    drafts: deque[str] = deque(maxlen=1)
    try:
        with closing(Request(lambda: drafts.extend(_drafts(name, settings)))) as request:
            shown = None
            while not (await asyncio.wait([request.answer], timeout=_UPDATE_SECONDS))[0]:
                update = {"draft": drafts[0]} if drafts else request.progress and {"progress": asdict(request.progress)}
                if update and update != shown:
                    yield (shown := update)
            request.answer.result()
        reply: dict[str, Any] = {"html": drafts[0]}
    except LabError as error:
        clickable = settings.get("text", "") if isinstance(error, NoBlankError) else ""
        problem = render("page.problem", str(error), clickable, not isinstance(error, InputError))
        reply = {"html": problem, "failed": True}
    yield reply


def _drafts(name: object, given: object) -> Iterator[str]:
    drafts = _VIEWS[one_of("The view", name, _VIEWS)]
    if not isinstance(given, dict) or not all(isinstance(value, str) for value in given.values()):
        raise InputError("The settings must map names to strings.")
    return drafts(given)
