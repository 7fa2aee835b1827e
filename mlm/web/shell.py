"""What surrounds the tabs: the title, the guided path, the drawers, and the map that links are read by."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, TypeGuard

import gradio as gr

from mlm.classroom.lessons.guide import read_stops
from mlm.classroom.records.checklist import read_checklist
from mlm.web.markup import render
from mlm.web.panel import CLASS, component
from mlm.web.qr import qr_code
from mlm.web.serving import static_files
from mlm.web.settings import Control, Settings
from mlm.web.tab import Tab
from mlm.web.tabs import LINKS, TABS


class _Sharing(Settings):
    link: Annotated[str, Control("The link")] = ""


SHELL = Tab("shell", "", _Sharing, [qr_code], has_examples=False)


def add_header(title: str) -> None:
    markup = render("markup/page.html", "header", title)
    gr.HTML(markup, js_on_load=None, apply_default_css=False, elem_classes=CLASS, elem_id="lab-header")


def add_footer(demo: gr.Blocks) -> None:
    layout = dict(_places(demo, []))
    steps = [step for part in read_checklist(LINKS).values() for step in part]
    markup = render("markup/page.html", "footer", SHELL, read_stops(LINKS), steps, demo.title)
    described = {"title": demo.title, "tabs": layout, "imports": static_files.imports()}
    component(SHELL, markup, "start", layout=json.dumps(described))


def tabs_in(demo: gr.Blocks) -> list[Tab]:
    return [
        TABS[name]
        for name in (each.props.get("tab") for each in demo.blocks.values() if _is_panel(each))
        if name in TABS
    ]


def _places(parent: Any, path: list[str], taken: set[str] | None = None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each tab's name in a link, with the ids of the buttons that lead to it. An owner's tab is named by its label."""
    taken = set() if taken is None else taken
    for tabs in (child for child in parent.children if isinstance(child, gr.Tabs)):
        tabs.overflow_behavior = "wrap"
        tabs.elem_classes = [*(tabs.elem_classes or []), "lab-subtabs" if path else "lab-tabs"]
        for child in (child for child in tabs.children if isinstance(child, gr.Tab)):
            ours = next((TABS[each.props["tab"]] for each in child.children if _is_panel(each)), None)
            name = ours.id if ours else _own_name(child, taken | set(TABS))
            taken.add(name)
            child.elem_id = child.elem_id or f"tab-{name}"
            if len(child.children) == 1 and isinstance(child.children[0], gr.Tabs):
                yield from _places(child, [*path, child.elem_id], taken)
            else:
                yield name, {"path": [*path, child.elem_id], **(_described(ours) if ours else {})}


def _is_panel(block: object) -> TypeGuard[gr.HTML]:
    return isinstance(block, gr.HTML) and CLASS in (block.elem_classes or [])


def _own_name(tab: gr.Tab, taken: set[str]) -> str:
    name = re.sub(r"\W+", "-", str(tab.label if tab.id is None else tab.id).lower()).strip("-") or "tab"
    while name in taken:
        name += "-2"
    return name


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
