"""The reveal curve: which of the words on the right carries the clue?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mlm.cloze import Cloze, word_spans
from mlm.experiments import experiment
from mlm.experiments.shared.model_input import MaskedCloze
from mlm.experiments.shared.tracking import read_short_text, track
from mlm.inference.table import DEFAULT_MASKED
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
            yield Finding(
                "clue",
                Stress(f"“{self.steps[self.key_step].word}”"),
                f" is the clearest clue: it lifts {tracked} to {percent(shares[self.key_step])}, from at most "
                f"{percent(max(shares[: self.key_step]))} before it.",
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
    steps = [
        RevealStep(right[start:end], view.cloze.text, point.probability, point.best, list(view.ids))
        for (start, end), view, point in zip(
            spans, [*views, full], [*tracked.variations, tracked.original], strict=True
        )
    ]
    return Reveal(
        **tracked.origin,
        notes=tracked.notes,
        tracked=tracked.word,
        steps=steps,
        key_step=_clearest_clue([step.probability for step in steps]),
        tracked_ids=list(tracked.ids),
    )


def _clearest_clue(shares: Sequence[float]) -> int | None:
    """An ungrammatical cut makes a dip that the next word only undoes, so a clue must beat every earlier step."""
    lifts = {}
    for index in range(1, len(shares)):
        earlier = max(shares[:index])
        lift = shares[index] - earlier
        if lift >= 0.2 or (lift >= 0.05 and lift >= earlier / 2):
            lifts[index] = lift
    return max(lifts, key=lifts.__getitem__, default=None)
