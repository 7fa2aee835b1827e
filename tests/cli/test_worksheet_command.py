import csv
import itertools
import json

import pytest

from mlm.classroom.marking import mark
from mlm.classroom.worksheet import Question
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
    assert printed.err.startswith("mlm: line 4: Add a blank")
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
    first, second = itertools.islice(mark(endless, plain.BERT), 2)
    assert second[0].line == len(first) + 1
