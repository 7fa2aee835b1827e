"""Why this word? Hide each other word in turn, and see what becomes of the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlm.cloze import BLANK, hides_word_breaks, word_spans
from mlm.experiments import experiment
from mlm.experiments.shared.model_input import MaskedCloze
from mlm.experiments.shared.tracking import read_short_text, track
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Finding, ModelResult, Stress, Table
from mlm.wording import named, percent, times

_CLEAR_FALL = 0.8  # of the probability with nothing hidden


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
        tracked = Stress(named(self.tracked))
        key = min(self.words, key=lambda word: word.probability, default=None)
        if key is None:
            yield Finding("nothing-to-hide", "There is no other word to hide.")
        elif key.probability >= _CLEAR_FALL * self.probability:
            yield Finding(
                "no-key", "No one word stands out: hiding any of them leaves ", tracked, " most of its chance."
            )
        else:
            fall = f"takes the probability from {percent(self.probability)} to {percent(key.probability)}"
            if self.is_faint:
                fall = f"multiplies a small probability by {times(key.probability / self.probability)}"
            word, noun = Stress(f"“{key.word}”"), "word" if self._is_a_whole_word(key) else "text"
            yield Finding("key", f"The {noun} that ", tracked, " leans on most is ", word, f". Hiding it {fall}.")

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
    words = _context_words(full)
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


def _context_words(view: MaskedCloze) -> list[tuple[str, int, list[int]]]:
    """Each word, its place in the text, and the indices of its tokens."""
    left, right = view.cloze.parts
    mask = view.tokenizer.token(view.tokenizer.mask_id)  # token spans count the model's own spelling of a blank
    words = []
    for part, in_text, in_input in (left, 0, 0), (right, len(left + BLANK), len(left + mask)):
        for start, end in word_spans(part):
            indices = [i for i, (a, b) in enumerate(view.spans) if a < in_input + end and b > in_input + start]
            words.append((part[start:end], in_text + start, indices))
    return words
