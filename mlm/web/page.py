"""The page: one HTML component, whose script asks one endpoint for each view."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from dataclasses import asdict
from typing import Any

import gradio as gr

from mlm.errors import InputError, LabError, NoBlankError
from mlm.limits import one_of
from mlm.web import assets
from mlm.web.boundary import Request
from mlm.web.tabs import TABS
from mlm.web.views import render

_VIEWS = {f"{tab.id}.{name}": (tab, name) for tab in TABS for name in tab.views}
_UPDATE_SECONDS = 0.35


def add_page() -> None:
    gr.HTML(render("page.shell", TABS), js_on_load=assets.start_script(), apply_default_css=False)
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
    tab, view_name = _VIEWS[one_of("The view", name, _VIEWS)]
    if not isinstance(given, dict) or not all(isinstance(value, str) for value in given.values()):
        raise InputError("The settings must map names to strings.")
    return tab.drafts(view_name, given)
