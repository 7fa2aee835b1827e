"""One word, many meanings: the numbers, and which word of each sentence is followed."""

import html
import itertools
import re

import numpy as np
import pytest
import torch

import mlm
from mlm.experiments.shared.word_places import find_word
from mlm.web.replies import ViewRequest
from mlm.web.tabs import TABS
from mlm.web.tabs.meanings import picks
from tests import plain
from tests.reference import REFERENCE

BANKS = ["The bank approved my loan.", "We fished from the bank.", "The bank of the river was muddy."]
STAFF = ["Bank staff counted the money.", "We fished from the bank.", "The bank staff counted the money."]


def hidden_states(text, name):
    ids = plain.tokenizer(name)(text, return_tensors="pt").input_ids
    return plain.model(name).base_model(ids, output_hidden_states=True).hidden_states


def followed(result):
    return [text[start:end] for text, (start, end) in zip(result.sentences, result.spans, strict=True)]


def on_the_page(view="answer", **settings):
    return ViewRequest(TABS["meanings"], view, settings)


@pytest.mark.parametrize("case", REFERENCE["meanings"], ids=["right", "left"])
def test_meanings_meet_the_reference(case):
    result = mlm.meanings(case["word"], case["sentences"], case["layer"])
    for side in "masked", "causal":
        np.testing.assert_allclose(getattr(result, side).similarities, case[side], atol=1e-3)


@pytest.mark.parametrize("model", plain.every("masked") + plain.every("causal"))
def test_a_word_in_pieces_is_their_mean_as_in_transformers_on_the_whole_sentence(model):
    sentences, side = ["An armadillo dug a hole.", "I stroked my armadillo, then slept."], plain.MODELS[model].kind
    named = {"model" if side == "masked" else "causal_model": model}
    for layer in 0, 3, plain.model(model).config.num_hidden_layers:
        vectors = []
        for text in sentences:
            encoded, start = plain.tokenizer(model)(text), text.index("armadillo")
            pieces = sorted({encoded.char_to_token(at) for at in range(start, start + len("armadillo"))})
            vectors.append(hidden_states(text, model)[layer][0, pieces].mean(0))
        found = getattr(mlm.meanings("armadillo", sentences, layer, **named), side).similarities[0][1]
        assert found == pytest.approx(torch.cosine_similarity(*vectors, dim=0).item(), abs=1e-3)


def test_gpt2s_vectors_ignore_what_follows():
    result = mlm.meanings("bank", [BANKS[0], BANKS[2]])
    assert not np.abs(result.causal.points_by_layer).max()
    assert (result.causal.similarities[0][1], result.masked.similarities[0][1] < 0.6) == (pytest.approx(1), True)


def test_three_points_keep_their_true_distances_and_the_map_never_turns():
    masked = mlm.meanings("bank", BANKS).masked
    points = np.array(masked.points)
    distances = np.linalg.norm(points[:, None] - points, axis=-1)
    np.testing.assert_allclose(distances**2, 2 - 2 * np.array(masked.similarities), atol=1e-3)
    layers = np.array(masked.points_by_layer)
    for before, after in itertools.pairwise(layers[1:]):
        left, _, right = np.linalg.svd(before.T @ after)
        np.testing.assert_allclose(left @ right, np.eye(2), atol=1e-2)


@pytest.mark.parametrize(
    ("word", "text", "marked"),
    [
        ("car", "Be careful with the cars.", "Be careful with the <cars>."),
        ("car", "Two cars and a car.", "Two cars and a <car>."),
        ("car", "She cared, and was careful.", None),
        ("US", "They told us about the US.", "They told us about the <US>."),
        ("us", "The US told us.", "The US told <us>."),
        ("bank", "Bank staff left.", "<Bank> staff left."),
        ("bank", "The bank’s door.", "The <bank>’s door."),
        ("bank", "The banker’s embankment.", None),
        ("fly", "Time flies.", "Time <flies>."),
        ("fly", "It flew.", "It <flew>."),
        ("new", "The news is on.", None),
        ("hot dog", "A hot dog.", "A <hot dog>."),
        ("银行", "我去银行。", "我去<银行>。"),
        ("학교", "나는 학교에 간다.", "나는 <학교>에 간다."),
    ],
)
def test_the_exact_spelling_comes_first_and_then_a_real_inflection(word, text, marked):
    best = (f"{text[:start]}<{text[start:end]}>{text[end:]}" for start, end in find_word(word, text))
    assert next(best, None) == marked


def test_the_other_sentences_are_answered_when_one_lacks_the_word():
    result = mlm.meanings("fly", ["A fly landed.", "It rained.", "Time flies.", "The _ can fly."])
    assert followed(result) == ["fly", "flies"]
    assert [(each.index, each.reason) for each in result.left_out] == [(1, "no-word"), (3, "blank")]
    assert result.masked.similarities == mlm.meanings("fly", ["A fly landed.", "Time flies."]).masked.similarities
    assert "“It rained.” is left out, because it does not have the word “fly”." in result.masked.notes


def test_a_word_that_starts_a_sentence_gives_every_sentence_gpt2s_start_token():
    causal = mlm.meanings("bank", STAFF).causal
    assert causal.has_start_token and {ids[0] for ids in causal.ids} == {plain.tokenizer("gpt2").bos_token_id}
    assert causal.similarities[0][2] == max(causal.similarities[0][1:]) == pytest.approx(0.893, abs=1e-3)
    first, other = (hidden_states(f"<|endoftext|>{STAFF[at]}", "gpt2")[8][0] for at in (0, 2))
    assert causal.similarities[0][2] == pytest.approx(
        torch.cosine_similarity(first[1], other[2], dim=0).item(), abs=1e-4
    )
    assert "start token" in causal.notes[0]
    assert not mlm.meanings("bank", STAFF[1:]).causal.has_start_token


@pytest.mark.slow
def test_the_start_token_still_leaves_a_long_sentence_within_the_window():
    causal = mlm.meanings("bank", [STAFF[0], "word " * 600 + "bank."], 1).causal
    assert (len(causal.ids[1]), causal.positions[1]) == (512, [511])
    assert plain.tokenizer("gpt2").decode([causal.ids[1][0], causal.ids[1][-1]]) == "<|endoftext|> bank"


@pytest.mark.slow
def test_the_python_gives_the_same_numbers_with_the_start_token_and_a_picked_word(capsys):
    settings = {"sentences": "\n".join([*STAFF, "No.", "The shore."]), "picked": picks.spell({}, "The shore.", 4)}
    code = re.search(r"(?s)<pre[^>]*>(.*)</pre>", on_the_page("python", **settings).reply()["html"])[1]
    exec(html.unescape(code), {})
    result = on_the_page(**settings).result()
    expected = np.ravel([result.masked.similarities, result.causal.similarities])
    assert list(map(float, capsys.readouterr().out.split())) == pytest.approx(expected, abs=1e-3)
    assert (len(expected), "start token" in code) == (32, True)


def test_a_picked_word_stays_with_its_sentence_and_a_damaged_pick_is_ignored():
    text = "The bank by the other bank."
    picked = picks.spell({}, text, text.rindex("bank"))
    for sentences in f"{text}\nA bank.", f"A bank.\n{text}":
        result = on_the_page(sentences=sentences, picked=picked).result()
        assert result.spans[result.sentences.index(text)] == [22, 26]
    for damaged in picked[:-1], "nonsense", f"{picked}999":
        assert on_the_page(sentences=text, picked=damaged).result().spans == [[4, 8]]


def test_a_links_text_is_on_the_map_once():
    for sentences in BANKS[:2], BANKS:
        assert on_the_page(sentences="\n".join(sentences), text=BANKS[2]).result().sentences == BANKS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["No embankment."],), "no whole sentence with “bank”"),
        (([],), "no whole sentence with “bank”"),
        ((BANKS, 13), "from 0 to 12"),
        (([f"Bank {n}" for n in range(25)],), "25 sentences, and the limit is 24"),
    ],
)
def test_what_cannot_be_mapped_is_refused_with_the_cause(arguments, message):
    with pytest.raises(mlm.InputError, match=message):
        mlm.meanings("bank", *arguments)
