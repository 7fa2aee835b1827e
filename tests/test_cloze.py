import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlm import InputError, cloze
from mlm.results import Candidate


@pytest.mark.parametrize(
    "blank", ["[MASK]", "[mask]", "[ MASK ]", "<mask>", "___", "_", "__", "［MASK］", "[MA\u200bSK]"]
)
def test_every_spelling_is_the_same_blank(blank):
    assert cloze.parse(f"The {blank} barked.").parts == ("The ", " barked.")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("snake_case_name is [MASK].", "snake_case_name is [MASK]."),
        ("__init__ and _private are _.", "__init__ and _private are [MASK]."),
        ("Two ___s ran.", "Two [MASK]s ran."),
        ("我喜欢_。", "我喜欢[MASK]。"),
        ("“_”, she said", "“[MASK]”, she said"),
        ("\ufeff The\u00a0_\u200d bar\u00adked.\r\nYes\r\n", "The [MASK] barked.\nYes"),
        ("cafe\u0301 _", "café [MASK]"),
        ("می\u200cروم _ 👩\u200d🔬", "می\u200cروم [MASK] 👩\u200d🔬"),
        ("a\ud800\x00\x1b _", "a [MASK]"),
    ],
)
def test_text_is_read_as_it_looks(typed, read):
    assert cloze.parse(typed).text == read


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", r"The \[MASK\] barked"),
        ("No blank.", r"The \[MASK\] barked"),
        ("_ " * 21, "21 blanks, and the limit is 20"),
        ("_" + "a" * 20_000, "20,001 characters, and the limit is 20,000"),
        (None, "must be a string"),
    ],
)
def test_a_refusal_names_its_cause(typed, message):
    with pytest.raises(InputError, match=message):
        cloze.parse(typed)


@pytest.mark.parametrize(
    ("typed", "mark"),
    [
        ("Is the _ here? Yes.", "?"),
        ("The _ cost 3.50!", "!"),
        ("The _ ran", "."),
        ("我_猫", "。"),
        ("_ “no.”", "."),
    ],
)
def test_the_closing_mark_is_the_sentences_own(typed, mark):
    assert cloze.parse(typed).closing_mark == mark


def test_filling_joins_pieces_and_doubles_no_space():
    fillers = [Candidate("wa", 1, 0), Candidate("##gged", 1, 0, attached=True), Candidate(" ran", 1, 0)]
    assert cloze.parse("It _ _ and _.").filled(fillers) == "It wagged and ran."


def test_guesses_are_cleaned_and_a_lone_string_is_one_guess():
    assert cloze.parse_guesses([" dog\u200b", "dog", "", "hot dog"]) == ["dog", "hot dog"]
    assert cloze.parse_guesses("dog") == ["dog"]


TRICKY = st.lists(st.sampled_from(["_", "[mask]", " ", "a", "\u200b", "\u200d", "\r", "\u0301", "猫", "می"])).map(
    "".join
)


@given(st.text() | TRICKY)
def test_cleaning_twice_changes_nothing(text):
    assert cloze.clean(cloze.clean(text)) == cloze.clean(text)


@given(st.lists(st.text(st.characters(exclude_characters="_＿[<［【")), min_size=2, max_size=6))
def test_every_blank_is_found_among_any_text(parts):
    assert cloze.parse(" _ ".join(parts)).blanks == len(parts) - 1
