import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlm import InputError, cloze
from mlm.results import Candidate


@pytest.mark.parametrize(
    "blank",
    [
        *("[MASK]", "[mask]", "[ MASK ]", "<mask>", "___", "_", "__", "［MASK］", "[MA\u200bSK]", "[blank]"),
        *(r"\_\_\_\_", "**____**", "___5___", "__(5)__", "(1) ____", "____ (1)", "……", "........", "-------"),
    ],
)
def test_every_spelling_is_the_same_blank(blank):
    assert cloze.parse(f"The {blank} barked.").parts == ("The ", " barked.")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("snake_case_name is [MASK].", "snake_case_name is [MASK]."),
        ("__init__ and _private are _.", "__init__ and _private are [MASK]."),
        ("The _s are barking.", "The [MASK]s are barking."),
        ("It is_.", "It is[MASK]."),
        ("나는 학교___에 간다.", "나는 학교[MASK]에 간다."),
        ("ฉันชอบกิน___มาก", "ฉันชอบกิน[MASK]มาก"),
        ("The _s are _.", "The _s are [MASK]."),
        ("Well…… it is _ -_-", "Well…… it is [MASK] -_-"),
        ("(1) [MASK] and **[MASK]**", "(1) [MASK] and **[MASK]**"),
        ("Two ___s ran.", "Two [MASK]s ran."),
        ("我喜欢_。", "我喜欢[MASK]。"),
        ("“_”, she said", "“[MASK]”, she said"),
        ("\ufeff The\u00a0_\u200d bar\u00adked.\r\nYes\r\n", "The [MASK] barked.\nYes"),
        ("The cat ……. on the mat.", "The cat [MASK] on the mat."),
        ("She ….……. (go) home.", "She [MASK] (go) home."),
        ("She lives ……. New York.", "She lives [MASK] New York."),
        ("……. Paris is big.", "[MASK] Paris is big."),
        ("Is it …….?", "Is it [MASK]?"),
        ("It sat on the …….", "It sat on the [MASK]."),
        ("It sat on the …….. It purred.", "It sat on the [MASK]. It purred."),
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
        ("Use snake_case.", "The underscore in “snake_case” was read as text"),
        ("Call __init__ first", "“__init__”"),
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


@pytest.mark.parametrize(
    ("typed", "filler", "written"),
    [
        ("It is un_.", Candidate("##bound", 1, 0, attached=True), "It is unbound."),
        ("They play___ football.", Candidate("professional", 1, 0), "They play professional football."),
        ("They play___ football.", Candidate(" professional", 1, 0), "They play professional football."),
        ("I drink hot _", Candidate("ter", 1, 0, attached=True), "I drink hotter"),
        ("我喜欢_。", Candidate("猫", 1, 0), "我喜欢猫。"),
    ],
)
def test_a_filled_token_is_spaced_as_the_model_wrote_it(typed, filler, written):
    assert cloze.parse(typed).filled([filler]) == written


@pytest.mark.parametrize(
    "text", ["Great phone -_- battery died", "Good ______ bad", "Good\n___\nbad", "Well…… no", "a_b and _c"]
)
def test_where_no_blank_is_taken_a_face_or_a_divider_is_text(text):
    assert cloze.parse_plain(text) == text


@pytest.mark.parametrize("text", ["The _ barked.", "The [MASK] barked."])
def test_where_no_blank_is_taken_a_real_one_is_refused(text):
    with pytest.raises(InputError, match="has a blank"):
        cloze.parse_plain(text)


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


@settings(max_examples=500)
@given(st.lists(st.sampled_from(["_", "___", "\\_", "**", "(1)", "5", " ", "a", "-", "……", "[blank]"]), max_size=7))
def test_a_text_as_it_was_read_reads_the_same_again(pieces):
    read = cloze.find_blanks("".join(pieces))
    assert cloze.find_blanks(read.text) == read


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("5", "-5"), ("5", ".5"), ("$5", "-$5"), ("c", "C#"), ("c", "C++"), ("h", "km/h"), ("50", "50%"), ("a", "A-")],
)
def test_a_sign_or_a_symbol_is_part_of_a_word(typed, expected):
    assert not cloze.same_word(typed, expected)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("“Sun.”", "sun"), ("cafe", "café"), ("-5.", "−5"), ("(c#)", "C#"), ("-est", "##est"), ("...and", "**and**")],
)
def test_the_punctuation_round_a_word_is_not(typed, expected):
    assert cloze.same_word(typed, expected)


def test_a_list_is_counted_before_its_texts_are_read_and_a_fault_names_its_line():
    with pytest.raises(InputError, match=r"has 3 lines, and the limit is 2\. Take out at least 1\."):
        cloze.parse_texts(["a" * 20_001, "", "b", None], "line", 2)
    with pytest.raises(InputError, match="Line 3 has a blank"):
        cloze.parse_texts("One.\n\nA _.", "line", 2)
    assert len(cloze.parse_texts(("word " * 100 + "\n\n") * 100, "line", 100)) == 100
