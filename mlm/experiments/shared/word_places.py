"""Where a sentence has a word, and what to tell a reader when that is not obvious."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import regex

from mlm import blanks, cloze
from mlm.blanks import LETTER, Span
from mlm.wording import keep_start

Reason = Literal["no-word", "blank"]


@dataclass(frozen=True)
class LeftOut:
    """A sentence that is not on the map."""

    index: int  # its place among those that were given, from 0
    text: str
    reason: Reason

    def note(self, word: str) -> str:
        why = "it has a blank" if self.reason == "blank" else f"it does not have the word “{keep_start(word)}”"
        return f"“{keep_start(self.text)}” is left out, because {why}."


@dataclass(frozen=True)
class WordPlace:
    text: str
    span: Span
    others: Sequence[Span] = ()  # where else the text has the word
    is_picked: bool = False

    def notes(self, word: str, number: int) -> Iterator[str]:
        spelt = self.text[slice(*self.span)]
        # A capital at the start says nothing, but `US` is not `us`.
        if not cloze.same_word(spelt, word) or (spelt[1:] != word[1:] and spelt.isupper() != word.isupper()):
            yield f"In sentence {number}, the word that is followed is “{keep_start(spelt)}”."
        elif self.others and self.span < min(self.others):
            yield f"Sentence {number} has the word more than once, and the first is followed."
        elif self.others:
            yield f"In sentence {number}, “{keep_start(spelt)}” is followed, as it has the capitals that you typed."


def locate(word: str, text: str, picked: int | None) -> WordPlace | Reason:
    """The place to follow, or why there is none. `picked` is the start of a word that a student chose."""
    if blanks.find_in_whole_text(text):
        return "blank"
    if span := next((each for each in cloze.word_spans(text) if each[0] == picked), None):
        return WordPlace(text, span, is_picked=True)
    found = find_word(word, text)
    return WordPlace(text, found[0], found[1:]) if found else "no-word"


def find_word(word: str, text: str) -> list[Span]:
    """Each place that has it, best first: spelt exactly, then with other capitals, then in another form."""
    spelt = regex.escape(word).replace("'", "’").replace("’", "['’]")
    if not cloze.hides_word_breaks(word):
        # Korean writes a particle straight after its word.
        spelt = rf"(?<!{LETTER}){spelt}(?!(?!\p{{Hangul}}){LETTER})"
    exact, any_capitals = (
        [match.span() for match in regex.finditer(spelt, text, flags)] for flags in (0, regex.IGNORECASE)
    )
    return list(dict.fromkeys([*exact, *any_capitals])) or _other_forms(word, text)


def _other_forms(word: str, text: str) -> list[Span]:
    """An English dictionary knows that `cars` and `flew` are forms of `car` and `fly`, and that `careful` is not."""
    from simplemma import lemmatize  # late, as few requests need its dictionary

    def forms(spelt: str) -> set[str]:
        return {spelt.lower(), lemmatize(spelt.replace("’", "'").removesuffix("'s") or spelt, "en").lower()}

    wanted = forms(word)
    return [span for span in cloze.word_spans(text) if wanted & forms(text[slice(*span)])]
