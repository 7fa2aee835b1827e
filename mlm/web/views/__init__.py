"""Result -> HTML. Each file here holds one tab's Jinja macros, which escape all that they are given."""

import dataclasses
import math
from pathlib import Path
from urllib.parse import urlencode

import jinja2

from mlm import cloze
from mlm.inference import table
from mlm.inference.readable import visible
from mlm.web.views import wording

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters |= {
    "exp": math.exp,
    "log": math.log,
    "curve": lambda run, loss: [[c.step, y] for c in run.checkpoints if (y := getattr(c, loss)) is not None],
    "grouped": wording.grouped,
    "cut_at": wording.cut_at,
    "asdict": dataclasses.asdict,
    "label": table.label,
    "visible": visible,
    "percent": wording.percent,
    "signed": wording.signed,
    "named": wording.named,
    "unpadded": wording.unpadded,
    "plural": wording.plural,
    "device": wording.device,
    "label_width": wording.label_width,
    "runs": wording.runs,
    "keep_start": wording.keep_start,
    "keep_end": wording.keep_end,
    "with_joins": wording.with_joins,
}
_environment.tests |= {"punctuation": wording.is_punctuation, "startswith": str.startswith}
_environment.globals |= {
    "MODELS": table.MODELS,
    "model_names": table.names,
    "find_blanks": cloze.find_blanks,
    "pair_judges": table.pair_judges,
    "link": lambda tab, **settings: "?" + urlencode({"tab": tab, **settings}),
}


def render(macro: str, *arguments: object) -> str:
    """Call `file.macro`."""
    file, name = macro.split(".")
    return str(getattr(_environment.get_template(f"{file}.html").module, name)(*arguments))
