"""BERT vs GPT-2: the same blank, read from both sides and from the left alone."""

from collections.abc import Sequence

from mlm import cloze, limits
from mlm.experiments.predicting import PredictionPlan, predict
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.results import Comparison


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
