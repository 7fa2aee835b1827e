"""`The {nurse|engineer} said that _ was tired.` -> one sentence for each word in the braces."""

from dataclasses import dataclass

import regex

from mlm import blanks, cloze, limits
from mlm.cloze import BLANK, Cloze
from mlm.errors import InputError

_EXAMPLE = "The {nurse|engineer} said that _ was tired."
_BRACE = regex.compile(r"[{}｛｝]")  # Chinese and Japanese keyboards type the wide forms
_BAR = regex.compile(r"[|｜]")
_NEEDS_NO_SPACE = regex.compile(r" |[,.;:!?)](?!\w)")
_BLANK_INSIDE = f"The blank is inside the braces. Move it out, as in: {_EXAMPLE}"


@dataclass(frozen=True)
class Braced:
    """Text with one blank, cut at its braces. `options` keep their spaces, which `is{| not}` needs."""

    before: str
    options: list[str]
    after: str

    @classmethod
    def of(cls, text: str) -> "Braced":
        _check_pairing(_BRACE.findall(text))
        before, inside, after = _BRACE.split(text)
        return cls(before, _BAR.split(inside), after)

    @property
    def text(self) -> str:
        return f"{self.before}{{{'|'.join(self.options)}}}{self.after}"

    @property
    def words(self) -> list[str]:
        return [option.strip() for option in self.options]

    @property
    def sentences(self) -> list[Cloze]:
        texts = (_join(self.before, _join(option, self.after)).strip() for option in self.options)
        return [Cloze(tuple(text.split(BLANK))) for text in texts]


def has_braces(text: str) -> bool:
    return _BRACE.search(text) is not None


def parse(text: object) -> Braced:
    """Text with one pair of braces round two or more words, and one blank outside them."""
    braced = Braced.of(cloze.find_blanks(text).text)
    if any(BLANK in word for word in braced.words):
        raise InputError(_BLANK_INSIDE)
    _check_words(braced.words)
    cloze.parse_single(text)
    if any(len(blanks.find_sure(sentence.text)) > 1 for sentence in braced.sentences):  # as `[{MASK|x}]` would make
        raise InputError(_BLANK_INSIDE)
    return braced


def _check_pairing(braces: list[str]) -> None:
    opens = [brace in "{｛" for brace in braces]
    if not braces:
        raise InputError(f"The text has no braces. Put them round the words to swap, as in: {_EXAMPLE}")
    if opens.count(True) > opens.count(False):
        raise InputError(f"A brace is not closed. Add }} after the last word to swap, as in: {_EXAMPLE}")
    if opens.count(True) < opens.count(False) or not opens[0]:
        raise InputError(f"A brace is not opened. Add {{ before the first word to swap, as in: {_EXAMPLE}")
    if len(braces) > 2:
        raise InputError(f"The text has {len(braces) // 2} pairs of braces. Keep one, so that only one thing changes.")


def _check_words(words: list[str]) -> None:
    if len(words) < 2 or not any(words):
        raise InputError(f"The braces need at least two words with | between them, as in: {_EXAMPLE}")
    limits.check_size("The list in braces", len(words), limits.MAX_SWAPPED_WORDS, "words")
    for word in words:
        if words.count(word) > 1:
            twice = f"{limits.quoted(word)} twice" if word else "two empty places"
            raise InputError(f"The braces have {twice}. Change one, or take it out.")


def _join(left: str, right: str) -> str:
    """An empty option leaves no double space behind, which some models would read as a token."""
    return (left.rstrip(" ") if _NEEDS_NO_SPACE.match(right) else left) + right
