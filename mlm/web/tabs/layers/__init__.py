from typing import Annotated

import mlm
from mlm.experiments.layers import FollowedBlank, Openings, Readouts
from mlm.inference.table import DEFAULT_MASKED
from mlm.web.settings import Guess, MaskedModel, Number, Sentence, Settings
from mlm.web.snippets import Code, snippet
from mlm.web.tab import Tab, as_answered


class LayerByLayer(Settings):
    text: Sentence = ""
    guess: Guess = ""
    model: MaskedModel = DEFAULT_MASKED
    layer: Annotated[int, Number("Layer", -1, 48, belongs_to=("model",))] = -1  # −1 is the last


def answer(text: str, model: str, guess: str) -> Readouts:
    return FollowedBlank(text, model, guess).readouts()


def openings(text: str, model: str, guess: str) -> Openings:
    return FollowedBlank(text, model, guess).openings()


def python(text: str, model: str, guess: str) -> Code:
    return snippet("layers", "answer", mlm.layers(text, model, guess))


TAB = Tab(
    "layers",
    "How does the answer take shape?",
    LayerByLayer,
    [answer, openings, python],
    figures={"layers": answer, "openings": openings},
    takes=as_answered,
    leads=answer,
    keeps_typed=False,
)
