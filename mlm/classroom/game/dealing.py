"""Which five sentences a game has: dealt afresh from a worksheet, or named by a link."""

import functools
import hashlib
import io
import random
from collections.abc import Sequence

from mlm import limits
from mlm.classroom.examples import worksheet_file
from mlm.classroom.game.playing import ask_models
from mlm.classroom.worksheets import answering
from mlm.classroom.worksheets.cells import read_cells
from mlm.classroom.worksheets.questions import Question, read_questions
from mlm.errors import InputError
from mlm.inference.table import DEFAULT_MASKED
from mlm.textfiles import open_binary

WORKSHEET = "beat-bert"
ROUNDS = 5
_MIX = ("right", "left", "fools", "fools")  # and one of any kind. So four right guesses always beat BERT.

Deck = dict[str, Question]  # by the name that a link gives each


def read_deck() -> Deck:
    path = worksheet_file(WORKSHEET)
    with open_binary(path) as file:
        return _deck(file.read(), path.name)


@functools.lru_cache(maxsize=1)
def _deck(content: bytes, file: str) -> Deck:
    questions = list(read_questions(read_cells(io.BytesIO(content), file).lines, file))
    limits.check_size(file, len(questions), limits.MAX_WORKSHEET_ROWS, "rows")
    deck = {_name(question): question for question in questions if _is_playable(question)}
    if len(deck) < ROUNDS:
        raise InputError(
            f"A game needs {ROUNDS} sentences with one blank, an expected word, and no cue or options. "
            f"{file} has {len(deck)}."
        )
    return deck


def _name(question: Question) -> str:
    """From the text alone, so that it gives no answer away and outlasts edits to the rest of the file."""
    return hashlib.sha256(question.text.encode()).hexdigest()[:8]


def _is_playable(question: Question) -> bool:
    is_plain = question.expected and not question.cue and not question.options
    return bool(is_plain) and not answering.fault(question, DEFAULT_MASKED)


def named(deck: Deck, names: Sequence[str]) -> Deck:
    if len(names) != ROUNDS or len(set(names)) != ROUNDS:
        raise InputError(f"This link is damaged: it should name {ROUNDS} different sentences.")
    if missing := sum(name not in deck for name in names):
        raise InputError(
            f"This lab no longer has {missing} of the {ROUNDS} sentences in this link, so that game cannot be played."
        )
    return {name: deck[name] for name in names}


def deal(deck: Deck, played: Sequence[str], chance: random.Random) -> Deck:
    """It opens with a clue on the right. `played` is newest first, and is avoided as far as the deck allows."""
    avoided = [name for name in played if name in deck][: len(deck) - ROUNDS]
    rest = [name for name in deck if name not in avoided]
    chance.shuffle(rest)
    hand = []
    for kind in _MIX:
        if found := next((name for name in rest if _kind(deck[name]) == kind), None):
            hand.append(found)
            rest.remove(found)
    # From the far end, since the search has left the near one short of the kinds that it took.
    opening, *others = hand + rest[len(hand) - ROUNDS :]
    return {name: deck[name] for name in [opening, *chance.sample(others, len(others))]}


@functools.lru_cache(maxsize=limits.MAX_WORKSHEET_ROWS)
def _kind(question: Question) -> str:
    """The models decide it, so a teacher labels nothing."""
    return ask_models([question])[0].kind
