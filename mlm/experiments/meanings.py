"""One word, many meanings: does a word's vector change with its sentence?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import regex

from mlm import cloze, limits
from mlm.blanks import LETTER, Span
from mlm.errors import InputError
from mlm.experiments import experiment
from mlm.experiments.shared.flat_map import flat_maps
from mlm.experiments.shared.vectors import cosines
from mlm.inference.model import Model
from mlm.inference.passes import Pass, Vectors
from mlm.inference.registry import get_model
from mlm.inference.scheduling.caller import plan_work
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED, label
from mlm.results import Finding, ModelResult, Result, Stress, Table
from mlm.wording import keep_start, listed, signed

_ALIKE, _SAME = 0.99, 0.999999


@dataclass(frozen=True)
class Senses(ModelResult):
    """One model's vectors for the word. Lists run sentence by sentence."""

    layer: int
    similarities: list[list[float]]
    points: list[list[float]]
    points_by_layer: list[list[list[float]]]
    ids: list[list[int]]  # a causal model's stop at the word, as nothing after it can reach it
    positions: list[list[int]]

    def findings_as(self, tone: str) -> Iterator[Finding]:
        name, alike = Stress(label(self.model), tone), self.similarities
        pairs = sorted((alike[a][b], f"{a + 1} and {b + 1}") for a, b in combinations(range(len(alike)), 2))
        (lowest, furthest), (highest, closest), lead = pairs[0], pairs[-1], f"At layer {self.layer}, "
        if tone == "causal" and all(ids == self.ids[0] for ids in self.ids):
            reason = "up to that word the sentences are the same, and it reads no further."
            yield Finding("one-spot", name, f" gives the word just one vector: {reason}")
        elif lowest >= _ALIKE:
            yield Finding("alike", lead, name, f" hardly tells them apart: every cosine is {_ALIKE} or more.")
        elif len(pairs) == 1:
            yield Finding("pair", lead, name, f" gives the two a cosine of {signed(lowest)}.")
        elif len(twins := _largest_group_of_twins(alike)) > 2:
            apart = f"The lowest cosine with another is {signed(min(alike[int(twins[0]) - 1]))}."
            yield Finding("twins", lead, name, f" gives sentences {listed(twins)} the same vector. {apart}")
        else:
            ends = f"{closest} closest (cosine {signed(highest)}), and {furthest} furthest apart ({signed(lowest)})."
            yield Finding("spread", lead, name, f" puts sentences {ends}")


@dataclass(frozen=True)
class Meanings(Result):
    word: str
    sentences: list[str]
    spans: list[list[int]]  # where the word starts and ends in each
    masked: Senses
    causal: Senses

    def findings(self) -> Iterator[Finding]:
        if len(self.sentences) == 1:
            yield Finding("alone", f"One sentence makes one point. Add another with “{self.word}” in it.")
            return
        yield from self.masked.findings_as("masked")
        yield from self.causal.findings_as("causal")
        *others, _ = self.masked.similarities[-1]
        if len(others) > 1 and min(others) < _ALIKE:
            nearest = f"{others.index(max(others)) + 1} (cosine {signed(max(others))})."
            landed = f"For {label(self.masked.model)}, sentence {len(others) + 1} is nearest to sentence {nearest}"
            yield Finding("landed", landed, place="verdict")

    def tables(self) -> Iterator[Table]:
        numbers = [str(number) for number in range(1, len(self.sentences) + 1)]
        yield Table("Sentences", ["number", "sentence"], list(zip(numbers, self.sentences, strict=True)))
        for each in self.masked, self.causal:
            rows: list[list[str | float]] = [[numbers[at], *row] for at, row in enumerate(each.similarities)]
            yield Table(f"{label(each.model)}, layer {each.layer}: cosines", ["sentence", *numbers], rows)


@experiment(
    "meanings",
    word="the word to follow",
    sentences="sentences that have the word, each in quotes",
    layer="0 is the embeddings",
)
def meanings(
    word: str,
    sentences: Sequence[str],
    layer: int = 8,
    model: str = DEFAULT_MASKED,
    causal_model: str = DEFAULT_CAUSAL,
) -> Meanings:
    """A word's vector in each sentence, in both models: their cosines, and a flat map of them."""
    word, texts = cloze.parse_plain(word, "The word"), cloze.parse_texts(sentences, "sentence", limits.MAX_SENTENCES)
    if not texts:
        raise InputError(f"There are no sentences. Write some with “{keep_start(word)}” in them.")
    spans, notes = _locate(word, texts)
    models = get_model(model, "masked"), get_model(causal_model, "causal")
    layer = limits.whole_number("layer", layer, 0, max(each.layers for each in models))
    masked, causal = ([_pass(each, *place) for place in zip(texts, spans, strict=True)] for each in models)
    plan_work(min(limits.MAX_REQUEST_TOKENS, sum(one.cost for one in {*masked, *causal})))
    both = _senses(models[0], masked, layer, notes), _senses(models[1], causal, layer, [])
    return Meanings(word, texts, list(map(list, spans)), *both)


def find_word(word: str, text: str) -> list[Span]:
    """Each place that has it as a whole word or, failing that, as the start of one, such as its plural."""
    spelt = regex.escape(word).replace("'", "’").replace("’", "['’]")
    patterns = [spelt] if cloze.hides_word_breaks(word) else [rf"{spelt}(?!{LETTER})", rf"{spelt}{LETTER}+"]
    start = "" if cloze.hides_word_breaks(word) else rf"(?<!{LETTER})"
    found = ([match.span() for match in regex.finditer(start + each, text, regex.IGNORECASE)] for each in patterns)
    return next(filter(None, found), [])


def _largest_group_of_twins(alike: list[list[float]]) -> list[str]:
    """Among equal vectors, naming a closest pair would suggest a difference."""
    return max(([str(at + 1) for at, cosine in enumerate(row) if cosine > _SAME] for row in alike), key=len)


def _locate(word: str, texts: list[str]) -> tuple[list[Span], list[str]]:
    spans, notes = [], []
    for number, text in enumerate(texts, start=1):
        if not (found := find_word(word, text)):
            raise InputError(f"Sentence {number} does not have “{keep_start(word)}” in it. Change it, or take it out.")
        spans.append(found[0])
        if not cloze.same_word(spelt := text[slice(*found[0])], word):
            notes.append(f"In sentence {number}, the word that is followed is “{keep_start(spelt)}”.")
        elif len(found) > 1:
            notes.append(f"Sentence {number} has the word more than once, and the first is followed.")
    return spans, notes


def _pass(model: Model, text: str, span: Span) -> Pass:
    tokenizer = model.tokenizer
    encoded = tokenizer.encode(text)
    pieces = [at for at, (start, end) in enumerate(encoded.spans) if start < span[1] and end > span[0]]
    if not pieces:
        raise InputError(f"{model.spec.label} finds nothing to read in that word.")
    first, last = pieces[0], pieces[-1]
    limits.check_size("The word", last - first + 1, tokenizer.room, "tokens")
    ids, shift = tokenizer.frame(encoded.ids[: last + 1 if model.spec.kind == "causal" else None], first, last)
    return Pass(ids, inspection=Vectors(range(first + shift, last + shift + 1)))


def _senses(model: Model, passes: list[Pass], layer: int, notes: list[str]) -> Senses:
    outputs, tokenizer, name = model.run(passes), model.tokenizer, model.spec.label
    alike = cosines(np.stack([output.numbers for output in outputs], axis=1).astype(float))
    if layer > (last := len(alike) - 1):
        layer, notes = last, [*notes, f"{name} has only {last} layers, so this is its last."]
    if any(len(one.ids) == tokenizer.window for one in passes):
        notes = [*notes, f"Of a long sentence, {name} reads a window of {tokenizer.window} tokens."]
    if any(tokenizer.unknown_id in one.ids for one in passes):
        notes = [*notes, f"Some of this text is not in {name}’s vocabulary, and was read as its unknown token."]
    points = flat_maps(alike).round(4).tolist()
    return Senses(
        **model.origin(outputs[0]),
        notes=notes,
        layer=layer,
        similarities=alike[layer].tolist(),
        points=points[layer],
        points_by_layer=points,
        ids=[list(one.ids) for one in passes],
        positions=[list(one.inspection.positions) for one in passes if isinstance(one.inspection, Vectors)],
    )
