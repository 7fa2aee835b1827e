"""The page: one HTML component, whose script asks one endpoint for each view."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing
from typing import Any

import gradio as gr

from mlm.errors import InputError, LabError, NoBlankError
from mlm.inference.caller import POLL_SECONDS
from mlm.limits import one_of
from mlm.web import assets
from mlm.web.boundary import Request
from mlm.web.tab import Settings
from mlm.web.tabs import TABS
from mlm.web.views import render

_VIEWS = {f"{tab.id}.{name}": (tab, show) for tab in TABS for name, show in tab.views.items()}


def add_page() -> None:
    gr.HTML(render("page.shell", TABS), js_on_load=assets.start_script(), apply_default_css=False)
    gr.api(view, api_name="view", api_visibility="undocumented")


async def view(name: str, settings: dict) -> AsyncIterator[dict]:  # type: ignore[type-arg]
    """Progress while the work runs, then the view's HTML."""
    try:
        with closing(Request(lambda: _render_view(name, settings))) as request:
            shown = None
            while not (await asyncio.wait([request.answer], timeout=POLL_SECONDS * 2))[0]:
                if (progress := request.progress) and progress != shown:
                    shown = progress
                    yield {"progress": progress.message, "fraction": progress.fraction}
            reply: dict[str, Any] = {"html": request.answer.result()}
    except LabError as error:
        clickable = settings.get("text", "") if isinstance(error, NoBlankError) else ""
        problem = render("page.problem", str(error), clickable, not isinstance(error, InputError))
        reply = {"html": problem, "failed": True}
    yield reply


def _render_view(name: object, given: object) -> str:
    tab, show = _VIEWS[one_of("The view", name, _VIEWS)]
    if not isinstance(given, dict) or not all(isinstance(value, str) for value in given.values()):
        raise InputError("The settings must map names to strings.")
    return show(Settings({**tab.defaults, **given}))
