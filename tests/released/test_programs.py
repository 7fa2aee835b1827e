"""What a program may rely on. A later release may add to it, and may take nothing away."""

import json
import shutil
from dataclasses import asdict

import httpx
import pytest
import torch
import transformers

import mlm
from mlm.inference.table import MODELS
from tests.released.surface import FOLDER, fields, flags, parameters, printed, released

RELEASED = released()
SHEET = FOLDER / "examples-v1/worksheets/lab-sentences.csv"


def assert_extends(found, pinned):
    assert found[: len(pinned)] == pinned
    assert all(len(added) == 3 for added in found[len(pinned) :]), "a new parameter needs a default"


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_a_function_and_its_endpoint_keep_their_parameters_and_fields(server, name):
    pinned, function = RELEASED["functions"][name], getattr(mlm, name)
    assert name in mlm.__all__
    assert_extends(parameters(function), pinned["parameters"])
    assert fields(asdict(function(**pinned["arguments"]))) >= set(pinned["fields"])
    assert fields(server.result(name, **pinned["arguments"])) >= set(pinned["fields"])
    listed = httpx.get(f"{server.url}/gradio_api/info").json()["named_endpoints"][f"/{name}"]["parameters"]
    names = [each[0] for each in pinned["parameters"]]
    assert [each["parameter_name"] for each in listed][: len(names)] == names


def test_the_collator_the_errors_and_the_models_keep_their_names():
    for name, pinned in RELEASED["masking"].items():
        assert_extends(parameters(getattr(mlm.masking, name)), pinned)
    assert (mlm.masking.IGNORED_LABEL, set(mlm.masking.PRESETS) >= {"bert", "40-mix", "40-mask"}) == (-100, True)
    assert issubclass(mlm.InputError, mlm.LabError) and issubclass(mlm.InputError, ValueError)
    assert {name: spec.repo for name, spec in MODELS.items()}.items() >= RELEASED["models"].items()


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_flags(command):
    assert flags(command) >= set(RELEASED["commands"][command])


def test_a_text_may_start_with_a_dash_and_a_flag_may_be_cut_short():
    result = json.loads(printed("fill", "-5 degrees is _.", "--top", 2, "--json"))
    assert len(result["blanks"][0]["candidates"]) == 2


def test_what_the_commands_write_keeps_its_fields():
    assert fields(json.loads(printed("mask", "The dog barked.", "--json"))) >= set(RELEASED["mask"])
    rows = json.loads(printed("worksheet", SHEET, "--json"))
    assert (rows["version"], fields(rows) >= set(RELEASED["worksheet"])) == (1, True)
    headings = printed("worksheet", SHEET, "--csv").splitlines()[0].split(",")
    assert headings[: len(RELEASED["worksheet_csv"])] == RELEASED["worksheet_csv"]


def test_a_version_1_model_answers_and_can_be_trained_over(tmp_path):
    folder = shutil.copytree(FOLDER / "model-v1", tmp_path / "model")
    torch.manual_seed(0)  # weights are never committed, so these stand in for them
    weights = transformers.AutoModelForMaskedLM.from_config(transformers.AutoConfig.from_pretrained(folder))
    weights.save_pretrained(tmp_path)
    shutil.move(tmp_path / "model.safetensors", folder)
    expected = transformers.pipeline("fill-mask", str(folder))("The [MASK] barked.")[0]["score"]
    assert mlm.fill_mask("The _ barked.", folder).blanks[0].candidates[0].probability == pytest.approx(expected, 1e-3)
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("\n\n".join(f"The dog barked on day {day}. " * 30 for day in range(20)))
    printed("train", "--corpus", corpus, "--steps", 2, "--out", folder)
    assert fields(json.loads((folder / "training.json").read_text())) >= set(RELEASED["training"])
