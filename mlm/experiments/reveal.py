"""The reveal curve: which of the words on the right carries the clue?"""

from mlm.cloze import Cloze, word_spans
from mlm.experiments.reading import MaskedCloze
from mlm.experiments.tracking import read_short_text, track
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Reveal, RevealStep


def reveal(text: str, model: str = DEFAULT_MASKED, guess: str = "") -> Reveal:
    """The answer's probability, or a guess's, as the words after the blank come back one at a time."""
    full = read_short_text(text, model)
    left, right = full.cloze.parts
    spans = [(0, 0), *word_spans(right)]
    # Each cut ends with the mark of the sentence that it falls in. The last step is the text as typed.
    cuts = [Cloze((left, right[:end] + Cloze((left, right[end:])).closing_mark)) for _, end in spans[:-1]]
    tracked = track(full, [MaskedCloze(full.model, cut) for cut in cuts], guess)
    points = [*tracked.variations, tracked.original]
    steps = [
        RevealStep(right[start:end], version.text, point.probability, point.best)
        for (start, end), version, point in zip(spans, [*cuts, full.cloze], points, strict=True)
    ]
    key_step = max(
        range(1, len(steps)), key=lambda i: abs(steps[i].probability - steps[i - 1].probability), default=None
    )
    return Reveal(**tracked.origin, notes=full.notes(), tracked=tracked.word, steps=steps, key_step=key_step)
