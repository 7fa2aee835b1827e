"""Masking: what does one training example look like?"""

from dataclasses import dataclass

from mlm import cloze, masking
from mlm.errors import InputError
from mlm.inference.model import Model
from mlm.inference.passes import Ids
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.masking import Draw, Recipe
from mlm.results import MaskedText


@dataclass(frozen=True)
class Row:
    """A text as the collator takes it."""

    model: Model
    ids: Ids
    words: list[int | None]
    notes: list[str]

    def draw(self, recipe: Recipe, seed: int) -> Draw:
        tokenizer = self.model.tokenizer
        return masking.collate(
            self.ids,
            self.words,
            recipe,
            seed=seed,
            mask_id=tokenizer.mask_id,
            replacements=tokenizer.ordinary_ids,
        )

    def spell(self, draw: Draw) -> list[str]:
        """The draw's input as text. Untouched tokens are spelt in context, which keeps split characters readable."""
        tokenizer = self.model.tokenizer
        columns = zip(tokenizer.tokens(self.ids), self.ids, draw.inputs, strict=True)
        return [token if new == old else tokenizer.token(new) for token, old, new in columns]


def tokenize(text: str, model: str = DEFAULT_MASKED) -> Row:
    typed, masked = cloze.find_blanks(text), get_model(model, "masked")
    if not typed.text:
        raise InputError("Type a sentence to mask, as in: The dog barked at the postman.")
    tokenizer = masked.tokenizer
    encoded, _ = tokenizer.encode_cloze(typed)
    ids = tokenizer.wrap(encoded.ids[: tokenizer.room])
    numbered = [
        *[None] * len(tokenizer.opening),
        *encoded.words[: tokenizer.room],
        *[None] * len(tokenizer.closing),
    ]
    words = [None if id_ in tokenizer.special_ids else word for id_, word in zip(ids, numbered, strict=True)]
    notes = tokenizer.notes(typed.text, ids)
    if typed.blanks:
        notes.append("The recipe makes its own blanks. One that you type is a special token, and is never selected.")
    if len(encoded.ids) > tokenizer.room:
        notes.append(f"The text has {len(encoded.ids):,} tokens, so it was cut to a window of {tokenizer.window}.")
    return Row(masked, ids, words, notes)


def mask(text: str, recipe: Recipe | str = "bert", seed: int = 0, model: str = DEFAULT_MASKED) -> MaskedText:
    """One seeded draw of a masking recipe: the model's input and the label for each token."""
    row = tokenize(text, model)
    draw, tokenizer = row.draw(masking.as_recipe(recipe), seed), row.model.tokenizer
    rates, tokens = masking.rates(draw, row.words), tokenizer.tokens(row.ids)
    return MaskedText(
        model=row.model.name,
        revision=row.model.revision,
        notes=row.notes,
        tokens=tokens,
        inputs=row.spell(draw),
        labels=draw.labels,
        outcomes=list(draw.outcomes),
        selected_rate=rates.selected,
        corruption_rate=rates.corruption,
        prediction_rate=rates.prediction,
    )
