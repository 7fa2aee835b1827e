import dataclasses

import pytest

from mlm.classroom.examples import worksheet_file
from mlm.classroom.lessons.guide import read_stops
from mlm.classroom.records.checklist import read_checklist
from mlm.errors import InputError
from mlm.web.tabs import TABS

SETTINGS = {tab.id: tab.settings.model_fields for tab in TABS.values()}
STOP = """[[stop]]
title = "Café"
task = "t"
question = "q"
answer = "a"
link = {tab = "fill"}
proof = {tab = "left"}
"""
STEP = '[[step]]\npart = "p"\nlabel = "l"\nlink = {tab = "fill"}\n'
EXAMPLE = '[[example]]\nlabel = "l"\ntext = "A _."\n'
READERS = {
    "guide": lambda: read_stops(SETTINGS),
    "checklist": lambda: read_checklist(SETTINGS),
    "fill": lambda: dataclasses.replace(TABS["fill"]).examples,
}


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("MLM_EXAMPLES", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_teachers_file_replaces_the_labs(own, encoding):
    (own / "guide.toml").write_bytes(STOP.replace("\n", "\r\n").encode(encoding))
    assert [stop.title for stop in read_stops(SETTINGS)] == ["Café"]
    assert len(read_checklist(SETTINGS)) == 6


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("guide", STOP + STOP.replace('answer = "a"\n', ""), "stop 2: answer is missing"),
        ("guide", STOP + STOP.replace('"left"', '"lefty"'), "stop 2, proof: .* one of the tabs .*fill"),
        ("guide", STOP.replace('"fill"}', '"fill", txt = "x"}'), "stop 1, link: unknown name 'txt'"),
        ("guide", STOP.replace('"t"', "“t”"), "line 3.*straight quotes"),
        ("guide", "version = 2\n" + STOP, "reads version 1"),
        ("checklist", STEP + 'shows = "all"', "step 1: shows must be 'model', 'top-five'"),
        ("checklist", STEP + "mentions = [1]", "step 1: mentions must be"),
        ("fill", EXAMPLE + EXAMPLE.replace("text", "sentence"), "example 2: unknown name 'sentence'"),
        ("fill", EXAMPLE + "top_k = 101", "example 1: Candidates must be a whole number from 1 to 100, not '101'"),
        ("fill", EXAMPLE + 'model = "gpt2"', "example 1: Model must be one of bert-base-uncased, .* not 'gpt2'"),
        ("fill", EXAMPLE + "guess = [1]", "example 1: guess must be text"),
        ("fill", EXAMPLE.replace('label = "l"', ""), "example 1: an example needs a label"),
        ("guide", STOP + 'hint = "h"', "stop 1: hint is an unknown name"),
        ("fill", "", "at least one entry"),
    ],
)
def test_a_mistake_is_reported_by_file_and_entry(own, name, content, message):
    (own / f"{name}.toml").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=rf"{name}\.toml.*{message}"):
        READERS[name]()


def test_a_worksheet_is_found_by_name_and_never_by_path(own):
    (own / "worksheets").mkdir()
    (own / "worksheets/week 3.txt").write_text("A _.")
    assert worksheet_file("week 3") == own / "worksheets/week 3.txt"
    with pytest.raises(InputError, match="one of beat-bert, lab-sentences, week 3"):
        worksheet_file("../fill")
