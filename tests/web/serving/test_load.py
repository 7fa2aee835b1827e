"""Many visitors at once, on the real server. Speed is measured in `benchmarks/`."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests import plain

NOUNS = ["dog", "king", "river", "doctor", "train", "violin", "garden", "storm"]


def test_everyone_in_a_mixed_crowd_gets_their_own_answer(server):
    assert_own_answers(server, [plain.BERT])


@pytest.mark.slow
def test_so_does_a_crowd_that_uses_several_models(server):
    assert_own_answers(server, [plain.BERT, "roberta-base", "ModernBERT-base"])


def assert_own_answers(server, models):
    requests = []
    for index, noun in enumerate(NOUNS * len(models)):
        text = f"The {noun} was {'very ' * (index % 7)}[MASK] on day {index}."
        model = models[index % len(models)]
        requests += [("fill_mask", text, model), ("compare", text, model), ("fill_mask", f"No blank {index}", model)]
    random.Random(0).shuffle(requests)
    with ThreadPoolExecutor(len(requests)) as pool:
        replies = list(pool.map(lambda asked: server.call(asked[0], {"text": asked[1], "model": asked[2]}), requests))
    by_model = sorted(zip(requests, replies, strict=True), key=lambda pair: pair[0][2])  # so that each loads once
    for (endpoint, text, model), (event, data) in by_model:
        if "[MASK]" not in text:
            assert (event, data["error"][:11]) == ("error", "Add a blank")
            continue
        assert event == "complete", data
        expected = [(data[0].get("masked", data[0]), plain.at_blank(text, model))]
        if endpoint == "compare":
            prefix = plain.tokenizer("gpt2")(text.partition(" [MASK]")[0]).input_ids
            expected.append((data[0]["causal"], np.exp(plain.log_probabilities(prefix, "gpt2")[-1])))
        for prediction, probabilities in expected:
            found = [candidate["probability"] for candidate in prediction["blanks"][0]["candidates"]]
            assert found == pytest.approx(np.sort(probabilities)[:-6:-1], abs=1e-4)
