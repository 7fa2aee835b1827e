"""Vocabulary entries -> text that a person can read."""

import itertools
from collections.abc import Sequence

from mlm.blanks import is_letter

# Byte-level vocabularies spell a printable byte as itself, and every other one from U+0100 up.
_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_BYTE_OF = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(0x100 + index): byte for index, byte in enumerate(b for b in range(256) if b not in _PRINTABLE)
}


def entry_bytes(entry: str) -> bytes:
    return bytes(_BYTE_OF[character] for character in entry)


def from_sentencepiece(entry: str) -> str:
    """SentencePiece marks the start of a word. Mark the continuations instead, as BERT does."""
    if entry.startswith("▁"):
        return entry[1:] or " "
    return f"##{entry}" if is_letter(entry[:1]) else entry


def from_bytes(pieces: Sequence[bytes]) -> list[str]:
    """A character cut across tokens is shown in each, as `🦊⟨1/3⟩`; a stray byte as `⟨E2⟩`."""
    owners = iter([index for index, piece in enumerate(pieces) for _ in piece])
    shown = [""] * len(pieces)
    for character in b"".join(pieces).decode(errors="surrogateescape"):
        raw = character.encode(errors="surrogateescape")
        sharers = list(dict.fromkeys(itertools.islice(owners, len(raw))))
        if "\udc80" <= character <= "\udcff":
            character = f"⟨{raw.hex().upper()}⟩"
        elif character == "\ufffd":
            character = "⟨U+FFFD⟩"
        for part, owner in enumerate(sharers, start=1):
            shown[owner] += character if len(sharers) == 1 else f"{character}⟨{part}/{len(sharers)}⟩"
    return shown
