import csv
import itertools
import json

import pytest

from mlm.classroom.worksheets.answering import answer_in_batches
from mlm.classroom.worksheets.outcomes import guess_first
from mlm.classroom.worksheets.questions import Question
from mlm.cli import main
from tests import plain

SHEET = """sentence,expected
The capital of Switzerland is [MASK].,Bern

No blank here.,x
=1+1 is _.,@two
She opened the _ and walked in.,door
She flew to _ _.,
"""


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "sheet.csv").write_text(SHEET)
    return tmp_path / "sheet.csv"


def test_a_bad_row_is_reported_by_line_and_the_others_run(sheet, capsys):
    assert main(["worksheet", str(sheet), "--json"]) == 0
    printed = capsys.readouterr()
    rows = json.loads(printed.out)["rows"]
    assert [(row["line"], bool(row["error"]), row["confidently_wrong"]) for row in rows] == [
        (2, False, True),
        (4, True, False),
        (5, False, False),
        (6, False, False),
        (7, False, False),
    ]
    reading, error = printed.err.splitlines()
    assert reading.endswith("sentences from column “sentence”, expected words from column “expected”.")
    assert error.startswith("mlm: line 4: Add a blank")
    best = rows[0]["prediction"]["blanks"][0]["candidates"][0]
    assert best["probability"] == pytest.approx(plain.probability(rows[0]["text"], "geneva"), abs=1e-4)
    assert main(["worksheet", str(sheet)]) == 0
    assert "expected Bern: rank 3; confidently wrong" in capsys.readouterr().out


def test_in_the_csv_a_formula_stays_text(sheet):
    out = sheet.with_name("out.csv")
    assert main(["worksheet", str(sheet), "--out", str(out)]) == 0
    rows = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[2]["text"], rows[2]["expected"]) == ("'=1+1 is _.", "'@two")
    assert [rows[3][name] for name in ("answer", "expected_rank", "confidently_wrong")] == ["door", "1", "no"]


def test_a_failure_leaves_every_file_as_it_was(sheet):
    (out := sheet.with_name("out.json")).write_text("earlier")
    assert main(["worksheet", str(sheet), "--out", str(out), "--model", "nonesuch"]) == 2
    assert main(["worksheet", str(sheet), "--out", str(sheet)]) == 2
    assert {path.read_text() for path in sheet.parent.iterdir()} == {SHEET, "earlier"}


def test_rows_stream():
    endless = (Question(line, "The _ barked.", None) for line in itertools.count(1))
    first, second = itertools.islice(answer_in_batches(endless, plain.BERT), 2)
    assert second[0].line == len(first) + 1


def marked(tmp_path, capsys, content, *flags):
    (tmp_path / "sheet.txt").write_text(content, encoding="utf-8")
    assert main(["worksheet", str(tmp_path / "sheet.txt"), "--json", *flags]) == 0
    printed = capsys.readouterr()
    return json.loads(printed.out)["rows"], printed.err


def test_options_cues_and_alternatives(tmp_path, capsys):
    sheet = """The capital of France is ___. a) Lyon b) Paris c) Nice | B
Yesterday she ____ to the market. (go)
She opened the _ and walked in. | gate/door
The capital of Switzerland is _. (Bern / Paris) | Bern"""
    (choice, cued, either, second), _ = marked(tmp_path, capsys, sheet, "--brackets", "cues")
    assert choice["options"][0] == {"word": "Paris", "probability": pytest.approx(0.417, abs=1e-3)}
    best = cued["prediction"]["blanks"][0]["candidates"][0]
    assert (cued["cue"], best["token"], best["probability"]) == ("go", "went", pytest.approx(0.944, abs=1e-3))
    assert (either["right"], either["confidently_wrong"], second["confidently_wrong"]) == (True, False, True)
    [*_, second], said = marked(tmp_path, capsys, sheet)
    assert (second["right"], second["confidently_wrong"], "add --brackets cues" in said) == (True, False, True)


def test_when_no_row_can_be_asked(tmp_path, capsys):
    rows, said = marked(tmp_path, capsys, "No blank.\nNor here.")
    assert len(rows) == 2
    assert said.splitlines()[-1].startswith("mlm: No row could be asked. Start with line 1: Add a blank")


@pytest.mark.slow
def test_a_cased_models_capital_is_no_mistake():
    [[row]] = answer_in_batches([Question(1, "The capital of Italy is _.", "rome")], "roberta-base")
    assert (row.right, row.confidently_wrong, row.prediction.best.token) == (True, False, " Rome")


def test_a_long_row_is_shortened_round_its_blank():
    [[row]] = answer_in_batches(
        [Question(1, "It rained. " * 40 + "The _ barked." + " It rained." * 40, None)], plain.BERT
    )
    before, after = row.excerpt()
    assert (before[0], before[-4:], after[:8], after[-1]) == ("…", "The ", " barked.", "…")


def test_what_a_student_is_told():
    def told(text, guess, expected=None):
        return next(guess_first([Question(1, text, expected)], [guess], plain.BERT).findings()).text

    assert "says the piece “-est” (77.0%)" in told("It was the high___ hill in the county.", "er")
    assert "BERT cannot spell it" in told("The _ barked.", "🦊")
    assert "“gate”, is its choice number" in told("She opened the _ and walked in.", "gate", "gate/door")


def test_the_command_names_a_mend_and_leaves_rows_out(tmp_path, capsys):
    sheet = "The capital of France is ___. → Paris\tcities\nThe _ barked. → dog\tpets"
    _, said = marked(tmp_path, capsys, sheet)
    assert "mend 2 of the 2 rows that cannot be asked." in said
    assert "add --answer-column none" in said
    [row], said = marked(tmp_path, capsys, sheet, "--answer-column", "none", "--leave-out", "2")
    assert (row["right"], "Left out by choice: line 2." in said, "mend" in said) == (True, True, False)
    assert main(["worksheet", str(tmp_path / "sheet.txt"), "--leave-out", "1,2"]) == 2


def test_an_anki_note_is_answered_as_its_plain_sentence(tmp_path, capsys):
    [row], _ = marked(tmp_path, capsys, "#html:true\nThe capital of <b>France</b> is&nbsp;{{c1::<i>Paris</i>}}.\tgeo")
    best = row["prediction"]["blanks"][0]["candidates"][0]
    assert (best["token"], best["probability"], row["right"]) == ("paris", pytest.approx(0.417, abs=1e-3), True)
