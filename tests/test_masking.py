import pytest
import torch
from hypothesis import given
from transformers import DataCollatorForLanguageModeling

from mlm import InputError
from mlm.masking import IGNORED_LABEL, PRESETS, Recipe, collate, rates
from tests import plain
from tests.draws import MASK, POOL, draw_for, recipes, seeds, word_numbers

TEXT = "The armadillo wagged its tail at the porcupine, and then both of them went snorkelling near the old pier."


@given(word_numbers, recipes, seeds)
def test_inputs_and_labels_follow_the_outcome(words, recipe, seed):
    draw = draw_for(words, recipe, seed)
    assert draw == draw_for(words, recipe, seed)
    for index, outcome in enumerate(draw.outcomes):
        original = 1000 + index
        assert draw.labels[index] == (IGNORED_LABEL if outcome == "untouched" else original)
        assert draw.inputs[index] in {"masked": [MASK], "random": POOL}.get(outcome, [original])
        assert words[index] is not None or outcome == "untouched"
        if recipe.whole_word and index and words[index] == words[index - 1]:
            assert (outcome == "untouched") == (draw.outcomes[index - 1] == "untouched")


@pytest.mark.parametrize("rate", [0, 1])
def test_the_extreme_rates_select_nothing_and_everything(rate):
    words = [None, 0, 1, 2, None]
    assert rates(draw_for(words, Recipe(rate), 1), words).selected == rate
    assert rates(draw_for([None], Recipe(rate), 1), [None]).selected == 0


@pytest.mark.parametrize("settings", [{"mask": 0.9}, {"rate": 15}, {"rate": float("nan")}, {"keep": "a"}])
def test_an_impossible_recipe_is_refused(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        Recipe(**settings)


def shares(original, inputs, labels, selectable):
    selected = labels != IGNORED_LABEL
    masked, kept = selected & (inputs == MASK), selected & (inputs == original)
    return [part.sum().item() / selectable for part in (masked, selected & ~masked & ~kept, kept)]


@pytest.mark.parametrize("recipe", [*PRESETS.values(), Recipe(0.3, 1, 0, 0, whole_word=True)], ids=str)
def test_rates_agree_with_the_transformers_collator(recipe):
    draws, tokenizer = 3000, plain.tokenizer()
    encoding = tokenizer(TEXT, return_offsets_mapping=recipe.whole_word, return_special_tokens_mask=True)
    theirs = DataCollatorForLanguageModeling(
        tokenizer,
        mlm_probability=recipe.rate,
        mask_replace_prob=recipe.mask,
        random_replace_prob=recipe.random,
        whole_word_mask=recipe.whole_word,
        seed=1,
    )([dict(encoding) for _ in range(draws)])
    ours = [
        collate(encoding.input_ids, encoding.word_ids(), recipe, seed=seed, mask_id=MASK, replacements=POOL)
        for seed in range(draws)
    ]
    original, total = torch.tensor(encoding.input_ids), draws * (len(encoding.input_ids) - 2)
    found = shares(original, torch.tensor([d.inputs for d in ours]), torch.tensor([d.labels for d in ours]), total)
    reference = shares(original, theirs["input_ids"], theirs["labels"], total)
    for share, other, part in zip(found, reference, (recipe.mask, recipe.random, recipe.keep), strict=True):
        expected = recipe.rate * part
        error = (expected * (1 - expected) / total) ** 0.5 * (1.6 if recipe.whole_word else 1)
        assert share == pytest.approx(expected, abs=4 * error + 1e-9)
        assert share == pytest.approx(other, abs=4 * 2**0.5 * error + 1e-9)
