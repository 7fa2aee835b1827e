"""`Lab(models=[…])`, with a folder, and with a Hub id that an offline cache answers for."""

import html
import re
import shutil
import sys

import httpx
import pytest
from huggingface_hub import constants

from mlm import InputError
from mlm.inference.table import MODELS
from mlm.web import Lab
from tests import plain
from tests.serving import Server

TEXT = "The [MASK] barked."
APP = """
import gradio as gr
from mlm.web import Lab, panel

with Lab(models={models!r}) as demo, gr.Tab("Fill the blank"):
    panel("fill")
demo.launch()
"""
pytestmark = [pytest.mark.own_server, pytest.mark.slow]


@pytest.fixture(scope="module")
def hub(tmp_path_factory, small_model):
    repository = tmp_path_factory.mktemp("hub") / "models--owner--hub-bert"
    shutil.copytree(small_model, repository / "snapshots" / ("a" * 40))
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("a" * 40)
    return repository.parent


@pytest.fixture(scope="module")
def own(tmp_path_factory, small_model, hub):
    command = [sys.executable, "-c", APP.format(models=[str(small_model), "owner/hub-bert", "owner/absent"])]
    log = tmp_path_factory.mktemp("own") / "log"
    with Server(log, command, HF_HUB_CACHE=str(hub), HF_HUB_OFFLINE="1") as running:
        yield running
    assert running.faults == []


@pytest.mark.parametrize("name", ["small-bert", "hub-bert"])
def test_a_model_is_offered_and_answers_and_its_python_runs(own, small_model, hub, name, monkeypatch, capsys):
    components = httpx.get(f"{own.url}/config").json()["components"]
    assert any(f'<option value="{name}"' in each["props"].get("props", {}).get("markup", "") for each in components)
    expected = plain.best_in_folder(small_model, TEXT)
    shown = own.view("fill.answer", text=TEXT, model=name)["result"]["prediction"]
    for result in shown, own.result("fill_mask", text=TEXT, model=name):
        best = result["blanks"][0]["candidates"][0]
        assert (result["model"], best["probability"]) == (name, pytest.approx(expected, rel=1e-3))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(hub))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    code = re.search(r"(?s)<pre[^>]*>(.*)</pre>", own.view("fill.python", text=TEXT, model=name)["html"])[1]
    exec(html.unescape(code), {})
    assert float(re.search(r"\d\.\d{4}", capsys.readouterr().out)[0]) == pytest.approx(expected, abs=2e-4)


def test_a_model_that_cannot_be_had_says_so_and_no_other_is_taken(own):
    assert "absent could not be loaded" in own.view("fill.answer", model="absent")["failed"]
    assert "must be one of" in own.error("fill_mask", text=TEXT, model="owner/other")


@pytest.mark.parametrize("entry", ["bert", "./no/such/folder", "two words/name", ""])
def test_a_bad_entry_is_refused_at_once(entry):
    before = dict(MODELS)
    with pytest.raises(InputError, match=f"{entry!r} is neither a folder nor a Hub id"):
        Lab(models=[entry])
    assert before == MODELS
