"""Texts as vectors, and how alike two vectors are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlm.inference.loading.pooling import FIRST_TOKEN, MEAN
from mlm.inference.model import Model, Origin
from mlm.inference.passes import Array, Pass, Vectors
from mlm.wording import keep_start

TEXT_TOKENS = 128  # so that the longest list is within the limit on one request


@dataclass(frozen=True)
class Embedded:
    vectors: Array  # (texts, width)
    origin: Origin
    notes: list[str]


def embed(model: Model, texts: Sequence[str]) -> Embedded:
    """The mean of each text's last vectors, its markers included. A search model may ask for the first one alone."""
    tokenizer, room, passes = model.tokenizer, _room(model), passes_for(model, texts)
    outputs = model.run(passes)
    notes = [note for text, one in zip(texts, passes, strict=True) for note in tokenizer.notes(text, one.ids)]
    if cut := [text for text in texts if len(tokenizer.encode(text).ids) > room]:
        which = f"“{keep_start(cut[0])}”" if len(cut) == 1 else f"{len(cut)} long texts"
        notes.append(f"{model.spec.label} read only the first {room} tokens of {which}.")
    if model.pooling == FIRST_TOKEN:
        notes.append("As this model’s pooling file asks, a text’s vector is that of its first token, and not the mean.")
    elif model.pooling != MEAN:
        notes.append(
            f"This model’s pooling file asks for “{model.pooling}”, which the lab does not have. It used the mean of "
            "each text’s vectors, so the model may search less well than it can."
        )
    vectors = np.array([output.numbers[-1] for output in outputs], dtype=float)
    return Embedded(vectors, model.origin(outputs[0]), list(dict.fromkeys(notes)))


def passes_for(model: Model, texts: Sequence[str]) -> list[Pass]:
    tokenizer, room = model.tokenizer, _room(model)
    inputs = [tokenizer.wrap(tokenizer.encode(text).ids[:room]) for text in texts]
    return [Pass(ids, inspection=Vectors(range(1 if model.pooling == FIRST_TOKEN else len(ids)))) for ids in inputs]


def _room(model: Model) -> int:
    return min(model.tokenizer.room, TEXT_TOKENS - len(model.tokenizer.wrap(())))


def cosines(vectors: Array) -> Array:
    """From (…, count, width) to (…, count, count)."""
    units = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)
    # `@` would wake a pool of threads that then spin, and slow the model's.
    found: Array = np.einsum("...iw,...jw->...ij", units, units).clip(-1, 1)
    return found
