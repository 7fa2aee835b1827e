"""What people stored with release 47b7c9c: links, records and example files."""

import json
import tomllib
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.released.surface import FOLDER, released
from tests.serving import Server

RECORD = json.loads((FOLDER / "record-v1.json").read_text(encoding="utf-8"))
VALUES = {
    **{"text": "A _ ran home.", "guess": "cat", "hidden": "dog", "top_k": "3", "question": "Who ran?"},
    **{"model": "bert-base-uncased", "causal_model": "gpt2", "looks": "both", "layer": "2", "head": "3"},
    **{"step": "mask", "causal_mask": "1", "rate": "40", "mask": "50", "random": "20", "whole_word": "1", "seed": "7"},
    **{"start": "The _", "first": "It ran.", "second": "It sat.", "tokens": "3", "choice": "sample", "preset": "bert"},
    **{"sheet": "A _ ran. | dog", "file": "lab-sentences", "mode": "guess", "guesses": "Paris"},
}
OWN_VALUES = {
    "fill": {"code": "why"},
    "left": {"code": "reveal"},
    "compare": {"code": "attention"},
    **{tab: {"text": "A dog ran home."} for tab in ("masking", "write", "finetune")},
}


@pytest.mark.parametrize("tab", released()["links"])
def test_a_link_keeps_every_parameter_and_fold(visit, tab):
    pinned = released()["links"][tab]
    values = {name: (VALUES | OWN_VALUES.get(tab, {}))[name] for name in pinned["parameters"]}
    student = visit({"v": 1, "tab": tab, **values, "open": ",".join(pinned["folds"]), "guide": 2, "__theme": "dark"})
    expect(student.page.locator("#link-note:visible, .failed")).to_have_count(0)
    expect(student.panel.locator("[data-fold][open]")).to_have_count(len(pinned["folds"]))
    expect(student.page.locator("body.dark [data-stop]:visible")).to_contain_text("Stop 2 of")
    assert dict(parse_qsl(urlsplit(student.page.url).query)).items() >= values.items()


@pytest.mark.parametrize("source", ["file", "storage"])
def test_a_version_1_record_opens_whole(visit, source):
    student = visit("tab=record")
    if source == "file":
        student.upload("record.json", json.dumps(RECORD).encode())
    else:
        for entry in RECORD["entries"]:
            stored = [f"masked-lm-lab:record:{entry['id']}", json.dumps({"version": 1, "entry": entry})]
            student.page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)
        student.page.reload()
    expect(student.panel).to_contain_text("20 entries. 6 of 6 parts")
    exported = {entry["id"]: entry for entry in json.loads(student.download("JSON"))["entries"]}
    for entry in RECORD["entries"]:
        kept = exported[entry["id"]]
        assert all(kept[name] == entry[name] for name in entry.keys() - {"findings"})
        assert [each if isinstance(each, str) else each["text"] for each in kept["findings"]] == entry["findings"]


def test_version_1_example_files_are_offered(visit, tmp_path):
    with Server(tmp_path / "log", MLM_EXAMPLES=str(FOLDER / "examples-v1"), HF_HUB_OFFLINE="1") as own:
        page = visit(None, at=own, expected_errors="AbortError|Unexpected error").page  # Gradio logs leaving mid-answer
        for tab in released()["links"].keys() - {"record"}:
            examples = tomllib.loads((FOLDER / f"examples-v1/{tab}.toml").read_text(encoding="utf-8"))["example"]
            page.goto(f"{own.url}/?tab={tab}&guide=7")
            expect(page.locator(".chip:visible")).to_have_text([example["label"] for example in examples])
            expect(page.locator("[data-stop]:visible")).to_contain_text("Train your own")
        page.goto(f"{own.url}/?tab=record")
        expect(page.locator(".checklist > li")).to_have_count(6)
        page.close()
