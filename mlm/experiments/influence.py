"""Why this word? Hide each other word in turn, and see what becomes of the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlm.cloze import BLANK, hides_word_breaks
from mlm.experiments import experiment
from mlm.experiments.shared.tracking import context_words, falls_clearly, read_short_text, track
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Finding, ModelResult, Stress, Table
from mlm.wording import named, percent, times

_CLEAR_RISE, _LEAST_RISE = 1.25, 0.05  # as a factor, and as a difference


@dataclass(frozen=True)
class WordInfluence:
    word: str
    start: int  # its place in `Influence.text`
    probability: float  # of the tracked word, with this word hidden
    change: float
    positions: list[int]  # of its tokens, in `Influence.ids`


@dataclass(frozen=True)
class Influence(ModelResult):
    text: str
    tracked: str
    probability: float
    words: list[WordInfluence]
    ids: list[int]
    tracked_ids: list[int]

    @property
    def is_faint(self) -> bool:
        """Changes in percentage points would all round to zero, so they are told as factors."""
        return self.probability < 0.01

    def findings(self) -> Iterator[Finding]:
        if not self.words:
            yield Finding("nothing-to-hide", "There is no other word to hide.")
            return
        tracked, rival = Stress(named(self.tracked)), self._strongest_rival()
        key = min(self.words, key=lambda word: word.probability)
        if falls_clearly(self.probability, key.probability):
            lead = f"The {self._noun(key)} that ", tracked, " leans on most is ", Stress(f"“{key.word}”")
            yield Finding("key", *lead, f". Hiding it {self._effect(key)}.")
        else:
            lead_in = "No one word is needed" if rival else "No one word stands out"
            yield Finding("no-key", f"{lead_in}: hiding any of them leaves ", tracked, " most of its chance.")
        if rival:
            against = f" counts against {named(self.tracked)}: hiding it {self._effect(rival)}."
            yield Finding("against", f"The {self._noun(rival)} ", Stress(f"“{rival.word}”"), against)

    def _strongest_rival(self) -> WordInfluence | None:
        """The word with the largest change of all, if that change is a clear rise."""
        word = max(self.words, key=lambda word: abs(word.change))
        if self.is_faint:
            return word if word.probability > 2 * self.probability > 0 else None
        return word if word.probability > _CLEAR_RISE * self.probability and word.change > _LEAST_RISE else None

    def _effect(self, word: WordInfluence) -> str:
        if self.is_faint:
            return f"multiplies a small probability by {times(word.probability / self.probability)}"
        return f"takes the probability from {percent(self.probability)} to {percent(word.probability)}"

    def _noun(self, word: WordInfluence) -> str:
        return "word" if self._is_a_whole_word(word) else "text"

    def _is_a_whole_word(self, word: WordInfluence) -> bool:
        """Not the rest of the blank's own word, nor a stretch of a script that has no spaces."""
        before, after = self.text[: word.start].rstrip("'’"), self.text[word.start + len(word.word) :]
        return not (before.endswith(BLANK) or after.startswith(BLANK) or hides_word_breaks(word.word))

    def tables(self) -> Iterator[Table]:
        rows = [("(none)", self.probability, 0.0), *((each.word, each.probability, each.change) for each in self.words)]
        yield Table(f"Probability of {named(self.tracked)}", ["word hidden", "probability", "change"], rows)


@experiment("influence")
def influence(text: str, model: str = DEFAULT_MASKED, guess: str = "") -> Influence:
    """How much hiding each context word changes the probability of the answer, or of a guess."""
    full = read_short_text(text, model)
    words = context_words(full)
    tracked = track(full, [full.hiding(indices) for _, _, indices in words], guess)
    before, shift = tracked.original.probability, len(full.tokenizer.opening)
    return Influence(
        **tracked.origin,
        notes=tracked.notes,
        text=full.cloze.text,
        tracked=tracked.word,
        probability=before,
        words=[
            WordInfluence(word, start, point.probability, point.probability - before, [at + shift for at in indices])
            for (word, start, indices), point in zip(words, tracked.variations, strict=True)
        ],
        ids=list(full.ids),
        tracked_ids=list(tracked.ids),
    )
