import copy
import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlm.classroom.records import marking
from mlm.cli import main
from mlm.web.replay import replay
from mlm.web.replies import ViewRequest
from mlm.web.tabs import LINKS, TABS
from tests.released.surface import FIRST, SECOND, released

VERSION_1 = (FIRST / "record.json").read_text(encoding="utf-8")
ESSAY = "=A probability says how well a word fits what the model has read, and not whether it is true."
QUESTION = "If BERT gives a word a high probability, is the sentence true?"


def entry(id_, **settings):
    reply = ViewRequest(TABS["fill"], "answer", settings).reply()
    made = {name: reply[name] for name in ("models", "findings", "tables")} | {"results": {"answer": reply["result"]}}
    made |= {
        "id": id_,
        "time": f"2026-01-01T10:00:0{id_}Z",
        "tab": "fill",
        "title": "Which word belongs in the blank?",
        "settings": settings,
        "link": "?",
        "note": "",
    }
    return json.loads(json.dumps(made))


def record(name, *entries, answers=()):
    written = [{"id": text, "time": "2026-01-01T11:00:00Z", "question": QUESTION, "text": text} for text in answers]
    return {"format": "masked-lm-lab-record", "version": 2, "name": name, "answers": written, "entries": list(entries)}


def mark(file, content):
    return marking.mark(file, content, LINKS, replay)


def marked(content):
    return mark("a.json", json.dumps(content).encode()).hand_in


@pytest.fixture(scope="module")
def mistake():
    return entry("1", text="A cat is not an _.", guess="insect")


def test_an_honest_record_has_its_ticks_answers_and_mistake(mistake):
    row = marked(record("Ada", mistake, answers=["No.", "It only fits."]))
    assert (row.name, row.doubts, row.recomputed, row.answers) == ("Ada", [], 1, {QUESTION: ["No.", "It only fits."]})
    assert [tick.evidence for tick in row.ticks] == [[1], [], [], [], [1], []]
    assert row.mistakes[0].startswith("Entry 1: “A cat is not an _.” The student says “insect”, and the model “animal”")


def best(changed):
    return changed["results"]["answer"]["prediction"]["blanks"][0]["candidates"][0]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda each: best(each).update(probability=0.2), "the probability of “animal” is 0.2, and the model gives"),
        (lambda each: best(each).update(token="egg"), "it has “egg” where the model gives “animal”"),
        (lambda each: each["tables"][1]["rows"][0].__setitem__(1, 0.2), "the probability of “animal” is 0.2"),
        (lambda each: each["settings"].update(guess="animal"), "is no confident mistake"),
        (lambda each: each["settings"].update(model="someone/else"), "could not be recomputed. Model must be one of"),
        (lambda each: each.update(tab="marking"), "could not be recomputed"),
    ],
)
def test_what_differs_from_the_model_is_pointed_out(mistake, change, told):
    change(changed := copy.deepcopy(mistake))
    assert told in " ".join(marked(record("Ada", changed)).doubts)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_version_1_record_is_marked_and_its_printed_numbers_are_checked(encoding):
    row = mark("old.json", VERSION_1.replace("\n", "\r\n").encode(encoding)).hand_in
    assert (row.entries, row.recomputed, row.doubts, row.perplexities) == (20, 10, [], ["437"])
    assert all(tick.done for tick in row.ticks)
    changed = mark("old.json", VERSION_1.replace("41.7%", "91.7%").encode(encoding)).hand_in
    assert changed.doubts == ["In entry 5, it has “paris” at 91.7%, which the model does not give."]


def test_a_perplexity_comes_from_the_runs_numbers_however_it_was_worded():
    trained = next(
        each
        for each in released(SECOND, "record")["entries"]
        if each["tab"] == "train" and each["tables"][0]["caption"].startswith("Loss")
    )
    trained["findings"][0]["text"] = "It hesitates between about 400 words."
    trained["results"]["answer"]["runs"] += [{"latest": {"perplexity": 1234.4}}, {"latest": {"perplexity": 10**400}}, 7]
    assert marked(record("Ada", trained)).perplexities == ["437", "1,234"]


@settings(max_examples=150)
@given(st.data(), st.sampled_from([None, [], {}, "", "\ud83e", -1, 10**400, 0.5, True, [[]], {"token": 1}]))
def test_damage_anywhere_gives_a_row_and_never_a_crash(mistake, data, junk):
    place = whole = record("Ada", copy.deepcopy(mistake), answers=["No."])
    for _ in range(data.draw(st.integers(0, 9))):
        inner = [
            each
            for each in (place.values() if isinstance(place, dict) else place)
            if isinstance(each, dict | list) and each
        ]
        place = data.draw(st.sampled_from(inner)) if inner else place
    place[data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))] = junk
    row = marked(whole)
    assert row.error or len(row.ticks) == 6
    assert repr(row).encode()


def test_the_command_marks_a_folder_and_a_bad_file_fails_alone(tmp_path, capsys, mistake):
    france = entry("2", text="The capital of France is _.")
    files = {
        "ada": record("Ada", mistake, answers=[ESSAY]),
        "bo": record("Bo\x1b[2J", france, mistake | {"id": "changed"}, answers=[ESSAY.upper()]),
        "cy": record("Cy", france | {"id": "3", "time": "2026-01-02T10:00:00Z"}, answers=["No."]),
        "newer": record("Di") | {"version": 3},
    }
    for name, content in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    assert main(["records", str(tmp_path), str(tmp_path / "gone.json"), "--out", str(tmp_path / "marks.csv")]) == 0
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        ada, bo, cy, newer, gone = csv.DictReader(file)
    assert (ada["ticks"], ada[QUESTION], cy["shared"]) == ("2", f"'{ESSAY}", "")
    assert bo["shared"] == f"Shared with Ada ({tmp_path / 'ada.json'}): entry 2, a written answer."
    assert ("version 3" in newer["error"], "cannot be read" in gone["error"]) == (True, True)
    assert capsys.readouterr().err.count("mlm: ") == 2
    assert main(["records", str(tmp_path / "bo.json")]) == 0
    printed = capsys.readouterr().out
    assert ("Ticks: 2 of 6" in printed, "\x1b" in printed) == (True, False)
    assert main(["records", str(tmp_path), "--out", str(tmp_path / "ada.json")]) == 2
