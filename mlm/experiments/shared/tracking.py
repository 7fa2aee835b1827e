"""Follow one word's probability through many variations of a sentence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mlm import cloze
from mlm.experiments.shared.model_input import MaskedCloze
from mlm.experiments.shared.predicting import PredictionPlan, candidate, predict
from mlm.inference.model import Origin
from mlm.inference.passes import Ids, Read
from mlm.inference.registry import get_model
from mlm.limits import check_quadratic, check_work
from mlm.results import Candidate

_LISTED = 5


@dataclass(frozen=True)
class Point:
    probability: float
    best: Candidate


@dataclass(frozen=True)
class Track:
    word: str
    ids: Ids
    original: Point
    variations: list[Point]
    origin: Origin
    notes: list[str]


def read_short_text(text: str, model: str) -> MaskedCloze:
    parsed = cloze.parse_single(text)
    view = MaskedCloze(get_model(model, "masked"), parsed)
    check_quadratic(len(view.body) + len(view.tokenizer.wrap(())))
    return view


def track(original: MaskedCloze, variations: Sequence[MaskedCloze], guess: str | None) -> Track:
    """The word is the guess or, without one, the model's own answer to the original."""
    model, tokenizer, views = original.model, original.tokenizer, [original, *variations]
    known: list[Point] = []
    if words := cloze.parse_guesses([guess or ""]):
        typed = tokenizer.encode_guess(original.cloze.parts[0], words[0])
        check_work(sum(view.guess_cost(typed) for view in views))
        [listed] = predict(PredictionPlan(model, original.cloze, _LISTED, words))  # it may read like a listed token
        word, pieces, notes = words[0], tuple(listed.blanks[0].guesses[0].ids), listed.notes
    else:
        answers = model.read([(original.ids, Read(original.positions[0], 1))])
        best = candidate(tokenizer, answers.readings[0].top[0])
        word, pieces, known = best.token, (answers.readings[0].top[0].id,), [Point(best.probability, best)]
        notes = original.notes(best.token)
    groups = [[(view.ids, Read(view.positions[0], 1)), *view.ask_guess(0, pieces)] for view in views[len(known) :]]
    if groups:
        answers = model.read([question for group in groups for question in group])
    readings = iter(answers.readings)
    for _ in groups:
        best = candidate(tokenizer, next(readings).top[0])
        known.append(Point(math.exp(sum(next(readings).target.log_probability for _ in pieces)), best))
    return Track(word, pieces, known[0], known[1:], answers.origin, notes)
