from typing import Annotated

import mlm
from mlm import cloze, limits
from mlm.experiments.attention import depth
from mlm.experiments.meanings import Meanings, find_word
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.web.settings import CausalModel, MaskedModel, Number, Settings, Text
from mlm.web.snippets import Code, snippet
from mlm.web.tab import Tab, whole_text
from mlm.web.tabs.meanings import layout


class ManyMeanings(Settings):
    text: Annotated[str, Text("Add a sentence of your own", "See where it lands")] = ""
    word: Annotated[str, Text("The word")] = ""
    sentences: Annotated[str, Text("Sentences with that word", "One a line", widget="lines")] = ""
    layer: Annotated[int, Number("Layer", 0, 48)] = 8
    model: MaskedModel = DEFAULT_MASKED
    causal_model: CausalModel = DEFAULT_CAUSAL


def answer(text: str, word: str, sentences: str, layer: int, model: str, causal_model: str) -> Meanings:
    """A sentence without the word stays off the map, and the markup offers its own words instead."""
    listed = cloze.parse_texts(sentences, "sentence", limits.MAX_SENTENCES)
    own = cloze.clean(text) and cloze.parse_plain(text, "Your sentence")
    if own and own not in listed and (find_word(cloze.parse_plain(word, "The word"), own) or not listed):
        listed.append(own)
    return mlm.meanings(word, listed, min(layer, depth(model, causal_model)), model, causal_model)


def python(text: str, word: str, sentences: str, layer: int, model: str, causal_model: str) -> Code:
    return snippet("meanings", "answer", answer(text, word, sentences, layer, model, causal_model))


TAB = Tab(
    "meanings",
    "Is a word the same in every sentence?",
    ManyMeanings,
    [answer, python],
    figures={"map": answer, "cosines": answer},
    takes=whole_text,
    extras=lambda: {"layout": layout},
)
