"""The reveal curve: which of the words on the right carries the clue?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mlm.cloze import Cloze, word_spans
from mlm.experiments import experiment
from mlm.experiments.shared.model_input import MaskedCloze
from mlm.experiments.shared.tracking import context_words, falls_clearly, follow, read_short_text, track
from mlm.inference.table import DEFAULT_MASKED
from mlm.limits import check_work
from mlm.results import Candidate, Finding, ModelResult, Stress, Table
from mlm.wording import named, percent, visible

_UNLIKELY = 0.1


@dataclass(frozen=True)
class RevealStep:
    word: str  # the word given back at this step; empty for the first
    text: str
    probability: float
    best: Candidate
    ids: list[int]
    probability_if_hidden: float | None  # in the whole text with only this word hidden; measured where the curve jumps


@dataclass(frozen=True)
class Reveal(ModelResult):
    tracked: str
    steps: list[RevealStep]
    key_step: int | None  # the index of the clearest clue, if any word is one
    tracked_ids: list[int]

    def findings(self) -> Iterator[Finding]:
        tracked, shares = named(self.tracked), [step.probability for step in self.steps]
        if len(shares) == 1:
            yield Finding("nothing-to-reveal", "No words follow this blank, so there are none to give back.")
        elif self.key_step is None and max(shares) < _UNLIKELY:
            # One word may still multiply so small a chance many times, and so stand out on the curve.
            yield Finding(
                "no-clue",
                f"No word lifts {tracked} far: at best it has {percent(max(shares))}. With none of the words it has "
                f"{percent(shares[0])}, and with all of them {percent(shares[-1])}.",
            )
        elif self.key_step is None:
            yield Finding(
                "no-clue",
                f"No one word stands out as the clue. With none of them {tracked} has {percent(shares[0])}, and with "
                f"all of them {percent(shares[-1])}.",
            )
        else:
            clue = self.steps[self.key_step]
            yield Finding(
                "clue",
                Stress(f"“{clue.word}”"),
                f" is the clearest clue: it lifts {tracked} to {percent(clue.probability)}, from at most "
                f"{percent(max(shares[: self.key_step]))} before it. The whole sentence needs it too: with only that "
                f"word hidden, the probability falls to {percent(clue.probability_if_hidden or 0)}.",
            )
        lifts = _lifts(shares)
        hidden = self.steps[lifts.index(max(lifts))].probability_if_hidden
        if hidden is not None and not falls_clearly(shares[-1], hidden):
            yield Finding(
                "false-jump",
                "The biggest jump is at a word that does not count as a clue. Hide that word in the whole sentence, "
                f"and {tracked} still has {percent(hidden)}.",
            )

    def tables(self) -> Iterator[Table]:
        rows = [(step.word or "(none)", step.probability, visible(step.best.token)) for step in self.steps]
        yield Table(f"Probability of {named(self.tracked)}", ["word given back", "probability", "best token"], rows)


@experiment("reveal")
def reveal(text: str, model: str = DEFAULT_MASKED, guess: str = "") -> Reveal:
    """The answer's probability, or a guess's, as the words after the blank come back one at a time."""
    full = read_short_text(text, model)
    left, right = full.cloze.parts
    spans = [(0, 0), *word_spans(right)]
    # Each cut ends with the mark of the sentence that it falls in. The last step is the text as typed.
    cuts = [Cloze((left, right[:end] + Cloze((left, right[end:])).closing_mark)) for _, end in spans[:-1]]
    views = [MaskedCloze(full.model, cut) for cut in cuts]
    tracked = track(full, views, guess)
    points = [*tracked.variations, tracked.original]
    shares = [point.probability for point in points]
    # Hiding every word too would take a long text past the limit on a request, and only a jump can be a clue.
    words = [word for word in context_words(full) if word.start > len(left)]
    hidings = {index: full.hiding(words[index - 1].indices) for index in _jumps(shares)}
    check_work(sum(len(view.ids) + view.guess_cost(tracked.ids) for view in (full, *views, *hidings.values())))
    followed = follow(list(hidings.values()), tracked.ids)[0] if hidings else []
    if_hidden = {index: point.probability for index, point in zip(hidings, followed, strict=True)}
    steps = [
        RevealStep(right[start:end], view.cloze.text, point.probability, point.best, list(view.ids), if_hidden.get(at))
        for at, ((start, end), view, point) in enumerate(zip(spans, [*views, full], points, strict=True))
    ]
    return Reveal(
        **tracked.origin,
        notes=tracked.notes,
        tracked=tracked.word,
        steps=steps,
        key_step=_clearest_clue(shares, if_hidden),
        tracked_ids=list(tracked.ids),
    )


def _lifts(shares: Sequence[float]) -> list[float]:
    """How far each step is above every earlier one. So undoing a broken cut's dip is no lift."""
    return [share - max(shares[:index]) if index else 0.0 for index, share in enumerate(shares)]


def _jumps(shares: Sequence[float]) -> list[int]:
    return [
        index
        for index, lift in enumerate(_lifts(shares))
        if lift >= 0.1 or (lift >= 0.05 and lift >= max(shares[:index]) / 2)
    ]


def _clearest_clue(shares: Sequence[float], if_hidden: dict[int, float]) -> int | None:
    """A broken cut can jump too, so the clue is the jump whose word the whole text misses most."""
    lasting = [index for index in if_hidden if shares[-1] > max(shares[:index])]
    clues = [index for index in lasting if falls_clearly(shares[-1], if_hidden[index])]
    return min(clues, key=if_hidden.__getitem__, default=None)
