"""What a program may rely on. A later release may add to it, and may take nothing away."""

import csv
import json
import runpy
import shutil
from dataclasses import asdict

import pytest
import torch
import transformers

import mlm
import mlm.web
from mlm.inference.table import MODELS
from tests.released.surface import (
    FIRST,
    RELEASES,
    SECOND,
    each_pinned,
    fields,
    flags,
    layout_of,
    parameters,
    printed,
    released,
    short_name,
)

pytestmark = pytest.mark.fine_tuned
each_release = pytest.mark.parametrize("release", RELEASES, ids=short_name)


def assert_extends(found, pinned):
    """A new parameter needs a default, and must not move one that could be passed by position."""
    by_position = [each for each in pinned if each[1].startswith("POSITIONAL")]
    assert found[: len(by_position)] == by_position
    assert all(each in found for each in pinned)
    assert all(len(each) == 3 for each in found if each not in pinned)


@pytest.mark.parametrize(("release", "name"), each_pinned("functions"), ids=short_name)
def test_a_function_and_its_endpoint_keep_their_parameters_and_fields(server, release, name):
    pinned, function = released(release)["functions"][name], getattr(mlm, name)
    assert name in mlm.__all__
    assert_extends(parameters(function), pinned["parameters"])
    assert fields(asdict(function(**pinned["arguments"]))) >= set(pinned["fields"])
    assert fields(server.result(name, **pinned["arguments"])) >= set(pinned["fields"])
    listed = server.endpoints[f"/{name}"]["parameters"]
    names = [each[0] for each in pinned["parameters"]]
    assert [each["parameter_name"] for each in listed][: len(names)] == names


@each_release
def test_the_collator_the_page_the_errors_and_the_models_keep_their_names(release):
    for module in "masking", "web":
        for name, pinned in released(release).get(module, {}).items():
            assert_extends(parameters(getattr(getattr(mlm, module), name)), pinned)
    assert (mlm.masking.IGNORED_LABEL, set(mlm.masking.PRESETS) >= {"bert", "40-mix", "40-mask"}) == (-100, True)
    assert issubclass(mlm.InputError, mlm.LabError) and issubclass(mlm.InputError, ValueError)
    assert {name: spec.repo for name, spec in MODELS.items()}.items() >= released(release)["models"].items()


@pytest.mark.parametrize(("release", "command"), each_pinned("commands"), ids=short_name)
def test_a_command_keeps_its_flags(release, command):
    assert flags(command) >= set(released(release)["commands"][command])


def test_a_text_may_start_with_a_dash_and_a_flag_may_be_cut_short():
    result = json.loads(printed("fill", "-5 degrees is _.", "--top", 2, "--json"))
    assert len(result["blanks"][0]["candidates"]) == 2


@each_release
def test_what_the_commands_write_keeps_its_fields(release):
    pinned, sheet = released(release), release / "examples/worksheets/lab-sentences.csv"
    assert fields(json.loads(printed("mask", "The dog barked.", "--json"))) >= set(pinned["mask"])
    rows = json.loads(printed("worksheet", sheet, "--json"))
    assert (rows["version"], fields(rows) >= set(pinned["worksheet"])) == (1, True)
    headings = printed("worksheet", sheet, "--csv").splitlines()[0].split(",")
    assert headings[: len(pinned["worksheet_csv"])] == pinned["worksheet_csv"]


@pytest.mark.slow
def test_a_version_2_record_is_marked_whole_and_the_marks_keep_their_fields(monkeypatch):
    monkeypatch.setenv("MLM_EXAMPLES", str(SECOND / "examples"))
    pinned, record = released(SECOND), released(SECOND, "record")
    marks = json.loads(printed("records", SECOND / "record.json", "--json"))
    assert (marks["version"], fields(marks) >= set(pinned["marks"])) == (1, True)
    [row] = marks["rows"]
    assert (row["name"], row["entries"], row["doubts"], row["perplexities"]) == ("Student A", 27, [], ["437"])
    assert row["answers"] == {each["question"]: [each["text"]] for each in record["answers"]}
    assert [tick["done"] for tick in row["ticks"]] == [True] * 6
    headings = next(csv.reader(printed("records", SECOND / "record.json", "--csv").splitlines()))
    assert headings[: len(pinned["marks_csv"])] == pinned["marks_csv"]
    monkeypatch.delenv("MLM_EXAMPLES")  # the lab's own lesson asks in another order, and has one question more
    headings = next(csv.reader(printed("records", SECOND / "record.json", "--csv").splitlines()))
    assert set(headings) >= set(pinned["marks_csv"])


def test_an_owners_app_has_every_tab_with_its_parameters_values_folds_and_figures():
    tabs = layout_of(runpy.run_path(str(SECOND / "app.py"))["demo"])
    for name, pinned in released(SECOND)["links"].items():
        assert set(tabs[name]["folds"]) >= set(pinned["folds"])
        assert set(tabs[name]["figures"]) >= set(pinned["figures"])
        for parameter, was in pinned["parameters"].items():
            now = tabs[name]["rules"][parameter]
            assert now.keys() & {"options", "range", "flag"} == was.keys(), (name, parameter)
            assert set(now.get("options", [])) >= set(was.get("options", []))
            if "range" in was:
                assert now["range"][0] <= was["range"][0] <= was["range"][1] <= now["range"][1]


def test_a_version_1_model_answers_and_can_be_trained_over(tmp_path):
    folder = shutil.copytree(FIRST / "model", tmp_path / "model")
    torch.manual_seed(0)  # weights are never committed, so these stand in for them
    weights = transformers.AutoModelForMaskedLM.from_config(transformers.AutoConfig.from_pretrained(folder))
    weights.save_pretrained(tmp_path)
    shutil.move(tmp_path / "model.safetensors", folder)
    expected = transformers.pipeline("fill-mask", str(folder))("The [MASK] barked.")[0]["score"]
    assert mlm.fill_mask("The _ barked.", folder).blanks[0].candidates[0].probability == pytest.approx(expected, 1e-3)
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("\n\n".join(f"The dog barked on day {day}. " * 30 for day in range(20)))
    printed("train", "--corpus", corpus, "--steps", 2, "--out", folder)
    written = fields(json.loads((folder / "training.json").read_text()))
    assert all(written >= set(released(release)["training"]) for release in RELEASES)
