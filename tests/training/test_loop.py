import json
import math
import threading

import pytest
import torch
import transformers

import mlm
from mlm.cli import main
from mlm.errors import InputError, LabError, ModelError
from mlm.masking import Recipe
from mlm.training import shared_runs
from mlm.training.corpus import read_corpus
from mlm.training.data import Dataset
from mlm.training.loop import Plan, train
from mlm.training.tiny import TinyBert
from mlm.training.vocabulary import MASK
from tests.serving import PATIENCE, eventually


@pytest.fixture(scope="module")
def data(corpus_file):
    return Dataset(read_corpus(corpus_file))


@pytest.fixture(scope="module")
def trained(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained") / "new" / "model"
    return train(data, Plan(Recipe(), steps=80), folder), folder


def losses(result):
    return [(check.training_loss, check.held_out_loss) for check in result.checkpoints]


@pytest.mark.slow
def test_the_loss_falls_below_word_frequency(trained):
    result, _ = trained
    assert result.checkpoints[-1].training_loss < result.checkpoints[1].training_loss / 2
    assert result.perplexity < 0.45 * result.unigram_perplexity


def test_a_seed_repeats_and_another_differs(data):
    first, again, other = (losses(train(data, Plan(Recipe(), 3, seed))) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.slow
def test_the_saved_model_gives_the_reported_perplexity_in_plain_transformers(data, trained):
    result, folder = trained
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    loss = model(torch.tensor(data.test.inputs), labels=torch.tensor(data.test.labels)).loss
    assert math.exp(loss.item()) == pytest.approx(result.perplexity, rel=1e-4)
    assert model.num_parameters() == result.parameters
    assert json.loads((folder / "training.json").read_text())["version"] == 1


@pytest.mark.slow
def test_mlm_fill_and_a_pipeline_load_the_saved_model(trained, capsys):
    text, folder = "A Zebra ran. The dog [MASK] near the old barn.", str(trained[1])
    assert main(["fill", text, "--model", folder, "--json"]) == 0
    ours = json.loads(capsys.readouterr().out)
    best, theirs = ours["blanks"][0]["candidates"][0], transformers.pipeline("fill-mask", folder)(text)[0]
    assert (best["token"], best["probability"]) == (theirs["token_str"], pytest.approx(theirs["score"], abs=1e-4))
    assert ours["tokens"][2] == "[UNK]"


@pytest.mark.slow
def test_a_cheat_does_well_only_while_it_can_look(data):
    result = train(data, Plan(None, steps=150))
    assert result.peeking_perplexity < 1.2
    assert result.perplexity > 2 * result.peeking_perplexity


def test_the_honest_score_cannot_see_the_future(data):
    model, row = TinyBert(data.vocabulary, 1, 0, "cpu"), list(data.rows[0])
    changed = [*row[:10], *reversed(row[10:])]
    hidden, seen = (model._hidden([row, changed], hide_future)[:, :10] for hide_future in (True, False))
    assert torch.allclose(*hidden, atol=1e-6)
    assert not torch.allclose(*seen, atol=1e-6)


def test_the_twin_ignores_every_later_token_and_is_saved_as_a_left_to_right_model(data, corpus_file, tmp_path, capsys):
    folder = str(tmp_path / "twin")
    assert (
        main(["train", "--corpus", str(corpus_file), "--preset", "causal", "--steps", "8", "--out", folder, "--json"])
        == 0
    )
    reported, model = json.loads(capsys.readouterr().out), transformers.AutoModelForCausalLM.from_pretrained(folder)
    inputs, labels = torch.tensor(data.test_rows), torch.tensor(data.test.labels)
    assert math.exp(model(inputs, labels=labels).loss.item()) == pytest.approx(reported["perplexity"], rel=1e-4)
    assert model.num_parameters() == reported["parameters"] == TinyBert(data.vocabulary, 1, 0, "cpu").parameters
    changed = inputs[:1].repeat(31, 1)
    for at in range(1, 32):
        changed[at - 1, at:] = 7
    own, others = model(inputs[:1]).logits[0], model(changed).logits
    assert all(torch.allclose(others[at - 1, :at], own[:at], atol=1e-5) for at in range(1, 32))

    with pytest.raises(InputError, match="is not a masked model"):
        mlm.fill_mask("The dog _.", folder)
    with pytest.raises(ValueError, match="AutoModelForMaskedLM"):
        transformers.AutoModelForMaskedLM.from_pretrained(folder)
    best = mlm.compare("The dog _.", causal_model=folder).causal.best
    ids = transformers.AutoTokenizer.from_pretrained(folder)("The dog", return_tensors="pt").input_ids
    assert best.probability == pytest.approx(model(ids).logits[0, -1].softmax(-1).max().item(), rel=1e-3)


def test_the_twin_trains_under_its_mask(data):
    batch = next(data.batches(None, 0))
    twin = TinyBert(data.vocabulary, 1, 0, "cpu", is_causal=True)
    honest, peeking = (twin.summed_loss(batch, hide_future) / batch.targets for hide_future in (True, False))
    with torch.no_grad():  # as after one of the page's snippets
        assert twin.learn(batch) == pytest.approx(honest, abs=1e-6) != pytest.approx(peeking, abs=1e-5)


def test_hiding_more_keeps_the_tests_own_blanks(data):
    more = data.test_with_hidden(0.8)
    pairs = [pair for rows in zip(data.test.inputs, more.inputs, strict=True) for pair in zip(*rows, strict=True)]
    assert all(hidden == MASK for usual, hidden in pairs if usual == MASK)
    assert sum(hidden == MASK for _, hidden in pairs) > 4 * more.targets


def test_a_failing_gpu_gives_the_cpus_result(data, monkeypatch, caplog):
    expected = losses(train(data, Plan(Recipe(), 2)))
    monkeypatch.setenv("MLM_DEVICE", "cuda:99")
    result = train(data, Plan(Recipe(), 2))
    assert (result.device, losses(result)) == ("cpu", expected)
    assert "starts again on the CPU" in caplog.text


def test_saving_replaces_a_model_whole_or_not_at_all(data, tmp_path, monkeypatch):
    out = tmp_path / "model"
    train(data, Plan(Recipe(), 1), out)
    train(data, Plan(Recipe(), 2), out)
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    assert json.loads(before["training.json"])["steps"] == 2

    def fill_the_disk(_, folder):
        (folder / "config.json").write_text("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(TinyBert, "save", fill_the_disk)
    with pytest.raises(LabError, match="the disk is full"):
        train(data, Plan(Recipe(), 1), out)
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before
    assert list(tmp_path.iterdir()) == [out]


def test_the_command_takes_any_recipe(corpus_file, capsys):
    command = ["train", "--corpus", str(corpus_file), "--steps", "2"]
    assert main([*command, "--rate", "100%", "--mask", "0.5", "--keep", "0.5", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["recipe"] == {"rate": 1, "mask": 0.5, "random": 0, "keep": 0.5, "whole_word": False}
    assert all(result[name] > 0 for name in ("perplexity", "unigram_perplexity", "seconds"))
    assert main([*command, "--rate", "0.00001"]) == 0
    assert "On text that it never saw, its perplexity is" in capsys.readouterr().out


@pytest.mark.parametrize(
    "flags",
    [
        ["--rate", "0"],
        ["--steps", "0"],
        ["--cheat", "--rate", "0.4"],
        ["--preset", "causal", "--cheat"],
        ["--out", "."],
    ],
)
def test_a_bad_plan_is_refused_before_training(tmp_path, monkeypatch, capsys, flags):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "thesis.txt").write_text("mine")
    assert main(["train", *flags]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert (tmp_path / "thesis.txt").read_text() == "mine"


def test_visitors_share_runs_that_go_one_at_a_time_and_a_failure_can_be_retried(data, monkeypatch):
    gate, started = threading.Event(), []

    def gated(data, plan, *rest):
        started.append(plan.recipe)
        gate.wait(PATIENCE)
        if len(started) == 2:
            raise MemoryError
        return train(data, plan, *rest)

    def finished(preset):
        return eventually(lambda: (run := runs.watch(preset)).model and run)

    monkeypatch.setenv("MLM_TRAIN_STEPS", "2")
    monkeypatch.setattr(shared_runs, "train", gated)
    runs = shared_runs.SharedRuns()
    runs._data = data
    first, second = runs.watch("bert"), runs.watch("cheat")
    assert (runs.watch("bert") is first, runs.runs_ahead_of(second), len(started) <= 1) == (True, 1, True)
    gate.set()
    assert finished("bert") is first
    with pytest.raises(ModelError, match="MemoryError"):
        finished("cheat")
    assert finished("cheat").latest.peeking_perplexity
    assert (runs.watch("bert") is first, started) == (True, [Recipe(), None, None])
    with pytest.raises(InputError, match="one of bert"):
        runs.watch("mine")
