"""Typed text -> clean text with blanks."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from mlm.errors import InputError, NoBlankError
from mlm.limits import MAX_BLANKS, MAX_CHARACTERS, MAX_GUESSES, check_size, quoted

BLANK = "[MASK]"

# Chinese and Japanese put no spaces between words, so each of their characters stands alone.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_LETTER = rf"(?:(?!{_UNSPACED})[\p{{L}}\p{{M}}\p{{N}}])"
_WORD = regex.compile(rf"{_UNSPACED}|{_LETTER}+(?:['’_]+{_LETTER}+)*")
_BLANK = regex.compile(r"(?i)[\[［【<]\s*mask\s*[\]］】>]|(?P<underscores>[_＿]+)")
_LINE_BREAK = regex.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = regex.compile(r"(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\u034f\ufffc]")
# Joiners are spelling in Persian and Indic scripts and inside emoji. Anywhere else they are debris.
_JOINS = r"[\u0600-\u0dff\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f]"
_STRAY_JOINER = regex.compile(rf"(?<!{_JOINS})[\u200c\u200d]|[\u200c\u200d](?!{_JOINS})")
_CLOSING_MARK = regex.compile(r"[?!。？！؟।]|\.(?!\w)")


@dataclass(frozen=True)
class Cloze:
    """Text with blanks. `parts` is the text around them, so there is one more part than blanks."""

    parts: tuple[str, ...]

    @property
    def blanks(self) -> int:
        return len(self.parts) - 1

    @property
    def text(self) -> str:
        return BLANK.join(self.parts)

    @property
    def before_blank(self) -> str:
        """Without its last spaces, which belong to the next token: left in, they would ask for the rest of a word."""
        return self.parts[0].rstrip(" ")

    @property
    def ends_with_blank(self) -> bool:
        return self.blanks > 0 and not self.parts[-1]

    @property
    def closing_mark(self) -> str:
        """The mark that ends the sentence of the last blank, or a stop in the text's own script."""
        if found := _CLOSING_MARK.search(self.parts[-1]):
            return found.group()
        return "。" if is_unspaced(self.text) else "."

    def filled(self, tokens: Sequence[str]) -> str:
        """The text with a token in each blank. A `##` token joins the word before it."""
        text = self.parts[0]
        for token, part in zip(tokens, self.parts[1:], strict=True):
            if is_continuation(token):
                text, token = text.rstrip(" "), token[2:]
            elif not text or text[-1].isspace():
                token = token.lstrip(" ")
            text += token + part
        return text


def clean(text: object, what: str = "The text") -> str:
    """The text as it looks on screen: one kind of space and line break, and nothing invisible."""
    if not isinstance(text, str):
        raise InputError(f"{what} must be a string, not {quoted(text)}.")
    check_size(what, len(text), MAX_CHARACTERS, "characters")
    text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
    text = regex.sub(r"\p{Zs}", " ", _STRAY_JOINER.sub("", text))
    return unicodedata.normalize("NFC", text).strip()


def find_blanks(text: object, what: str = "The text") -> Cloze:
    """Split text at its blanks, however many there are."""
    cleaned = clean(text, what)
    parts, start = [], 0
    for match in _BLANK.finditer(cleaned):
        if not (match["underscores"] and _is_inside_word(cleaned, *match.span())):
            parts.append(cleaned[start : match.start()])
            start = match.end()
    return Cloze((*parts, cleaned[start:]))


def parse(text: object) -> Cloze:
    """Text that has at least one blank."""
    cloze = find_blanks(text)
    if not cloze.blanks:
        raise NoBlankError
    check_size("The text", cloze.blanks, MAX_BLANKS, "blanks")
    return cloze


def parse_single(text: object) -> Cloze:
    """Text that has exactly one blank."""
    cloze = parse(text)
    if cloze.blanks > 1:
        raise InputError(f"This experiment needs exactly one blank, and the text has {cloze.blanks}.")
    return cloze


def parse_plain(text: object, what: str = "The text") -> str:
    """Text that has words and no blank."""
    cloze = find_blanks(text, what)
    if cloze.blanks:
        raise InputError(f"{what} has a blank, and this experiment needs whole text. Put a word in its place.")
    if not cloze.text:
        raise InputError(f"{what} is empty. Type a few words, as in: The dog barked.")
    return cloze.text


def parse_guesses(guesses: object) -> list[str]:
    """Each distinct guess, cleaned. A lone string is one guess, and empty ones are skipped."""
    if guesses is None or isinstance(guesses, str):
        guesses = [guesses or ""]
    if not isinstance(guesses, list | tuple):
        raise InputError(f"guesses must be a list of words, not {quoted(guesses)}.")
    check_size("The request", len(guesses), MAX_GUESSES, "guesses")
    cleaned = (clean(guess, "A guess") for guess in guesses)
    return list(dict.fromkeys(parse_plain(guess, "A guess") for guess in cleaned if guess))


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. Punctuation and spaces belong to no word."""
    return [match.span() for match in _WORD.finditer(text)]


def count_words(text: str) -> int:
    return len(word_spans(text))


def same_word(first: str, second: str) -> bool:
    """Whether two spellings count as one answer: capitals, accents and the marks round a word are set aside."""
    return _bare(first) == _bare(second)


def _bare(word: str) -> str:
    plain = regex.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", word.casefold())).replace("’", "'")
    return regex.sub(r"^[\s\p{P}]+|[\s\p{P}]+$", "", plain) or plain.strip(" ")


def is_letter(character: str) -> bool:
    """Whether a character can be part of a longer word."""
    return regex.fullmatch(_LETTER, character) is not None


def is_unspaced(text: str) -> bool:
    return regex.search(_UNSPACED, text) is not None


def is_continuation(token: str) -> bool:
    return token.startswith("##") and bool(token[2:].strip("#"))


def _is_inside_word(text: str, start: int, end: int) -> bool:
    letters_touched = is_letter(text[start - 1 : start]) + is_letter(text[end : end + 1])
    # `__init__` and `_private` are names, but `___s` is a blank before an ending.
    return letters_touched == 2 or (letters_touched == 1 and end - start < 3)
