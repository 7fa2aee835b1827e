"""Layers and heads: the reference values, the invariants, and plain `transformers` for every model."""

import numpy as np
import pytest
import torch

import mlm
from mlm.web.tabs import heads as heads_tab
from tests import plain
from tests.reference import REFERENCE

DOG = "The [MASK] wagged its tail and barked."
FARMER = "The old farmer fed his hungry dog and closed the gate."


def inside(text, name):
    ids = plain.tokenizer(name)(text, return_tensors="pt").input_ids
    return plain.model(name).base_model(ids, output_attentions=True, output_hidden_states=True)


@pytest.mark.parametrize("case", REFERENCE["layers"], ids=lambda case: case["word"])
def test_layers_meet_the_reference(case):
    result = mlm.layers(case["text"])
    assert (result.tracked, [each.rank for each in result.readouts]) == (case["word"], case["ranks"])
    shares = [each.probability for each in result.openings]
    assert shares == pytest.approx(case["probabilities_with_open_layers"], abs=1e-4)


@pytest.mark.parametrize("model", plain.every("masked"))
def test_the_last_readout_and_the_last_opening_are_the_ordinary_answer(model):
    result, best = mlm.layers(DOG, model), mlm.fill_mask(DOG, model).best
    assert len(result.readouts) == len(result.openings) == plain.model(model).config.num_hidden_layers + 1
    assert best.probability == pytest.approx(plain.at_blank(DOG, model).max(), abs=1e-4)
    for last in result.readouts[-1], result.openings[-1]:
        assert (last.best.token, last.probability) == (best.token, pytest.approx(best.probability, abs=1e-4))
    assert result.readouts[-1].rank == 1


def test_with_no_layer_open_the_words_on_the_right_do_not_matter():
    texts = "The _ barked all night.", "The _ closed at noon."
    [first, second] = [mlm.layers(text, guess="dog").openings for text in texts]
    assert first[0].probability == pytest.approx(second[0].probability, rel=1e-3)
    assert first[-1].probability > 100 * second[-1].probability


def test_a_guess_of_several_pieces_is_followed_by_its_first_and_says_so():
    result = mlm.layers(DOG, guess="armadillo")
    assert (result.tracked, "only its first" in result.notes[-1]) == ("arm", True)


@pytest.mark.parametrize("case", REFERENCE["heads"], ids=lambda case: f"{case['layer']}-{case['head']}")
def test_heads_meet_the_reference(case):
    result = mlm.heads(case["text"])
    source, target = (result.tokens.index(case[end]) for end in ("from", "to"))
    assert result.weights[case["layer"] - 1][case["head"] - 1][source][target] == pytest.approx(
        case["weight"], abs=1e-4
    )


@pytest.mark.parametrize("model", plain.every("masked") + plain.every("causal"))
def test_heads_are_those_of_transformers_and_their_rows_sum_to_one(model):
    result = mlm.heads(FARMER, model)
    weights = np.array(result.weights)
    np.testing.assert_allclose(weights, torch.cat(inside(FARMER, model).attentions), atol=1e-4)
    np.testing.assert_allclose(weights.sum(axis=-1), 1, atol=1e-5)
    assert np.triu(weights, 1).any() != result.is_causal


def test_heads_read_a_typed_separator_as_a_pair():
    result = mlm.heads("The dog slept. [SEP] It lay by the door.")
    pair = plain.tokenizer()("The dog slept.", "It lay by the door.", return_tensors="pt")
    assert (result.ids, result.segments) == (pair.input_ids[0].tolist(), pair.token_type_ids[0].tolist())
    expected = torch.cat(plain.model().base_model(**pair, output_attentions=True).attentions)
    np.testing.assert_allclose(result.weights, expected, atol=1e-4)
    assert "read as a pair of sentences" in result.notes[-1]
    steps = heads_tab.steps(result.text, "masked", result.model, "gpt2", 3, 4, "weights")
    np.testing.assert_allclose(steps.weights, expected[2, 3], atol=1e-4)


@pytest.mark.parametrize(
    ("text", "model"),
    [
        ("[CLS] The dog slept. [SEP]", plain.BERT),
        ("It slept. [SEP] It lay.", "gpt2"),
        pytest.param("It slept. [SEP] It lay.", "distilbert-base-uncased", marks=pytest.mark.slow),
        pytest.param("It slept. </s> It lay.", "roberta-base", marks=pytest.mark.slow),
    ],
)
def test_a_pair_needs_two_texts_and_a_model_with_segments(text, model):
    result = mlm.heads(text, model)
    assert (result.segments, "pair" in " ".join(result.notes)) == (None, False)


def test_the_neighbour_heads_are_found_by_measuring():
    bert, gpt2 = mlm.heads(FARMER), mlm.heads(FARMER, "gpt2")
    assert (bert.previous_head.name, gpt2.previous_head.name, gpt2.next_head) == ("4-6", "5-12", None)
    assert bert.next_head.name in ("3-1", "3-10")  # both have more than 99.9%


def test_gpt2_reads_a_blank_as_berts_answer_and_says_so():
    result = mlm.heads(DOG, "gpt2")
    assert (result.tokens[1], "BERT’s answer: “dog”" in result.notes[0]) == (" dog", True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mlm.heads("word " * 63), "limit is 64"),
        (lambda: mlm.layers("A _ and a _."), "one blank"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_the_cause(call, message):
    with pytest.raises(mlm.InputError, match=message):
        call()
