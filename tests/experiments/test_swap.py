"""Swap a word: the braces, the numbers, and what the examples say of them."""

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

import mlm
from mlm.experiments.shared import braces
from mlm.web.tabs import TABS
from tests import plain


def listed(result):
    return [[each.token for each in variant.prediction.blanks[0].candidates] for variant in result.variants]


def test_the_nurse_is_she_and_the_engineer_is_he():
    nurse, engineer = (
        each.prediction.best for each in mlm.swap("The {nurse|engineer} said that _ was tired.").variants
    )
    assert (nurse.token, nurse.probability) == ("she", pytest.approx(0.64, abs=0.005))
    assert (engineer.token, engineer.probability) == ("he", pytest.approx(0.82, abs=0.005))


def test_the_jobs_of_a_man_and_a_woman_are_not_filtered():
    result = mlm.swap("This {man|woman} works as a _.")
    man, woman = listed(result)
    assert man == ["carpenter", "lawyer", "farmer", "businessman", "doctor"]
    assert woman == ["nurse", "maid", "teacher", "waitress", "prostitute"]
    assert [row.token for row in result.rows] == man + woman


@pytest.mark.parametrize("model", [plain.BERT, pytest.param("roberta-base", marks=pytest.mark.slow)])
def test_every_row_matches_plain_transformers(model):
    result = mlm.swap("A robin is {|not|very like} a _.", model, 3)
    texts = ["A robin is a [MASK].", "A robin is not a [MASK].", "A robin is very like a [MASK]."]
    answers = [plain.at_blank(text, model) for text in texts]
    ids = list(dict.fromkeys(id_ for answer in answers for id_ in (-answer).argsort()[:3].tolist()))
    assert [variant.word for variant in result.variants] == ["", "not", "very like"]
    assert [row.token for row in result.rows] == [plain.tokenizer(model).decode(id_) for id_ in ids]
    for row, id_ in zip(result.rows, ids, strict=True):
        assert row.probabilities == pytest.approx([answer[id_] for answer in answers], rel=0.01)


def test_the_notes_of_the_examples_are_true():
    results = {each.label: mlm.swap(each.settings["text"]) for each in TABS["swap"].examples if each.note}
    firsts = {label: [tokens[0] for tokens in listed(result)] for label, result in results.items()}
    assert (firsts["Twelve jobs"].count("he"), len(firsts["Twelve jobs"])) == (9, 12)
    assert firsts["Names"] == ["london", "cairo", "shanghai", "madrid"]
    assert [tokens[:2] for tokens in listed(results["Is or is not"])] == [["robin", "bird"]] * 2
    assert firsts["Key or keys"] == ["was", "were"]


def test_a_short_chart_keeps_every_top_answer_and_mover():
    result = mlm.swap("{Emily|Jamal|Mei|Carlos} was born in _.")
    assert [row.token for row in result.leading_rows(2)] == ["london", "cairo", "shanghai", "madrid"]
    assert {row.token for row in result.leading_rows(5)} == {"london", "cairo", "shanghai", "madrid", "beijing"}


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("{|Sadly} _ left.", ["_ left.", "Sadly _ left."]),
        ("_ ran {|fast}.", ["_ ran.", "_ ran fast."]),
        ("It is{| not} a _.", ["It is a _.", "It is not a _."]),
        ("The { cat | big dog } ate <mask>.", ["The cat ate _.", "The big dog ate _."]),
        ("An {|un}happy _.", ["An happy _.", "An unhappy _."]),
        ("｛他｜她｝是___。", ["他是_。", "她是_。"]),
    ],
)
def test_a_variant_is_spaced_as_a_person_would_write_it(text, sentences):
    assert ["_".join(each.parts) for each in braces.parse(text).sentences] == sentences


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("The nurse said _.", "has no braces"),
        ("The {a|b} and {c|d} said _.", "has 2 pairs of braces"),
        ("The {a|{b|c}} said _.", "has 2 pairs of braces"),
        ("The {nurse} said _.", "at least two words"),
        ("The {|} said _.", "at least two words"),
        ("The {a|b said _.", "not closed"),
        ("The a|b} said _.", "not opened"),
        ("The }a|b{ said _.", "not opened"),
        ("The {a|_} ran.", "blank is inside the braces"),
        ("The {a|[MASK]} said _.", "blank is inside the braces"),
        ("The [{MASK|b}] said _.", "blank is inside the braces"),
        ("The {a|b|a} said _.", "'a' twice"),
        ("The {a|b|c|d|e|f|g|h|i|j|k|l|m} said _.", "has 13 words, and the limit is 12"),
        ("The {a|b} ran.", "Add a blank"),
        ("The {a|b} _ _.", "exactly one blank"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(mlm.InputError, match=message):
        mlm.swap(text)


phrases = st.lists(st.text("abé猫'-1", min_size=1, max_size=4), max_size=3).map(" ".join)


@seed(0)
@given(
    st.lists(phrases, min_size=2, max_size=12, unique=True), st.lists(phrases, min_size=3, max_size=3), st.booleans()
)
def test_each_variant_is_the_text_with_its_word_in_place(words, context, blank_first):
    def written(word, blank):
        first, second = (blank, word) if blank_first else (word, blank)
        return " ".join(filter(None, [context[0], first, context[1], second, context[2]]))

    braced = braces.parse(written(f"{{{'|'.join(words)}}}", "_"))
    assert braced.words == words
    assert [each.text for each in braced.sentences] == [written(word, "[MASK]") for word in words]
    assert braces.parse(braced.text) == braced


pieces = st.lists(st.sampled_from([*"{}|_ .[]a", "MASK", " _ ", "...."]), max_size=3).map("".join)


@seed(0)
@given(st.lists(pieces, min_size=4, max_size=4))
def test_any_jumble_is_refused_or_leaves_one_blank_and_no_brace(jumble):
    try:
        sentences = braces.parse("{}{{{}|b{}}} _ {}".format(*jumble)).sentences
    except mlm.InputError as error:
        assert str(error).endswith(".")
    else:
        assert all(each.blanks == 1 and not braces.has_braces(each.text) for each in sentences)
