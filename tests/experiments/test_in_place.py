"""Blanks that touch a letter, and guesses that are in the list."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mlm
from mlm import cloze
from mlm.masking import Recipe
from tests import plain

OTHER_MODEL = pytest.mark.slow


def test_letters_after_a_blank_are_the_rest_of_its_word():
    result = mlm.fill_mask("The dog is ___ing at the postman.")
    best = result.blanks[0].candidates[0]
    assert result.tokens[4:6] == ["[MASK]", "##ing"]
    assert (best.token, best.probability) == ("snarl", pytest.approx(0.362, abs=1e-3))
    assert best.probability == pytest.approx(math.exp(plain.log_probabilities(result.ids)[4].max()), abs=1e-4)
    assert result.completion == "The dog is snarling at the postman."
    assert "stock transformers pipeline" in result.notes[0]


@pytest.mark.parametrize("model", plain.every("masked"))
@pytest.mark.parametrize("text", ["It was the high[MASK] hill.", "我喜欢[MASK]。", "Answer:\n[MASK], he said [MASK]'s"])
def test_before_a_space_or_a_mark_the_input_is_the_pipelines(model, text):
    tokenizer, result = plain.tokenizer(model), mlm.fill_mask(text, model)
    assert result.ids == tokenizer(text.replace("[MASK]", tokenizer.mask_token)).input_ids
    assert not any("pipeline" in note for note in result.notes)


@pytest.mark.parametrize(
    ("model", "text", "word", "probability"),
    [
        (plain.BERT, "It was the high___ hill in the county.", "est", 0.770),
        pytest.param("roberta-base", "The capital of France is\n_.", "Paris", 0.904, marks=OTHER_MODEL),
        pytest.param("roberta-base", "The capital of France is\t_.", "Paris", 0.904, marks=OTHER_MODEL),
        pytest.param("xlm-roberta-base", "日本の首都は___です。", "東京", 0.383, marks=OTHER_MODEL),
    ],
)
def test_a_guess_that_heads_the_list_is_first(model, text, word, probability):
    [guess] = mlm.fill_mask(text, model, guesses=[word]).blanks[0].guesses
    assert (guess.rank, math.exp(guess.log_probability)) == (1, pytest.approx(probability, abs=1e-3))
    assert mlm.reveal(text, model, word).steps[-1].probability == pytest.approx(probability, abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("model", plain.every("masked"))
@settings(max_examples=15)
@given(
    st.sampled_from(["", "It was the high", "She opened the ", "Name:\n", "It is\t", "“", "日本の首都は", "In 19"]),
    st.sampled_from(["", ".", " and left.", "ing fast.", "’s hat.", "です。"]),
)
def test_a_listed_candidate_typed_as_a_guess_has_its_own_probability_and_rank(model, left, right):
    text = f"{left}[MASK]{right}"
    listed = mlm.fill_mask(text, model, 20).blanks[0].candidates
    typed = [cloze.clean(each.token) for each in listed]
    for guess in mlm.fill_mask(text, model, 20, typed).blanks[0].guesses:
        own = listed[guess.rank - 1]
        assert math.exp(guess.log_probability) == pytest.approx(own.probability, abs=1e-5)
        # Where two listed tokens are typed alike, it is the likelier.
        assert guess.rank - 1 == typed.index(guess.word) or own.token == f"##{guess.word}"


@OTHER_MODEL
def test_a_guess_without_its_capital_keeps_its_score_and_gets_a_note():
    result = mlm.fill_mask("The capital of Italy is _.", "roberta-base", guesses=["rome"])
    assert result.blanks[0].guesses[0].log_probability < -5
    assert "“rome” was scored as you typed it" in result.notes[0]
    assert "“Rome”, which has" in result.notes[0]


@OTHER_MODEL
def test_a_japanese_sentence_is_not_one_word():
    text, model = "私は毎朝コーヒーを飲みます。", "xlm-roberta-base"
    original = mlm.score(text, model, "original").log_probability
    assert mlm.score(text, model).log_probability == pytest.approx(original, abs=3)
    selected = {mlm.mask(text, Recipe(0.5, whole_word=True), seed, model).selected_rate for seed in range(5)}
    assert selected - {0, 1}


def test_typed_markers_and_stray_underscores_get_a_note():
    assert "doubled" in mlm.fill_mask("[CLS] The _ barked. [SEP]").notes[-1]
    assert "“_s” was read as text" in mlm.fill_mask("The _s are _.").notes[0]
    assert "“-_-” was read as text" in mlm.score("Great -_-", "gpt2").notes[0]


@pytest.mark.parametrize(
    ("model", "text", "offered"),
    [
        (plain.BERT, "ฉันชอบกิน___มาก", "bert-base-multilingual-cased or xlm-roberta-base"),
        (plain.BERT, "我喜欢吃_。", "bert-base-multilingual-cased or xlm-roberta-base"),
        (plain.BERT, "🦊 🦊 🦊 _.", None),
        (plain.BERT, "The word 喜欢 means to _.", None),
        pytest.param("bert-base-multilingual-cased", "ሰላም ለዓለም _።", "model, xlm-roberta-base,", marks=OTHER_MODEL),
    ],
)
def test_text_that_is_mostly_unknown_is_offered_a_multilingual_model(model, text, offered):
    result = mlm.fill_mask(text, model)
    offers = [offered in note for note in result.notes if "multilingual" in note]
    assert ("[UNK]" in result.tokens, offers) == (True, [True] if offered else [])
