"""Each further experiment against a direct `transformers` computation, on every model that it offers."""

import numpy as np
import pytest
import torch

import mlm
from mlm.inference.registry import get_model
from mlm.inference.table import pair_judges
from mlm.masking import Recipe
from tests import plain
from tests.reference import REFERENCE

RIVER = "The [MASK] was closed, so I could not cross the river."
DOG = "The [MASK] wagged its tail and barked."


def near(expected, tolerance=1e-4):
    return pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize("case", REFERENCE["score"], ids=lambda case: case["text"])
def test_reference_scores(case):
    assert mlm.score(case["text"]).log_probability == near(case["word-l2r"], 1e-2)
    assert mlm.score(case["text"], method="original").log_probability == near(case["original"], 1e-2)


@pytest.mark.parametrize("case", REFERENCE["next_sentence"], ids=lambda case: case["second"])
def test_reference_next_sentences(case):
    assert mlm.next_sentence(case["first"], case["second"]).is_next_probability == near(
        case["is_next_probability"], 1e-5
    )


def assert_attention(found, name, ids, head, **inputs):
    expected = plain.model(name)(torch.tensor([ids]), output_attentions=True, **inputs).attentions[found.layer - 1]
    weights = np.array(found.weights)
    assert weights == near(expected[0, head - 1].numpy())
    assert weights.sum(axis=1) == near(1)
    masked_scores = torch.tensor(found.scores).masked_fill(~torch.tensor(found.allowed), -torch.inf)
    assert masked_scores.softmax(-1).numpy() == near(weights)


@pytest.mark.slow
@pytest.mark.parametrize("model", plain.every("masked"), scope="class")
class TestEveryMaskedModel:
    def test_endings_share_rows_and_gpt2_ignores_them(self, model):
        result = mlm.endings("deposit the cheque.", "cross the river.", "The _ was closed, so I could not", model)
        first, second = (
            plain.at_blank(RIVER.replace("cross the river", "deposit the cheque"), model),
            plain.at_blank(RIVER, model),
        )
        ids = list(dict.fromkeys([*np.argsort(-first)[:5], *np.argsort(-second)[:5]]))
        assert [row.first for row in result.masked.rows] == near(first[ids])
        assert [row.second for row in result.masked.rows] == near(second[ids])
        assert result.same_start
        assert result.causal.first.blanks == result.causal.second.blanks

    def test_the_reveal_curve_ends_at_the_full_answer(self, model):
        result, best = mlm.reveal(RIVER, model), plain.at_blank(RIVER, model).argmax()
        assert [step.text for step in result.steps[:3]] == ["The [MASK].", "The [MASK] was.", "The [MASK] was closed."]
        assert [step.probability for step in result.steps] == near(
            [plain.at_blank(s.text, model)[best] for s in result.steps]
        )
        assert (result.steps[-1].text, result.tracked) == (RIVER, mlm.fill_mask(RIVER, model).blanks[0].filled)

    def test_influence_masks_every_piece_of_a_word(self, model):
        result, tokenizer = mlm.influence(DOG, model), plain.tokenizer(model)
        assert [word.word for word in result.words] == ["The", "wagged", "its", "tail", "and", "barked"]
        ids, best = (
            tokenizer(DOG.replace("[MASK]", tokenizer.mask_token)).input_ids,
            plain.at_blank(DOG, model).argmax(),
        )
        pieces = len(tokenizer.tokenize(" wagged"))
        ids[3 : 3 + pieces] = [tokenizer.mask_token_id] * pieces
        expected = np.exp(plain.log_probabilities(ids, model)[2, best])
        assert (result.words[1].probability, result.words[1].change) == near((expected, expected - result.probability))

    def test_attention_and_the_causal_switch(self, model):
        tokenizer = plain.tokenizer(model)
        ids = tokenizer(DOG.replace("[MASK]", tokenizer.mask_token)).input_ids
        assert_attention(mlm.attention(DOG, 5, 3, model=model).masked, model, ids, 3)
        forced = mlm.attention(DOG, 5, 3, causal_mask=True, model=model)
        future = torch.full((len(ids), len(ids)), torch.finfo(torch.float32).min).triu(1)[None, None]
        assert_attention(forced.masked, model, ids, 3, attention_mask=future)
        assert not np.triu(forced.masked.weights, 1).any()
        expected = np.exp(plain.log_probabilities(ids, model, attention_mask=future)[2].max())
        assert forced.candidates_under_causal_mask[0].probability == near(expected)

    def test_a_draws_loss_is_the_training_loss(self, model):
        text, recipe = "The dog wagged its tail when the lamp began to turn above the sea.", Recipe(0.5, 0.5, 0, 0.5)
        labels, result = torch.tensor([mlm.mask(text, recipe, 3, model).labels]), mlm.draw_loss(text, recipe, 3, model)
        ids = torch.tensor([plain.tokenizer(model)(text).input_ids])
        ids[0, [target.position for target in result.targets if target.outcome == "masked"]] = plain.tokenizer(
            model
        ).mask_token_id
        assert np.mean([target.loss for target in result.targets]) == near(
            plain.model(model)(ids, labels=labels).loss.item(), 1e-3
        )
        assert result.mean_loss["kept"] < result.mean_loss["masked"]
        assert result.mean_loss["random"] is None

    def test_writing_with_masks(self, model):
        result, tokenizer = mlm.write("The cat sat on the", 4, model=model), plain.tokenizer(model)
        for written, masks in (result.appended, [1, 1, 1, 1]), (result.row, [4, 3, 2, 1]):
            *ids, end = tokenizer("The cat sat on the").input_ids
            for count in masks:
                ids.append(
                    int(
                        plain.log_probabilities([*ids, *[tokenizer.mask_token_id] * count, end], model)[
                            len(ids)
                        ].argmax()
                    )
                )
            assert written.tokens == get_model(model, "masked").tokenizer.tokens(ids[-4:])

    def test_pseudo_log_likelihood(self, model):
        tokenizer, result = plain.tokenizer(model), mlm.score("An armadillo ran.", model, "original")
        ids = tokenizer("An armadillo ran.").input_ids
        hidden = [[*ids[:i], tokenizer.mask_token_id, *ids[i + 1 :]] for i in range(len(ids))]
        expected = [plain.log_probabilities(hidden[i], model)[i, ids[i]] for i in range(1, len(ids) - 1)]
        assert [token.log_probability for token in result.tokens] == near(expected, 1e-2)
        assert mlm.score("An armadillo ran.", model).log_probability < result.log_probability

    def test_only_a_trained_next_sentence_head_is_offered(self, model):
        pair = "I forgot my umbrella.", "Saturn has rings."
        if model not in pair_judges():
            with pytest.raises(mlm.InputError, match="next-sentence head must be one of bert-base-uncased"):
                mlm.next_sentence(*pair, model)
            return
        inputs = plain.tokenizer(model)(*pair, return_tensors="pt")
        yes, no = plain.model(model, "BertForNextSentencePrediction")(**inputs).logits[0].tolist()
        result = mlm.next_sentence(*pair, model)
        assert (result.logit_margin, result.segments) == (near(yes - no, 1e-2), inputs.token_type_ids[0].tolist())


@pytest.mark.parametrize("model", plain.every("causal"), scope="class")
class TestEveryCausalModel:
    def test_the_future_has_weight_zero(self, model):
        found = mlm.attention(DOG, 12, 2, causal_model=model).causal
        assert_attention(found, model, plain.tokenizer(model)(DOG.replace("[MASK]", "dog")).input_ids, 2)
        assert not np.triu(found.weights, 1).any()
        assert bool(found.notes) == (model == "distilgpt2")

    def test_greedy_writing_is_generate(self, model):
        ids = plain.tokenizer(model)("The cat sat on the", return_tensors="pt")
        expected = plain.tokenizer(model).decode(
            plain.model(model).generate(**ids, max_new_tokens=8, do_sample=False)[0]
        )
        assert (
            "The cat sat on the" + mlm.write("The cat sat on the", 8, causal_model=model).causal.continuation
            == expected
        )

    def test_the_log_likelihood_follows_a_start_token(self, model):
        ids = torch.tensor([plain.tokenizer(model)("<|endoftext|>The dog ran.").input_ids])
        expected = -plain.model(model)(ids, labels=ids).loss.item() * (ids.shape[1] - 1)
        assert mlm.score("The dog ran.", model).log_probability == near(expected, 1e-2)


def test_the_lessons_hold():
    steps = mlm.reveal(RIVER)
    by_word = {step.word: step.probability for step in steps.steps}
    assert (by_word["not"] < 0.01, by_word["cross"], by_word["river"]) == (True, near(0.2, 0.01), near(0.81, 0.01))
    assert steps.steps[steps.key_step].word == "river"
    writing = mlm.write("The cat sat on the")
    assert set(writing.appended.tokens) == {"."}
    assert writing.row.continuation == ' back of the chair. " what the hell happened? "'
    assert writing.row.masked_shares[0] == 12 / 17


def test_two_free_sentences_that_differ_on_the_left_are_pointed_out():
    result = mlm.endings("He sat by the _ and fished.", "He walked into the _ and paid.")
    assert not result.same_start
    assert len(result.causal.rows) > 5


def test_a_guess_of_several_pieces_can_be_followed():
    [guess] = mlm.fill_mask(DOG, guesses=["armadillo"]).blanks[0].guesses
    assert np.log(mlm.reveal(DOG, guess="armadillo").steps[-1].probability) == near(guess.log_probability, 1e-3)
    assert np.log(mlm.influence(DOG, guess="armadillo").probability) == near(guess.log_probability, 1e-3)


def test_a_lone_blank_has_nothing_to_reveal_or_hide():
    assert (mlm.reveal("_").key_step, mlm.influence("_").words) == (None, [])
    assert mlm.attention("_").causal.tokens[0] == "<|endoftext|>"


def test_a_seed_repeats_a_sample():
    first, again, other = (mlm.write("Once upon a time", 6, seed).causal.tokens for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("experiment", [mlm.reveal, mlm.influence, mlm.attention, mlm.score])
def test_quadratic_experiments_name_their_limit(experiment):
    with pytest.raises(mlm.InputError, match="129 tokens, and the limit for this experiment is 128"):
        experiment("a " * 126 + ("a" if experiment is mlm.score else "_"))
