import math

import pytest

import mlm
from tests import plain

LONG = "the quick brown fox jumps over a dog " * 45


def top(prediction):
    return [candidate.token for candidate in prediction.blanks[0].candidates]


def test_a_final_blank_gets_the_true_answer_and_a_note():
    result = mlm.fill_mask("I drink hot [MASK]")
    assert result.tokens[-2:] == ["[MASK]", "[SEP]"]
    assert top(result)[0] == "."
    assert "full stop" in result.notes[0]


def test_several_blanks_are_completed_surest_first():
    result = mlm.fill_mask("She flew to [MASK] [MASK].")
    second = plain.tokenizer().decode(plain.at_blank("She flew to the [MASK].").argmax())
    assert result.completion == f"She flew to the {second}."
    assert second != result.blanks[1].candidates[0].token
    assert "independent" in result.notes[0]


@pytest.mark.parametrize("experiment", [mlm.left_only, mlm.compare])
def test_one_blank_experiments_refuse_two(experiment):
    with pytest.raises(mlm.InputError, match="exactly one blank"):
        experiment("_ and _.")


def test_a_guess_has_its_rank_and_ignores_case_in_an_uncased_model():
    guesses = mlm.fill_mask("The capital of France is _.", guesses=["Paris", "paris", "lyon"]).blanks[0].guesses
    assert [guess.rank for guess in guesses] == [1, 1, 3]
    assert guesses[0].log_probability == guesses[1].log_probability


@pytest.mark.parametrize("guess", ["gged", "##gged"])
def test_a_guess_can_finish_a_word(guess):
    assert mlm.fill_mask("The dog wa[MASK] its tail.", guesses=[guess]).blanks[0].guesses[0].pieces == ["##gged"]


def test_gpt2_scores_a_phrase_by_the_chain_rule():
    ids = plain.tokenizer("gpt2")("We saw an old armadillo").input_ids
    scores = plain.log_probabilities(ids, "gpt2")
    [guess] = mlm.compare("We saw an _.", guesses=["old armadillo"]).causal.blanks[0].guesses
    assert "".join(guess.pieces) == " old armadillo"
    assert guess.log_probability == pytest.approx(sum(scores[i - 1, ids[i]] for i in range(3, len(ids))), abs=1e-3)


def test_gpt2_sees_only_the_left_without_its_last_spaces():
    assert mlm.compare("I opened the   [MASK] wide.").causal.tokens == ["I", " opened", " the"]
    assert mlm.compare("Dear Sam,\n[MASK]").causal.tokens[-1] == "\n"
    opening = mlm.compare("[MASK] dogs bark.").causal
    assert opening.tokens == ["<|endoftext|>"]
    assert "start token" in opening.notes[0]


def test_left_only_shows_three_exact_inputs():
    result = mlm.left_only("Did he sit by the _ and fish?")
    assert result.cut.tokens[-3:] == ["the", "[MASK]", "[SEP]"]
    assert result.cut_with_stop.tokens[-3:] == ["[MASK]", "?", "[SEP]"]
    for prediction, text in [
        (result.cut, "Did he sit by the [MASK]"),
        (result.full, "Did he sit by the [MASK] and fish?"),
    ]:
        assert prediction.blanks[0].candidates[0].probability == pytest.approx(plain.at_blank(text).max(), abs=1e-4)


@pytest.mark.parametrize("model", plain.every("masked"))
class TestEveryMaskedModel:
    def test_tokens_are_readable(self, model):
        result = mlm.fill_mask("café 🦊 我喜欢 مرحبا\n_ wagged.", model, top_k=100, guesses=["猫", "🦊"])
        pieces = [piece for guess in result.blanks[0].guesses for piece in guess.pieces]
        assert not set("".join(result.tokens + top(result) + pieces)) & set("ĠĊÃ▁�")
        assert ("[UNK]" in result.tokens) == any("[UNK]" in note for note in result.notes)

    def test_invisible_characters_change_nothing(self, model):
        assert mlm.fill_mask("\ufeffThe\u00a0_ bar\u200bked.\r\n", model) == mlm.fill_mask("The <mask> barked.", model)

    def test_typed_special_tokens_misplace_no_blank(self, model):
        result = mlm.fill_mask("[CLS] a </s> [SEP] <|endoftext|> the _ barked.", model)
        [blank] = result.blanks
        assert result.tokens[blank.position] in ("[MASK]", "<mask>")
        assert result.tokens[blank.position - 1].strip() == "the"
        assert sum("was read as" in note for note in result.notes) == 4

    def test_long_text_is_read_through_a_window(self, model):
        result = mlm.fill_mask(f"{LONG}She opened the _ and walked in. {LONG}", model)
        assert len(result.tokens) == 512
        assert result.blanks[0].position in (255, 256)
        assert "window" in result.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize("model", plain.every("causal"))
def test_a_causal_window_ends_at_the_blank(model):
    result = mlm.compare(f"{LONG * 2}near my _.", causal_model=model, guesses=["armadillo"]).causal
    assert (len(result.tokens), result.tokens[-1]) == (512, " my")
    assert math.isfinite(result.blanks[0].guesses[0].log_probability)
    assert "window" in result.notes[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"top_k": 0}, "1 to 100, not 0"),
        ({"top_k": 101}, "1 to 100, not 101"),
        ({"top_k": "five"}, "1 to 100, not 'five'"),
        ({"guesses": ["a"] * 21}, "21 guesses, and the limit is 20"),
        ({"guesses": [3]}, "must be a string"),
        ({"guesses": ["a " * 600]}, "600 tokens, and the limit is 510"),
        ({"guesses": ["a " * 200]}, "40,805 tokens, and the limit is 20,000"),
        ({"model": "gpt2"}, "must be one of bert-base-uncased"),
        ({"model": "bert"}, "one of bert-base-uncased"),
        ({"text": f"_ {LONG * 2} _"}, "blanks stretch over 722 tokens"),
    ],
)
def test_limits_name_themselves(arguments, message):
    with pytest.raises(mlm.InputError, match=message):
        mlm.fill_mask(**{"text": "The _.", **arguments})
