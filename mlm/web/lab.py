"""The `gr.Blocks` that `app.py` fills, and the launch settings that the lab depends on."""

import atexit
import gc
import os
import runpy
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import gradio as gr
from gradio.themes import Base, Font, LocalFont
from starlette.middleware import Middleware

from mlm.inference import table
from mlm.inference.devices import on_zero_gpu
from mlm.inference.scheduling.scheduler import MAX_LONG_JOBS
from mlm.web import shell
from mlm.web.serving import api, patches, static_files, warmup
from mlm.web.serving.admission import Admission
from mlm.web.serving.front_page import FrontPage
from mlm.web.serving.jobs import MAX_REQUESTS
from mlm.web.serving.static_cache import StaticCache

# Gradio must take in more than the lab admits, or the excess would wait where it should hear "busy".
_MAX_EVENTS = 2 * MAX_REQUESTS + MAX_LONG_JOBS


class Lab(gr.Blocks):
    """A `gr.Blocks` with the lab's header, endpoints and styles. `models` adds Hub ids or folders to its menus."""

    def __init__(
        self,
        title: str = "Masked LM Lab",
        *,
        models: Sequence[str | Path] = (),
        causal_models: Sequence[str | Path] = (),
        **options: Any,
    ) -> None:
        for source in models:
            table.add(str(source), "masked")
        for source in causal_models:
            table.add(str(source), "causal")
        # Gradio would otherwise rebuild a pandas summary of past requests after each new one.
        os.environ.setdefault("GRADIO_ANALYTICS_MAX_EVENTS", "1")
        os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(2**62))
        self._is_framed = False
        super().__init__(title=title, **{"analytics_enabled": False, "fill_width": True, **options})
        self.queue(max_size=_MAX_EVENTS)  # on ZeroGPU an unset size becomes 1

    def __enter__(self) -> Self:
        super().__enter__()
        if not self._is_framed:
            shell.add_header(str(self.title))
        return self

    def __exit__(self, exc_type: type[BaseException] | None = None, *rest: object) -> None:
        if exc_type is None and not self._is_framed:
            self._is_framed = True
            self.fill_expected_parents()  # so that a bare `gr.Tab` has its `gr.Tabs`
            shell.add_footer(self)
            api.add_endpoints()
        super().__exit__(exc_type, *rest)

    def launch(self, *, prevent_thread_lock: bool = False, **options: Any) -> Any:  # type: ignore[override]
        """As `gr.Blocks.launch`. An owner's `head` and `app_kwargs` are added to the lab's."""
        if on_zero_gpu():
            warmup.load_for_zero_gpu()
        theirs, tabs = options.pop("app_kwargs", None) or {}, shell.tabs_in(self)
        ours = [Middleware(Admission, self), Middleware(StaticCache), Middleware(FrontPage, self)]
        app_kwargs = theirs | {
            "routes": [
                *static_files.routes(),
                *(route for tab in tabs for route in tab.routes),
                *theirs.get("routes", []),
            ],
            "middleware": [*theirs.get("middleware", []), *ours],
            "exception_handlers": api.ERROR_HANDLERS | theirs.get("exception_handlers", {}),
        }
        head = static_files.head() + (options.pop("head", None) or "")
        launched = super().launch(**_defaults() | options, head=head, app_kwargs=app_kwargs, prevent_thread_lock=True)
        patches.apply(self)
        self.server.config.timeout_graceful_shutdown = 1  # after Ctrl-C, uvicorn would wait for every open stream
        atexit.register(gc.freeze)  # and Python would spend seconds collecting what is about to go anyway
        warmup.warm_up_in_background(tabs)
        if not prevent_thread_lock:
            self.block_thread()
        return launched


def load_app() -> Lab:
    """The `demo` of `app.py`, which an installed copy carries inside the package."""
    package = Path(__file__).parents[1]
    in_wheel = package / "_app.py"
    demo: Lab = runpy.run_path(str(in_wheel if in_wheel.is_file() else package.parent / "app.py"))["demo"]
    return demo


def _defaults() -> dict[str, Any]:
    # Fonts that ship with Gradio, so no other host is asked. Its weight 600 files have no Latin letters.
    theme = Base(
        font=[LocalFont("IBM Plex Sans", (400, 700)), Font("system-ui"), Font("sans-serif")],
        font_mono=[LocalFont("IBM Plex Mono", (400, 700)), Font("ui-monospace"), Font("monospace")],
    ).set(body_background_fill="#f8f6f1", body_background_fill_dark="#14161c")
    return {
        "theme": theme,
        "favicon_path": static_files.WEB / "static/icon.svg",
        "ssr_mode": False,  # it would hide the lab's routes
        "max_threads": _MAX_EVENTS,
        "max_file_size": "25mb",  # for an owner's components: the lab's own tabs upload nothing that way
        "footer_links": ["api", "gradio"],
        "run_history": False,
        "enable_monitoring": False,
        "pwa": False,
    }
