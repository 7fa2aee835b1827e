import time

import pytest
from gradio_client import Client

from tests import plain
from tests.serving import Server

FILLER = "the quick brown fox jumps over a dog " * 50


@pytest.fixture(scope="module")
def space(tmp_path_factory):
    standin = str(plain.ROOT / "tests/standin")
    with Server(tmp_path_factory.mktemp("zero") / "log", SPACES_ZERO_GPU="true", PYTHONPATH=standin) as running:
        yield running
    assert running.faults == []


def assert_true_answer(result, text, device, model=plain.BERT):
    assert result["device"] == device
    assert result["blanks"][0]["candidates"][0]["probability"] == pytest.approx(
        plain.at_blank(text, model).max(), abs=1e-4
    )


def test_a_short_request_spends_no_quota(space):
    assert_true_answer(space.result("fill_mask", text="A [MASK] barked."), "A [MASK] barked.", "cpu")


def test_a_long_text_borrows_the_gpu_for_both_placed_models(space):
    text = f"{FILLER}by the [MASK]."
    result = space.result("compare", text=text)
    assert_true_answer(result["masked"], text, "cuda")
    assert result["causal"]["device"] == "cuda"


def test_a_visitor_without_quota_still_gets_the_answer(space):
    text, client = f"{FILLER}in the [MASK].", Client(space.url, headers={"x-quota": "none"}, verbose=False)
    assert_true_answer(client.predict(text=text, api_name="/fill_mask"), text, "cpu")


def test_a_model_loaded_after_launch_stays_on_the_cpu(space):
    text, model = f"{FILLER}on the [MASK].", "distilbert-base-uncased"
    assert_true_answer(space.result("fill_mask", text=text, model=model), text, "cpu", model)


def test_training_stays_off_the_gpu(space):
    while "data-again" in (shown := space.view("train.answer")["html"]):
        time.sleep(0.5)
    assert "s on the CPU" in shown
