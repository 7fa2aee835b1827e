"""The lab's lighter sessions must leave an owner's own components working as Gradio documents them."""

import json
import uuid

import gradio as gr
import httpx
import pytest

from mlm.web import Lab, panel
from mlm.web.serving.patches import LightSession


@pytest.fixture(scope="module")
def demo():
    def add(note, notes):
        notes.append(note)  # in place, so a shared default would show
        return notes, " ".join(notes)

    with Lab() as demo:
        with gr.Tab("Fill"):
            panel("fill")
        with gr.Tab("Notes"):
            notes, note, so_far = gr.State([]), gr.Textbox(label="Note"), gr.Textbox(label="So far")
            pet = gr.Radio(["dog"], label="Pet")
            note.submit(add, [note, notes], [notes, so_far], api_name="add")
            note.blur(lambda: gr.update(choices=["cat"], label="New pet"), None, pet, api_name="offer")
            pet.change(lambda chosen: chosen, pet, so_far, api_name="choose")
    return demo


@pytest.fixture(scope="module")
def lab(launched, demo):
    with launched(demo) as calls:
        yield calls


def run(lab, event, session, *data):
    lab.join(event, session, data).raise_for_status()
    return lab.output(session)


def test_two_sessions_keep_their_own_state(lab, demo):
    notes = [("ann", "a"), ("bob", "b"), ("ann", "c")]
    assert [run(lab, "add", session, note, None)[1] for session, note in notes] == ["a", "b", "a c"]
    assert isinstance(demo.state_holder["ann"], LightSession)


def test_an_update_holds_for_its_session_alone(lab):
    assert run(lab, "offer", "cy")[0]["label"] == "New pet"
    assert run(lab, "choose", "cy", "cat") == ["cat"]
    assert run(lab, "choose", "di", "dog") == ["dog"]
    with pytest.raises(AssertionError, match="not in the list of choices"):
        run(lab, "choose", "di", "cat")


def test_a_deep_link_restores_every_component(lab):
    run(lab, "add", "eve", "kept", None)
    run(lab, "offer", "eve")
    link = httpx.get(f"{lab.url}/gradio_api/deep_link?session_hash=eve").json()
    usual, linked = (httpx.get(f"{lab.url}/config", params=query).json() for query in ({}, {"deep_link": link}))
    assert linked["deep_link_state"] == "valid"
    assert {each["id"] for each in linked["components"]} == {each["id"] for each in usual["components"]}
    by_label = {each["props"].get("label"): each["props"] for each in linked["components"]}
    assert (by_label["So far"]["value"], by_label["New pet"]["choices"]) == ("kept", [["cat", "cat"]])


def test_a_session_keeps_none_of_the_labs_answers(lab, demo):
    session = uuid.uuid4().hex
    lab.ask("fill.answer", {"text": "A zebracrossing _."}, session)
    assert "zebracrossing" in lab.output(session)[0]
    assert run(lab, "fill_mask", session, "A zebracrossing _.")[0]["completion"].startswith("A zebracrossing")
    kept = demo.state_holder[session]
    assert "zebracrossing" not in json.dumps([list(kept.components), kept.config_values, kept.state_data], default=str)
