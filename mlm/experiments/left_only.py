"""Left only: how much of the answer came from the words after the blank?"""

from mlm import cloze, limits
from mlm.cloze import Cloze
from mlm.experiments.predicting import PredictionPlan, predict
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import LeftOnly


def left_only(text: str, model: str = DEFAULT_MASKED, top_k: int = 5) -> LeftOnly:
    """One blank three ways: in the full text, cut after the blank, and cut with a closing mark."""
    full, count, masked = cloze.parse_single(text), limits.top_k(top_k), get_model(model, "masked")
    return LeftOnly(*predict(*(PredictionPlan(masked, version, count) for version in three_versions(full))))


def three_versions(full: Cloze) -> list[Cloze]:
    left = full.parts[0]
    return [full, Cloze((left, "")), Cloze((left, full.closing_mark))]
