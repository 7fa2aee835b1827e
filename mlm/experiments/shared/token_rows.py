"""One model's answers to several sentences, on the same rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mlm.cloze import Cloze
from mlm.experiments.shared.predicting import PredictionPlan, predict
from mlm.experiments.shared.prediction import Prediction
from mlm.inference.model import Model
from mlm.inference.passes import Read


@dataclass(frozen=True)
class TokenRow:
    token: str
    probabilities: list[float]  # one for each sentence


def on_shared_rows(model: Model, sentences: Sequence[Cloze], top_k: int) -> tuple[list[Prediction], list[TokenRow]]:
    """Each sentence's prediction, and a row for each token that any of them lists, in the order that they list them."""
    plans = [PredictionPlan(model, sentence, top_k) for sentence in sentences]
    predictions = predict(*plans)
    places = [(plan.view.ids, plan.view.positions[0]) for plan in plans]
    tops = model.read([(ids, Read(position, top_k)) for ids, position in places]).readings  # from the cache
    known = [{scored.id: scored for scored in reading.top} for reading in tops]
    listed = list(dict.fromkeys(id_ for scores in known for id_ in scores))
    if missing := [(at, id_) for at, scores in enumerate(known) for id_ in listed if id_ not in scores]:
        answers = model.read([(places[at][0], Read(places[at][1], target=id_)) for at, id_ in missing])
        for (at, id_), reading in zip(missing, answers.readings, strict=True):
            known[at][id_] = reading.target
    rows = [
        TokenRow(model.tokenizer.token(id_), [math.exp(each[id_].log_probability) for each in known]) for id_ in listed
    ]
    return predictions, rows
