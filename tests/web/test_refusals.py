"""A refusal names a box as the page labels it, and says what to change. Input within a limit is answered."""

import pytest

import mlm
from mlm.web.replies import ViewRequest
from mlm.web.tabs import TABS

TOO_LONG = "a" * 20_001
LONG_LINE = "The bank was shut all day. " * 100


def lines(count, text="The bank shut."):
    return "\n".join(f"{number} {text}" for number in range(count))


def answer(tab, settings):
    return ViewRequest(TABS[tab], "answer", settings).result()


pytestmark = pytest.mark.usefixtures("small_weights")


@pytest.mark.parametrize(
    ("tab", "settings", "start", "end"),
    [
        ("fill", {"text": TOO_LONG}, "The box “Your sentence” has 20,001 characters", "Make it shorter."),
        ("fill", {"text": "_ " * 23}, "The box “Your sentence” has 23 blanks", "Take out at least 3."),
        ("fill", {"guess": "a _"}, "The box “Your guess” has a blank", "Put a word in its place."),
        ("layers", {"text": "a " * 200 + "_."}, "The box “Your sentence” has 204 tokens", "Make it shorter."),
        ("write", {"text": ""}, "The box “The first few words” is empty", "The dog barked."),
        ("finetune", {"question": "a " * 129}, "The box “A question about it” has 129 tokens", "Make it shorter."),
        ("finetune", {"question": TOO_LONG}, "The box “A question about it” has 20,001", "Make it shorter."),
        ("score", {"second": "a " * 200}, "Sentence B has 202 tokens", "Make it shorter."),
        ("endings", {"start": TOO_LONG}, "The box “Start” has 20,001 characters", "Make it shorter."),
        ("search", {"text": ""}, "The box “Your query” is empty", "The dog barked."),
        ("search", {"lines": lines(101)}, "The box “The lines to search” has 101 lines", "Take out at least 1."),
        ("search", {"lines": "One.\n\nA _."}, "Line 3 of “The lines to search” has a blank", "in its place."),
        ("classify", {"examples_2": lines(101)}, "The box “Examples of label 2” has 101 examples", "at least 1."),
        ("classify", {"text": lines(102)}, "The box “A new text to judge” has 102 texts", "at least 2."),
        ("meanings", {"sentences": lines(25)}, "The box “Sentences with that word” has 25 sentences", "at least 1."),
        ("meanings", {"word": "sea"}, "The box “Sentences with that word” has no whole sentence", "another word."),
    ],
)
def test_a_refusal_names_the_box_and_the_cure(tab, settings, start, end):
    with pytest.raises(mlm.InputError) as refusal:
        answer(tab, settings)
    assert (str(refusal.value)[: len(start)], str(refusal.value)[-len(end) :]) == (start, end)


def test_a_program_is_told_of_its_own_argument():
    with pytest.raises(mlm.InputError, match=r"^The query is empty"):
        mlm.search("", ["A line."])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tab", "settings"),
    [
        ("fill", {"text": ("_ " * 20 + "word " * 4000)[:20_000], "top_k": "100", "guess": "dog"}),
        ("fill", {"text": "word " * 3999 + "and _"}),
        ("swap", {"text": f"{LONG_LINE}The {{{'|'.join('abcdefghijkl')}}} said _."}),
        ("score", {"first": "a " * 126, "second": "the " * 126}),
        ("heads", {"text": "a " * 62}),
        ("finetune", {"question": "a " * 128, "text": "word " * 4000}),
        ("meanings", {"sentences": lines(24, LONG_LINE), "text": "A sentence from another tab."}),
        ("search", {"text": LONG_LINE, "lines": lines(100, LONG_LINE)}),
        ("classify", {"text": lines(100, LONG_LINE), "examples_1": lines(50, LONG_LINE), "examples_2": lines(50)}),
    ],
)
def test_input_at_a_stated_limit_is_answered(tab, settings):
    assert list(answer(tab, settings).findings())
