"""BERT vs GPT-2: the same blank, read from both sides and from the left alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mlm import cloze, limits
from mlm.experiments import experiment
from mlm.experiments.shared.predicting import PredictionPlan, predict
from mlm.experiments.shared.prediction import Prediction, said
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED, label
from mlm.results import Finding, Result, Table
from mlm.wording import plural


@dataclass(frozen=True)
class Comparison(Result):
    masked: Prediction
    causal: Prediction

    def findings(self) -> Iterator[Finding]:
        masked, causal = label(self.masked.model), label(self.causal.model)
        both, left = (f"{masked} says ", *said(self.masked.best, "masked")), said(self.causal.best, "causal")
        unseen = cloze.count_words(right := self.masked.cloze.parts[1])
        if cloze.same_word(self.masked.best.token, self.causal.best.token):
            yield Finding("agree", *both, f". From the left side alone, {causal} also says ", *left, ".")
        elif unseen:
            ahead = plural(unseen, "word").removeprefix("1 ") if _is_plain_to_count(right) else "text"
            blind = f". {causal} cannot see the {ahead} after the blank, and says "
            yield Finding("blind", *both, blind, *left, ".")
        else:
            yield Finding(
                "differ",
                *both,
                f", and {causal} says ",
                *left,
                ". No word follows the blank, so both had the same words to go on.",
            )

    def tables(self) -> Iterator[Table]:
        yield from self.masked.tables()
        yield from self.causal.tables()


def _is_plain_to_count(right: str) -> bool:
    """Not where a reader would count otherwise: the rest of the blank's own word, “taxi-driver”, or Chinese."""
    touching, *spaced = map(cloze.count_words, re.split(r"\s", right))
    return not touching and max(spaced, default=0) <= 1 and not cloze.hides_word_breaks(right)


@experiment("compare")
def compare(
    text: str,
    model: str = DEFAULT_MASKED,
    causal_model: str = DEFAULT_CAUSAL,
    top_k: int = 5,
    guesses: Sequence[str] = (),
) -> Comparison:
    """A masked and a causal model on the same blank, with each guess scored by both."""
    parsed, count, words = cloze.parse_single(text), limits.top_k(top_k), cloze.parse_guesses(guesses)
    models = get_model(model, "masked"), get_model(causal_model, "causal")
    return Comparison(*predict(*(PredictionPlan(each, parsed, count, words) for each in models)))
