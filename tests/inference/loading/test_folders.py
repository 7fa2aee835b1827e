"""Models from a folder: each either answers rightly or is refused with the cause."""

import json
import shutil
import weakref

import pytest
import torch
import transformers

import mlm
from mlm.inference.registry import get_model
from tests import plain

TEXT = "The capital of France is [MASK]."


def without_tokenizer(folder):
    for file in [*folder.glob("tokenizer*"), *folder.glob("vocab*")]:
        file.unlink()


def as_adapter(folder):
    (folder / "config.json").unlink()
    (folder / "model.safetensors").rename(folder / "adapter_model.safetensors")
    (folder / "adapter_config.json").write_text(json.dumps({"peft_type": "LORA"}))


def with_added_tokens(folder):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    tokenizer.add_tokens(["zorblax"])
    tokenizer.save_pretrained(folder)


def with_nan(folder):
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    model.bert.encoder.layer[0].output.dense.bias.data[0] = torch.nan
    model.save_pretrained(folder)


def with_slow_tokenizer(folder):
    without_tokenizer(folder)
    transformers.PerceiverTokenizer().save_pretrained(folder)


def cut_short(folder):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-1000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (without_tokenizer, "no tokenizer files"),
        (as_adapter, "LoRA"),
        (with_added_tokens, "30,523 tokens, and its weights know only 30,522"),
        (with_nan, "NaN"),
        (with_slow_tokenizer, "PerceiverTokenizer, which the lab cannot use"),
        (cut_short, "model.safetensors is cut short"),
    ],
)
def test_a_folder_that_cannot_work_is_refused_with_the_cause(small_model, tmp_path, spoil, cause):
    spoil(folder := shutil.copytree(small_model, tmp_path / "model"))
    with pytest.raises(mlm.InputError, match=cause) as refusal:
        mlm.fill_mask(TEXT, folder)
    assert "try again" not in str(refusal.value).lower()


def test_roberta_with_512_positions_reads_a_smaller_window(tmp_path):
    plain.save_small(tmp_path, "RobertaForMaskedLM")
    result = mlm.fill_mask("word " * 600 + "_.", tmp_path)
    assert len(result.tokens) == 510
    assert "window of 510" in result.notes[0]


def test_a_causal_model_with_no_start_token_scores_from_its_second_token(tmp_path):
    model = transformers.GPT2LMHeadModel(transformers.GPT2Config(n_layer=1, n_embd=16, n_head=2)).eval()
    model.save_pretrained(tmp_path)
    tokenizer = transformers.AutoTokenizer.from_pretrained(plain.folder("gpt2"), bos_token=None)
    tokenizer.save_pretrained(tmp_path)
    ids = tokenizer("The dog barked.", return_tensors="pt").input_ids
    result = mlm.score("The dog barked.", tmp_path, "causal")
    assert result.log_probability == pytest.approx(-model(ids, labels=ids).loss.item() * len(result.tokens), abs=1e-3)
    assert "no start token" in result.notes[0]
    with pytest.raises(mlm.InputError, match="put a word before the blank"):
        mlm.compare("_ barked.", causal_model=tmp_path)


@pytest.mark.parametrize("form", ["safetensors", "shards", "bin"])
def test_weights_saved_again_answer_and_the_old_are_freed(small_model, tmp_path, form):
    folder = shutil.copytree(small_model, tmp_path / "model")
    model = transformers.AutoModelForMaskedLM.from_pretrained(small_model)
    (folder / "model.safetensors").unlink()

    def save_and_ask():
        if form == "bin":
            torch.save(model.state_dict(), folder / "pytorch_model.bin")
        else:
            model.save_pretrained(folder, max_shard_size="1MB" if form == "shards" else "1GB")
        return mlm.fill_mask(TEXT, folder).blanks[0].candidates[0]

    assert save_and_ask().token != "paris"
    old = weakref.ref(get_model(folder, "masked").network)
    model.cls.predictions.bias.data[plain.tokenizer().vocab["paris"]] = 100
    model.cls.predictions.decoder.bias = model.cls.predictions.bias
    assert save_and_ask().token == "paris"
    assert old() is None


@pytest.mark.parametrize("name", ["~no-such-user/model", "x" * 300])
def test_a_mistyped_name_is_an_error_of_the_labs_own(name):
    with pytest.raises(mlm.LabError):
        mlm.fill_mask("A _.", name)
