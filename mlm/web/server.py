"""The Gradio app, and the launch settings that it depends on."""

from typing import Any

import gradio as gr
from gradio.block_function import BlockFunction
from gradio.state_holder import SessionState
from gradio.themes import Base, Font, LocalFont

from mlm.inference.devices import on_zero_gpu
from mlm.web import api, assets, page, tuning, warmup

# Gradio must take in far more than the lab admits, or the excess would wait where it should hear "busy".
_MAX_EVENTS = 2_000


class Lab(gr.Blocks):
    """Gradio takes styles and routes at launch, so they live here and a bare `demo.launch()` is complete."""

    def launch(self, *, prevent_thread_lock: bool = False, **options: Any) -> Any:  # type: ignore[override]
        if on_zero_gpu():
            warmup.load_for_zero_gpu()
        launched = super().launch(**_launch_options() | options, prevent_thread_lock=True)
        tuning.tune_running(self)
        warmup.warm_up_in_background()
        if not prevent_thread_lock:
            self.block_thread()
        return launched

    async def preprocess_data(
        self, block_fn: BlockFunction, inputs: list[Any], state: SessionState | None, *rest: Any, **named: Any
    ) -> Any:
        """Fill in the defaults of a short argument list. Gradio would log it, visitor's text and all."""
        defaults = [getattr(component, "value", None) for component in block_fn.inputs]
        inputs = [*inputs, *defaults[len(inputs) :]][: len(defaults)]
        return await super().preprocess_data(block_fn, inputs, state, *rest, **named)


def build() -> Lab:
    tuning.skip_usage_statistics()
    with Lab(title="Masked LM Lab", analytics_enabled=False, fill_width=True) as demo:
        page.add_page()
        api.add_endpoints()
    # On ZeroGPU an unset `max_size` becomes 1.
    demo.queue(max_size=_MAX_EVENTS, default_concurrency_limit=None)
    lab: Lab = demo
    return lab


def _launch_options() -> dict[str, Any]:
    # Fonts that ship with Gradio, so no other host is asked. Its weight 600 files have no Latin letters.
    theme = Base(
        font=[LocalFont("IBM Plex Sans", (400, 700)), Font("system-ui"), Font("sans-serif")],
        font_mono=[LocalFont("IBM Plex Mono", (400, 700)), Font("ui-monospace"), Font("monospace")],
    ).set(body_background_fill="#f8f6f1", body_background_fill_dark="#14161c")
    return {
        "theme": theme,
        "head": assets.head(),
        "favicon_path": assets.STATIC / "icon.svg",
        "app_kwargs": {"routes": assets.routes(), "exception_handlers": api.ERROR_HANDLERS},
        "ssr_mode": False,  # it would hide the routes above
        "max_threads": _MAX_EVENTS,
        "max_file_size": "1kb",  # nothing uses Gradio's upload route
        "footer_links": ["api", "gradio"],
        "run_history": False,
        "enable_monitoring": False,
        "pwa": False,
    }
