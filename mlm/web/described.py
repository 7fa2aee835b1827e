"""What the scripts are told about a tab. `TabLayout` in `static/types.d.ts` names the fields."""

import re
from typing import Any

from mlm.web.markup import render
from mlm.web.tab import Tab


def described(tab: Tab) -> dict[str, Any]:
    defaults, linked = tab.settings.defaults(), tab.settings.linked()
    return {
        "opening": {name: tab.opening[name] for name in linked},
        "rules": {name: each.rules() | {"default": defaults[name]} for name, each in linked.items()},
        "folds": re.findall(r'data-fold="(\w+)"', render("markup/page.html", "panel", tab)),
        "figures": {name: view.__name__ for name, view in tab.figures.items()},
        "keepsTyped": tab.keeps_typed,
        "hasSlides": tab.has_slides,
        "exampleTexts": [example.settings.get("text") for example in tab.examples],
    }
