"""`python -m benchmarks.unpatched sessions|polling` serves the lab with that patch of Gradio switched off."""

import sys
from functools import partial

import gradio as gr
from gradio import state_holder

from mlm.web.lab import load_app
from mlm.web.serving import patches

_apply_all = patches.apply


def apply_all_but(name: str, demo: gr.Blocks) -> None:
    owner, attribute = {"sessions": (state_holder, "SessionState"), "polling": (demo._queue, "sleep_when_free")}[name]
    original = getattr(owner, attribute)
    _apply_all(demo)
    setattr(owner, attribute, original)


if __name__ == "__main__":
    patches.apply = partial(apply_all_but, sys.argv[1])
    load_app().launch()
