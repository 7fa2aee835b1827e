"""Typed text -> clean text with blanks."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import regex

from mlm import blanks
from mlm.blanks import LETTER, UNSPACED, is_letter
from mlm.errors import InputError, NoBlankError
from mlm.limits import GUESS, MAX_BLANKS, MAX_CHARACTERS, MAX_GUESSES, TEXT, Field, FieldError, check_size, quoted

BLANK = "[MASK]"

_WORD = regex.compile(rf"{UNSPACED}|{LETTER}+(?:(?:['’_]+|(?<=\d)[.,:](?=\d)){LETTER}+)*")
_NO_WORD_BREAKS = regex.compile(rf"{UNSPACED}|[\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]")
_LINE_BREAK = regex.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = regex.compile(r"(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\u034f\ufffc]")
# Joiners are spelling in Persian and Indic scripts and inside emoji. Anywhere else they are debris.
_JOINS = r"[\u0600-\u0dff\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f]"
_STRAY_JOINER = regex.compile(rf"(?<!{_JOINS})[\u200c\u200d]|[\u200c\u200d](?!{_JOINS})")
_CLOSING_MARK = regex.compile(r"[?!。？！؟।]|\.(?!\w)")
# What a sentence puts round a word. A sign or a symbol is not among them: `C#` and `50%` are words of their own.
_MARK = r"(?![#%‰&@/\\§′″])[\s\p{P}]"
_SIGN = r"-[.\p{Sc}]?\d|(?<!\.)\.\w"  # as in `-5`, `.5` and `.NET`
_MARKS_BEFORE = regex.compile(rf"^(?:(?!{_SIGN}){_MARK})+")
_MARKS_AFTER = regex.compile(rf"(?r)(?:(?!(?<=^\p{{L}})-){_MARK})+$")  # the grade `A-` keeps its minus
_KEYBOARD_FORMS = str.maketrans("’−–‐‑", "'----")


class Filler(Protocol):
    """A token for a blank. One that is `attached` has no space before it."""

    @property
    def token(self) -> str: ...

    @property
    def attached(self) -> bool: ...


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

    def laid_out(self, fillers: Sequence[Filler]) -> list[tuple[str, str]]:
        """For each blank, the text before it and the word in it, spaced as the model wrote it and not as typed."""
        runs, written = [], ""
        for before, filler in zip(self.parts[:-1], fillers, strict=True):
            word = filler.token[2:] if is_continuation(filler.token) else filler.token.lstrip(" ") or " "
            if filler.attached:
                before = before.rstrip(" ")
            elif is_letter((written + before)[-1:]) and (is_letter(word[0]) or filler.token[0] == " "):
                before += " "
            runs.append((before, word))
            written += before + word
        return runs

    def filled(self, fillers: Sequence[Filler]) -> str:
        return "".join(before + word for before, word in self.laid_out(fillers)) + self.parts[-1]


def clean(text: object, what: Field | str = TEXT) -> str:
    """The text as it looks on screen: one kind of space and line break, and nothing invisible."""
    if not isinstance(text, str):
        raise FieldError(what, f"must be a string, not {quoted(text)}.")
    check_size(what, len(text), MAX_CHARACTERS, "characters")
    text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
    text = regex.sub(r"\p{Zs}", " ", _STRAY_JOINER.sub("", text))
    return unicodedata.normalize("NFC", text).strip()


def find_blanks(
    text: object, what: Field | str = TEXT, find: Callable[[str], list[blanks.Span]] = blanks.find
) -> Cloze:
    """Split text at its blanks, however many there are."""
    cleaned = clean(text, what)
    edges = [0, *(edge for span in find(cleaned) for edge in span), len(cleaned)]
    return Cloze(tuple(cleaned[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))


def parse(text: object) -> Cloze:
    """Text that has at least one blank."""
    cloze = find_blanks(text)
    if not cloze.blanks:
        raise NoBlankError(blanks.stray_underscore(cloze.text))
    check_size(TEXT, cloze.blanks, MAX_BLANKS, "blanks")
    return cloze


def parse_single(text: object) -> Cloze:
    """Text that has exactly one blank."""
    cloze = parse(text)
    if cloze.blanks > 1:
        needs = f"This experiment needs exactly one blank, and the text has {cloze.blanks}."
        raise InputError(f"{needs} Keep one, and write words in place of the rest.")
    return cloze


def parse_plain(text: object, what: Field | str = TEXT) -> str:
    """Text that has words and no blank."""
    cloze = find_blanks(text, what, blanks.find_in_whole_text)
    if cloze.blanks:
        raise FieldError(what, "has a blank, and this experiment needs whole text. Put a word in its place.")
    if not cloze.text:
        raise FieldError(what, "is empty. Type a few words, as in: The dog barked.")
    return cloze.text


def parse_texts(texts: object, noun: str, limit: int, setting: str = "") -> list[str]:
    """Whole texts, from a list or from the lines of one string. Empty ones are skipped."""
    return [parse_plain(text, field) for field, text in read_list(texts, noun, limit, setting)]


def read_list(texts: object, noun: str, limit: int, setting: str = "") -> list[tuple[Field, str]]:
    """Each text that is not empty, cleaned, with its place. `noun` is the word for one. They are counted first."""
    if isinstance(texts, str):
        texts = _LINE_BREAK.sub("\n", texts).split("\n")
    if not isinstance(texts, list | tuple):
        raise InputError(f"The {noun}s must be a list of strings, not {quoted(texts)}.")
    given = [(line, text) for line, text in enumerate(texts, start=1) if not isinstance(text, str) or text.strip()]
    check_size(Field("The list", setting), len(given), limit, f"{noun}s")
    placed = [(Field(f"{noun.capitalize()} {line}", setting, line), text) for line, text in given]
    return [(field, cleaned) for field, text in placed if (cleaned := clean(text, field))]


def parse_guesses(guesses: object) -> list[str]:
    """Each distinct guess, cleaned. A lone string is one guess, and empty ones are skipped."""
    if guesses is None or isinstance(guesses, str):
        guesses = [guesses or ""]
    if not isinstance(guesses, list | tuple):
        raise InputError(f"guesses must be a list of words, not {quoted(guesses)}.")
    check_size("The request", len(guesses), MAX_GUESSES, "guesses")
    words = list(dict.fromkeys(filter(None, (clean(guess, GUESS) for guess in guesses))))
    for word in words:
        if word.strip("_"):  # a model can list an underscore
            parse_plain(word, GUESS)
    return words


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. Punctuation and spaces belong to no word."""
    return [match.span() for match in _WORD.finditer(text)]


def count_words(text: str) -> int:
    return len(word_spans(text))


def same_word(first: str, second: str) -> bool:
    """Whether two spellings count as one answer: capitals, accents and the punctuation round a word are set aside."""
    return bare(first) == bare(second)


def bare(word: str) -> str:
    """What is left of a word when it is judged."""
    spelt = unicodedata.normalize("NFD", (word[2:] if is_continuation(word) else word).casefold())
    plain = regex.sub(r"(?!\u0338)[\u0300-\u036f]", "", spelt).translate(_KEYBOARD_FORMS)  # `≠` keeps its stroke
    return _MARKS_AFTER.sub("", _MARKS_BEFORE.sub("", plain)) or plain.strip(" ")


def is_unspaced(text: str) -> bool:
    return regex.search(UNSPACED, text) is not None


def hides_word_breaks(text: str) -> bool:
    """Whether it is in a script that does not show where words end, so that they cannot be counted."""
    return _NO_WORD_BREAKS.search(text) is not None


def is_continuation(token: str) -> bool:
    return token.startswith("##") and bool(token[2:].strip("#"))
