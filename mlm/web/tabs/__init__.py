"""One folder a tab: `__init__.py` has its `TAB`, beside `markup.html`, and perhaps `code.jinja` and `script.js`."""

import importlib
import pkgutil

from mlm.web.tab import Tab

TABS: dict[str, Tab] = {
    folder.name: importlib.import_module(f"{__name__}.{folder.name}").TAB for folder in pkgutil.iter_modules(__path__)
}
LINKS = {id_: list(tab.settings.linked()) for id_, tab in TABS.items()}  # what a link to each may name
