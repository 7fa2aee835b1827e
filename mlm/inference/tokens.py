"""Text <-> tokens, the same way for every kind of vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import regex

from mlm.cloze import Cloze, is_continuation
from mlm.errors import InputError
from mlm.inference import readable
from mlm.inference.passes import Ids
from mlm.limits import WINDOW_TOKENS, quoted

_MARKER = regex.compile(r"\[(?:CLS|SEP|PAD|UNK)\]|</?s>|<pad>|<unk>|<\|\w+\|>")


@dataclass(frozen=True)
class Encoded:
    """Tokens of a text, without the special tokens that go round it."""

    ids: Ids
    spans: list[tuple[int, int]]
    words: list[int]


class Tokenizer:
    """Safe to share between threads, since it never changes the backend's padding or truncation."""

    def __init__(self, pretrained: Any, positions: int) -> None:
        self._backend = pretrained.backend_tokenizer
        self._backend.no_padding()
        self._backend.no_truncation()
        self._style = type(self._backend.decoder).__name__
        self._added = {id_: token.content for id_, token in pretrained.added_tokens_decoder.items()}
        self.special_ids = {id_ for id_, token in pretrained.added_tokens_decoder.items() if token.special}
        self.mask_id: int = pretrained.mask_token_id
        self.start_id: int = pretrained.bos_token_id
        self.unknown_id: int | None = pretrained.unk_token_id
        probe = self._backend.encode("a")
        inner = [index for index, special in enumerate(probe.special_tokens_mask) if not special]
        self.opening: Ids = tuple(probe.ids[: inner[0]])
        self.closing: Ids = tuple(probe.ids[inner[-1] + 1 :])
        self.markers = {*self.opening, *self.closing, self.start_id}
        self.window = min(WINDOW_TOKENS, positions, pretrained.model_max_length)
        self.room = self.window - len(self.opening) - len(self.closing)

    def encode(self, text: str) -> Encoded:
        encoding = self._backend.encode(text, add_special_tokens=False)
        return Encoded(tuple(encoding.ids), encoding.offsets, encoding.word_ids)

    def spell(self, cloze: Cloze) -> str:
        """The text with this model's own mask token in each blank."""
        return self.token(self.mask_id).join(cloze.parts)

    def encode_cloze(self, cloze: Cloze) -> tuple[Encoded, list[int]]:
        """The tokens, and the index of each blank among them."""
        mask = self.token(self.mask_id)
        encoded = self.encode(self.spell(cloze))
        # Found by place, not by id, so that a typed special token can never pass for a blank.
        mask_ending_at = {
            end: index for index, (_, end) in enumerate(encoded.spans) if encoded.ids[index] == self.mask_id
        }
        positions, end = [], 0
        for part in cloze.parts[:-1]:
            end += len(part) + len(mask)
            positions.append(next(index for stop, index in mask_ending_at.items() if stop >= end))
        return encoded, positions

    def encode_guess(self, before: str, guess: str) -> Ids:
        """The pieces that `guess` has when it follows `before`, its leading space included."""
        if is_continuation(guess) and (id_ := self._backend.token_to_id(guess)) is not None:
            return (id_,)
        stem = before[-40:].rstrip(" ")
        gap = " " if before.endswith(" ") else ""
        known, whole = self.encode(stem).ids, self.encode(stem + gap + guess).ids
        splits_cleanly = whole[: len(known)] == known and len(whole) > len(known)
        pieces = whole[len(known) :] if splits_cleanly else self.encode(gap + guess).ids
        if not pieces:
            raise InputError(f"The model finds nothing to read in the guess {quoted(guess)}.")
        return pieces

    def unknown_spans(self, text: str) -> list[tuple[int, int]]:
        encoded = self.encode(text)
        return [span for id_, span in zip(encoded.ids, encoded.spans, strict=True) if id_ == self.unknown_id]

    def encode_pair(self, first: str, second: str) -> tuple[Ids, Ids]:
        """The whole input for two texts, and the segment that each token belongs to."""
        encoding = self._backend.encode(first, second)
        return tuple(encoding.ids), tuple(encoding.type_ids)

    def decode(self, ids: Sequence[int]) -> str:
        text: str = self._backend.decode(list(ids), skip_special_tokens=False)
        return text.replace("\ufffd", "⟨?⟩")  # the bytes of an unfinished character

    def wrap(self, ids: Sequence[int]) -> Ids:
        return (*self.opening, *ids, *self.closing)

    def frame(self, ids: Sequence[int], first: int, last: int) -> tuple[Ids, int]:
        """The model's input, centred on tokens `first` to `last`, and how far that shifts an index."""
        needed = last - first + 1
        if needed > self.room:
            raise InputError(f"The blanks stretch over {needed:,} tokens, and the model reads {self.window} at a time.")
        start = max(0, min(first - (self.room - needed) // 2, len(ids) - self.room))
        return self.wrap(ids[start : start + self.room]), len(self.opening) - start

    def token(self, id_: int) -> str:
        return self.tokens([id_])[0]

    def tokens(self, ids: Sequence[int]) -> list[str]:
        entries = [self._added.get(id_) or self._backend.id_to_token(id_) or f"⟨{id_}⟩" for id_ in ids]
        pairs = [(entry, id_ in self._added) for id_, entry in zip(ids, entries, strict=True)]
        if self._style == "ByteLevel":
            return readable.from_bytes(
                [entry.encode() if added else readable.entry_bytes(entry) for entry, added in pairs]
            )
        if self._style == "Metaspace":
            return [entry if added else readable.from_sentencepiece(entry) for entry, added in pairs]
        return entries

    @cached_property
    def ordinary_ids(self) -> list[int]:
        """Every token that text can produce: no special token, and no spare `[unused…]` slot."""
        entries = self._backend.get_vocab().items()
        return sorted(i for entry, i in entries if i not in self.special_ids and not entry.startswith("[unused"))

    def notes(self, text: str, ids: Sequence[int]) -> list[str]:
        """What a reader would not expect about the way `text` became `ids`."""
        notes = []
        specials = {self._added[id_] for id_ in self.special_ids}
        for marker in list(dict.fromkeys(_MARKER.findall(text)))[:5]:
            if marker in specials:
                notes.append(f"The {marker} that you typed was read as the model’s own special token.")
            else:
                notes.append(f"{marker} is not special to this model, so it was read as ordinary text.")
        if self.unknown_id in ids and self.unknown_id != self.start_id:
            notes.append(self.unknown_note)
        return notes

    @property
    def unknown_note(self) -> str:
        return f"{self._added[self.unknown_id]} stands for text that the model’s vocabulary cannot spell."
