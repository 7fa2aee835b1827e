"""Result -> HTML, through Jinja macros that escape all that they are given. This folder has those that tabs share."""

import math
from pathlib import Path
from urllib.parse import urlencode

import jinja2

from mlm import cloze, results, wording
from mlm.inference import table
from mlm.web.serving import static_files

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters |= {name: getattr(wording, name) for name in wording.FILTERS}
_environment.filters |= {"exp": math.exp, "log": math.log, "label": table.label}
_environment.globals |= {
    "MODELS": table.MODELS,
    "count_words": cloze.count_words,
    "direct_address": static_files.direct_address,
    "find_blanks": cloze.find_blanks,
    "tab_file": static_files.tab_file,
    "link": lambda tab, **settings: "?" + urlencode({"tab": tab, **settings}),
    "notes_of": results.notes,
    "origins_of": results.origins,
}


def render(file: str, macro: str, *arguments: object) -> str:
    return str(getattr(_environment.get_template(file).module, macro)(*arguments))
