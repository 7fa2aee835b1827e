"""Why this word? Hide each other word in turn, and see what becomes of the answer."""

from mlm.cloze import BLANK, word_spans
from mlm.experiments.reading import MaskedCloze
from mlm.experiments.tracking import read_short_text, track
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Influence, WordInfluence


def influence(text: str, model: str = DEFAULT_MASKED, guess: str = "") -> Influence:
    """How much hiding each context word changes the probability of the answer, or of a guess."""
    full = read_short_text(text, model)
    words = context_words(full)
    tracked = track(full, [full.hiding(indices) for _, _, indices in words], guess)
    before = tracked.original.probability
    return Influence(
        **tracked.origin,
        notes=full.notes(),
        text=full.cloze.text,
        tracked=tracked.word,
        probability=before,
        words=[
            WordInfluence(word, start, point.probability, point.probability - before)
            for (word, start, _), point in zip(words, tracked.variations, strict=True)
        ],
    )


def context_words(view: MaskedCloze) -> list[tuple[str, int, list[int]]]:
    """Each word, its place in the text, and the indices of its tokens."""
    left, right = view.cloze.parts
    mask = view.tokenizer.token(view.tokenizer.mask_id)  # token spans count the model's own spelling of a blank
    words = []
    for part, in_text, in_input in (left, 0, 0), (right, len(left + BLANK), len(left + mask)):
        for start, end in word_spans(part):
            indices = [i for i, (a, b) in enumerate(view.spans) if a < in_input + end and b > in_input + start]
            words.append((part[start:end], in_text + start, indices))
    return words
