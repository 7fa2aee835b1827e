"""The words that a student clicked to follow, as a link spells them: `1c291ca3.12`, joined by hyphens.

Each is a checksum of its sentence, and the character at which the word starts. So a pick stays with its sentence when
others are added or taken out.
"""

import zlib
from collections.abc import Iterable, Mapping

import regex


def read(spelt: str, sentences: Iterable[str]) -> dict[str, int]:
    starts = dict(regex.findall(r"(\w{8})\.([0-9]{1,5})", spelt))
    return {text: int(starts[_checksum(text)]) for text in sentences if _checksum(text) in starts}


def spell(picked: Mapping[str, int], sentence: str, start: int) -> str:
    """With one more."""
    return "-".join(f"{_checksum(text)}.{at}" for text, at in {**picked, sentence: start}.items())


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
