"""A corpus -> rows of tokens to train on, and the fixed test that every run is scored by."""

import math
import random
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mlm import masking
from mlm.errors import InputError
from mlm.inference.scheduling.scheduler import SCHEDULER
from mlm.masking import IGNORED_LABEL, Recipe
from mlm.training.corpus import Corpus
from mlm.training.vocabulary import END, MASK, SPECIAL_TOKENS, START, UNKNOWN, choose_vocabulary, words_of

ROW_TOKENS = 32  # with the start and end markers
BATCH_ROWS = 64
HOLD_OUT_EVERY = 10
TEST_ROWS = 1_024
TEST_RECIPE = Recipe(rate=0.15, mask=1, random=0, keep=0)

Row = Sequence[int]


@dataclass(frozen=True)
class Batch:
    inputs: list[list[int]]
    labels: list[list[int]]

    @property
    def targets(self) -> int:
        return sum(len(row) - row.count(IGNORED_LABEL) for row in self.labels)


class Dataset:
    """Nothing here depends on a run's seed or recipe, so runs on one corpus can be compared."""

    def __init__(self, corpus: Corpus) -> None:
        self.name = corpus.name
        training: list[str] = []
        held_out: list[str] = []
        for number, document in enumerate(reversed(corpus.documents)):
            # In slices, since a busy Python thread would hold up every short request.
            (training if number % HOLD_OUT_EVERY else held_out).extend(SCHEDULER.run_slice(words_of, document))
        self.vocabulary = choose_vocabulary(training)
        tokens = self._encode(training)
        self.training_tokens = len(tokens)
        self.rows = list(self._cut(tokens))
        spare = list(self._cut(self._encode(held_out)))
        self.test_rows = random.Random(0).sample(spare, min(TEST_ROWS, len(spare)))
        self.test = self.masked(self.test_rows, TEST_RECIPE, random.Random(0))
        targets = [label for row in self.test.labels for label in row if label != IGNORED_LABEL]
        if not targets or not self.rows:
            raise InputError(f"{corpus.name} has too little text to both train and test on. Add more documents.")
        self.test_tokens = len(targets)
        self.unigram_perplexity = self._unigram_perplexity(tokens, targets)

    def batches(self, recipe: Recipe | None, seed: int) -> Iterator[Batch]:
        """Endless, and masked afresh on each pass. With no recipe, each label is the next token."""
        dice, order = random.Random(seed), list(self.rows)
        while True:
            dice.shuffle(order)
            for start in range(0, max(1, len(order) - BATCH_ROWS + 1), BATCH_ROWS):
                rows = order[start : start + BATCH_ROWS]
                yield self.masked(rows, recipe, dice) if recipe else _next_tokens(rows)

    def masked(self, rows: Sequence[Row], recipe: Recipe, dice: random.Random) -> Batch:
        words = range(len(SPECIAL_TOKENS), len(self.vocabulary))
        draws = [
            masking.collate(
                row,
                [position if id_ in words else None for position, id_ in enumerate(row)],
                recipe,
                seed=dice.getrandbits(32),
                mask_id=MASK,
                replacements=words,
            )
            for row in rows
        ]
        return Batch([draw.inputs for draw in draws], [draw.labels for draw in draws])

    def test_with_hidden(self, rate: float) -> Batch:
        """The test's own targets, with more of the words round them hidden too. A higher rate moves no mask."""
        return Batch(
            self.masked(self.test_rows, replace(TEST_RECIPE, rate=rate), random.Random(0)).inputs, self.test.labels
        )

    @property
    def next_token_test(self) -> Batch:
        """The test's own targets, each asked for at the position before it, with nothing masked."""
        return Batch([list(row) for row in self.test_rows], [[*row[1:], IGNORED_LABEL] for row in self.test.labels])

    def _encode(self, words: list[str]) -> "array[int]":
        return array("H", [self.vocabulary.get(word, UNKNOWN) for word in words])

    def _cut(self, tokens: "array[int]") -> Iterator[Row]:
        """Full rows. One starts where a sentence does if it can, as a student's sentence will."""
        stops, length, start = {self.vocabulary.get(mark) for mark in ".?!"}, ROW_TOKENS - 2, 0
        while (end := start + length) <= len(tokens):
            yield array("H", [START, *tokens[start:end], END])
            start = next((at for at in range(end, end - length // 2, -1) if tokens[at - 1] in stops), end)

    def _unigram_perplexity(self, tokens: Row, targets: list[int]) -> float:
        """Guessing by word frequency alone, with one added to each count."""
        counts = Counter(tokens)
        total = len(tokens) - counts[UNKNOWN] + len(self.vocabulary) - len(SPECIAL_TOKENS)
        return math.exp(-sum(math.log((counts[target] + 1) / total) for target in targets) / len(targets))


def _next_tokens(rows: Sequence[Row]) -> Batch:
    labels = [[id_ if id_ >= len(SPECIAL_TOKENS) else IGNORED_LABEL for id_ in (*row[1:], END)] for row in rows]
    return Batch([list(row) for row in rows], labels)
