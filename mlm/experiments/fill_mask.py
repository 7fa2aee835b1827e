"""Fill the blank: which tokens does a masked model expect here?"""

from collections.abc import Sequence

from mlm import cloze, limits
from mlm.experiments import experiment
from mlm.experiments.shared.predicting import PredictionPlan, predict
from mlm.experiments.shared.prediction import Prediction
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED


@experiment("fill")
def fill_mask(text: str, model: str = DEFAULT_MASKED, top_k: int = 5, guesses: Sequence[str] = ()) -> Prediction:
    """The likeliest tokens for each blank in a text, and the score of each guess."""
    parsed, count, words = cloze.parse(text), limits.top_k(top_k), cloze.parse_guesses(guesses)
    [prediction] = predict(PredictionPlan(get_model(model, "masked"), parsed, count, words))
    return prediction
