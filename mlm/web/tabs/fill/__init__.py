from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import mlm
from mlm import cloze, limits
from mlm.experiments.influence import Influence
from mlm.experiments.prediction import Prediction
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Finding, Result, Table
from mlm.web.settings import Choice, Control, Guess, MaskedModel, Number, Sentence, Settings
from mlm.web.snippets import Code, snippet
from mlm.web.tab import Tab


class Fill(Settings):
    text: Sentence = ""
    guess: Guess = ""
    hidden: Annotated[str, Control("The hidden word", belongs_to=("text",))] = ""
    model: MaskedModel = DEFAULT_MASKED
    top_k: Annotated[int, Number("Candidates", 1, limits.MAX_TOP_K, widget="number")] = 5
    code: Annotated[str, Choice("Code for", {"": "The answer", "why": "Why this word?"})] = ""


@dataclass(frozen=True)
class Filled(Result):
    prediction: Prediction
    is_example: bool
    hidden: str

    def findings(self) -> Iterator[Finding]:
        # The checklist asks for a mistake of the student's own finding.
        return (
            each for each in self.prediction.findings() if not (self.is_example and each.kind == "confident-mistake")
        )

    def tables(self) -> Iterator[Table]:
        return self.prediction.tables()


def answer(text: str, guess: str, hidden: str, model: str, top_k: int) -> Filled:
    prediction = mlm.fill_mask(text, model, top_k, [hidden, guess])
    is_example = any(example.settings.get("text") == prediction.text for example in TAB.examples)
    return Filled(prediction, is_example, cloze.clean(hidden))


def details(text: str, guess: str, hidden: str, model: str, top_k: int) -> Filled:
    return answer(text, guess, hidden, model, top_k)


def why(text: str, guess: str, hidden: str, model: str) -> Influence:
    return mlm.influence(text, model, guess or hidden)


def python(text: str, guess: str, hidden: str, model: str, top_k: int, code: str) -> Code:
    if code:
        return snippet("fill", "why", why(text, guess, hidden, model))
    return snippet("fill", "answer", answer(text, guess, hidden, model, top_k).prediction)


TAB: Tab = Tab(
    "fill",
    "Which word belongs in the blank?",
    Fill,
    [answer, why, details, python],
    takes=lambda own: {"text": own.typed} if len(own.parts) > 1 else None,
    leads=answer,
    keeps_typed=False,
)
