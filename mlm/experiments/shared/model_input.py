"""A text with blanks, as each kind of model is given it."""

import copy
from collections.abc import Collection
from typing import Self

from mlm.cloze import Cloze
from mlm.errors import InputError
from mlm.inference.model import Model
from mlm.inference.passes import Ids, Read
from mlm.wording import is_punctuation

Question = tuple[Ids, Read]


class MaskedCloze:
    """A text as a masked model reads it: all of it at once, with a mask token in each blank."""

    def __init__(self, model: Model, cloze: Cloze) -> None:
        self.model, self.cloze, self.tokenizer = model, cloze, model.tokenizer
        encoded, self.indices = self.tokenizer.encode_cloze(cloze)
        self.body, self.spans = encoded.ids, encoded.spans
        self.ids, shift = self.tokenizer.frame(self.body, self.indices[0], self.indices[-1])
        self.positions = [index + shift for index in self.indices]

    def hiding(self, indices: Collection[int]) -> Self:
        """A copy with mask tokens at these indices of `body` too. For a text that fits the window."""
        hidden = copy.copy(self)
        hidden.body = tuple(self.tokenizer.mask_id if index in indices else id_ for index, id_ in enumerate(self.body))
        hidden.ids = self.tokenizer.wrap(hidden.body)
        return hidden

    def ask_guess(self, blank: int, pieces: Ids) -> list[Question]:
        """One mask for each piece, filled left to right, as in Kauf and Ivanova 2023."""
        if len(pieces) == 1:
            return [(self.ids, Read(self.positions[blank], target=pieces[0]))]
        index, questions = self.indices[blank], []
        for known, piece in enumerate(pieces):
            slot = (*pieces[:known], *[self.tokenizer.mask_id] * (len(pieces) - known))
            body = (*self.body[:index], *slot, *self.body[index + 1 :])
            ids, shift = self.tokenizer.frame(body, index, index + len(pieces) - 1)
            questions.append((ids, Read(index + known + shift, target=piece)))
        return questions

    def guess_cost(self, pieces: Ids) -> int:
        length = min(len(self.ids) + len(pieces) - 1, self.tokenizer.window)
        return 0 if len(pieces) == 1 else len(pieces) * length

    def notes(self, last_answer: str = "") -> list[str]:
        notes = self.tokenizer.notes(self.cloze.text, self.ids)
        if self.body != self.tokenizer.encode(self.tokenizer.spell(self.cloze)).ids:
            notes.append(
                "The letters that touch the blank were read as the rest of its word, as in training. The stock "
                "transformers pipeline starts a new word there, so its numbers differ."
            )
        if len(self.body) > self.tokenizer.room:
            notes.append(
                f"The text has {len(self.body):,} tokens, so the model read a window of "
                f"{self.tokenizer.window} round the blank."
            )
        if self.cloze.blanks > 1:
            notes.append(
                "Each list is independent: it was made with the other blanks still hidden. "
                "The completed sentence fills one blank at a time, surest first."
            )
        if self.cloze.ends_with_blank and is_punctuation(last_answer):
            notes.append(
                "Nothing follows the blank, so the model expected the sentence’s closing punctuation there. "
                "Add a full stop to ask for a word."
            )
        elif self.cloze.ends_with_blank:
            notes.append("Nothing follows the blank, not even a full stop. Adding one can change the answer.")
        return notes


class CausalCloze:
    """A text as a causal model reads it: only what comes before the blank."""

    def __init__(self, model: Model, cloze: Cloze) -> None:
        self.model, self.cloze, self.tokenizer = model, cloze, model.tokenizer
        self.body = self.tokenizer.encode(cloze.before_blank).ids
        self.ids = (*self.tokenizer.opening, *self.body[-self.tokenizer.room :]) or self.tokenizer.start
        if not self.ids:
            raise InputError(f"{model.spec.label} has no start token, so put a word before the blank.")
        self.positions = [len(self.ids) - 1]

    def ask_guess(self, blank: int, pieces: Ids) -> list[Question]:
        ids = (*self.ids, *pieces[:-1])[-self.tokenizer.window :]
        first = len(ids) - len(pieces)
        return [(ids, Read(first + index, target=piece)) for index, piece in enumerate(pieces)]

    def guess_cost(self, pieces: Ids) -> int:
        return 0 if len(pieces) == 1 else min(len(self.ids) + len(pieces) - 1, self.tokenizer.window)

    def notes(self, last_answer: str = "") -> list[str]:
        label = self.model.spec.label
        notes = self.tokenizer.notes(self.cloze.parts[0], self.ids)
        if not self.body:
            notes.append(f"Nothing comes before the blank, so {label} predicts from its start token.")
        if len(self.body) > self.tokenizer.room:
            notes.append(
                f"{len(self.body):,} tokens come before the blank, so {label} read a window of the last "
                f"{self.tokenizer.window}."
            )
        return notes
