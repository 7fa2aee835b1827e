"""What surrounds the tabs: the title, the guided path, the drawers, and the map that links are read by."""

import json
import re
from typing import Annotated, Any

import gradio as gr

from mlm.classroom.lessons.guide import read_stops
from mlm.classroom.records.checklist import read_checklist
from mlm.web.layout import Place
from mlm.web.markup import render
from mlm.web.panel import CLASS, component
from mlm.web.qr import qr_code
from mlm.web.settings import Control, Settings
from mlm.web.tab import Tab
from mlm.web.tabs import LINKS


class _Sharing(Settings):
    link: Annotated[str, Control("The link")] = ""


SHELL = Tab("shell", "", _Sharing, [qr_code], has_examples=False)


def add_header(title: str) -> None:
    markup = render("markup/page.html", "header", title)
    gr.HTML(markup, js_on_load=None, apply_default_css=False, elem_classes=CLASS, elem_id="lab-header")


def add_footer(demo: gr.Blocks, places: dict[str, Place]) -> None:
    layout = {name: {"path": each.path, **(_described(each.tab) if each.tab else {})} for name, each in places.items()}
    steps = [step for part in read_checklist(LINKS).values() for step in part]
    markup = render("markup/page.html", "footer", SHELL, read_stops(LINKS), steps, demo.title, demo.space_id)
    described = {"title": demo.title, "tabs": layout}
    component(SHELL, markup, "start", layout=json.dumps(described))


def _described(tab: Tab) -> dict[str, Any]:
    defaults, linked = tab.settings.defaults(), tab.settings.linked()
    return {
        "opening": {name: tab.opening[name] for name in linked},
        "rules": {name: each.rules() | {"default": defaults[name]} for name, each in linked.items()},
        "folds": re.findall(r'data-fold="(\w+)"', render("markup/page.html", "panel", tab)),
        "figures": {name: view.__name__ for name, view in tab.figures.items()},
        "keepsTyped": tab.keeps_typed,
        "exampleTexts": [example.settings.get("text") for example in tab.examples],
    }
