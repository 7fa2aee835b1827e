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
    tokenizer = model.tokenizer
    room = min(tokenizer.room, TEXT_TOKENS - len(tokenizer.wrap(())))
    bodies = [tokenizer.encode(text).ids for text in texts]
    inputs = [tokenizer.wrap(body[:room]) for body in bodies]
    is_first_alone = model.pooling == FIRST_TOKEN
    outputs = model.run([Pass(ids, inspection=Vectors(range(1 if is_first_alone else len(ids)))) for ids in inputs])
    notes = [note for text, ids in zip(texts, inputs, strict=True) for note in tokenizer.notes(text, ids)]
    if cut := [text for text, body in zip(texts, bodies, strict=True) if len(body) > room]:
        which = f"“{keep_start(cut[0])}”" if len(cut) == 1 else f"{len(cut)} long texts"
        notes.append(f"{model.spec.label} read only the first {room} tokens of {which}.")
    if is_first_alone:
        notes.append("As this model’s pooling file asks, a text’s vector is that of its first token, and not the mean.")
    elif model.pooling != MEAN:
        notes.append(
            f"This model’s pooling file asks for “{model.pooling}”, which the lab does not have. It used the mean of "
            "each text’s vectors, so the model may search less well than it can."
        )
    vectors = np.array([output.numbers[-1] for output in outputs], dtype=float)
    return Embedded(vectors, model.origin(outputs[0]), list(dict.fromkeys(notes)))


def cosines(vectors: Array) -> Array:
    """From (…, count, width) to (…, count, count)."""
    units = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-12)
    # `@` would wake a pool of threads that then spin, and slow the model's.
    found: Array = np.einsum("...iw,...jw->...ij", units, units).clip(-1, 1)
    return found
