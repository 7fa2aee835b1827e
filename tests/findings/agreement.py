"""What the views of one sentence must have in common, for a student who moves from tab to tab."""

import math
from functools import partial

import mlm
from mlm.web.tabs import layers

near = partial(math.isclose, rel_tol=2e-3, abs_tol=1e-7)


def views_of(text, model, guess):
    return {
        "fill": mlm.fill_mask(text, model, guesses=[guess]),
        "left": mlm.left_only(text, model),
        "reveal": mlm.reveal(text, model, guess),
        "influence": mlm.influence(text, model, guess),
        "readouts": layers.answer(text, model, "gpt2", guess),
        "openings": layers.openings(text, model, guess),
    }


def kinds(result):
    return {each.kind for each in result.findings()}


def disagreements(text, model, guess):
    views = views_of(text, model, guess)
    checks = {**same_answer(**views), **same_clue(views["reveal"], views["influence"])}
    return [f"{text!r}: {name}" for name, holds in checks.items() if not holds]


def same_answer(fill, left, reveal, influence, readouts, openings):
    guesses = fill.blanks[0].guesses
    whole = math.exp(guesses[0].log_probability) if guesses else fill.best.probability
    bests = left.full.best, reveal.steps[-1].best, readouts.readouts[-1].best, openings.openings[-1].best
    followed = [reveal.steps[-1].probability, influence.probability]
    if len(reveal.tracked_ids) == 1:
        followed += [readouts.readouts[-1].probability, openings.openings[-1].probability]
    has_words = len(reveal.steps) > 1
    return {
        "one best answer": {each.token for each in bests} == {fill.best.token},
        "one probability": all(near(each, whole) for each in followed),
        "the curve starts at the cut with a stop": not has_words or reveal.steps[0].ids == left.cut_with_stop.ids,
        "words follow, or none": has_words != ("nothing-to-cut" in kinds(left)),
    }


def same_clue(reveal, influence):
    right = [word for word in influence.words if word.start > influence.text.index("[MASK]")]
    pairs = list(zip(reveal.steps[1:], right, strict=True))
    measured = [(step, word) for step, word in pairs if step.probability_if_hidden is not None]
    clue = None if reveal.key_step is None else right[reveal.key_step - 1]
    return {
        "the same words": all(step.word == word.word for step, word in pairs),
        "the same hiding": all(near(step.probability_if_hidden, word.probability) for step, word in measured),
        "a clue is missed when hidden": not clue or clue.probability < 0.9 * influence.probability,
        "a clue means that some word is leant on": not clue or "key" in kinds(influence),
    }
