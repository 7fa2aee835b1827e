import pytest

import mlm
from mlm.inference.table import MODELS
from tests import plain
from tests.reference import REFERENCE


def cases(*kinds):
    marked = [pytest.param(case, marks=plain.marks_for(case["model"])) for kind in kinds for case in REFERENCE[kind]]
    return pytest.mark.parametrize("case", marked, ids=lambda case: f"{case['model']}: {case['text']}")


def assert_meets(prediction, case):
    assert prediction.revision == REFERENCE["models"][case["model"]]["revision"]
    for blank, expected in zip(prediction.blanks, case["blanks"], strict=True):
        for found, wanted in zip(blank.candidates, expected, strict=True):
            assert found.token == wanted["token"]
            assert found.probability == pytest.approx(wanted["probability"], abs=1e-4)
            assert found.logit == pytest.approx(wanted["logit"], abs=1e-2)


@cases("fill_mask")
def test_fill_mask(case):
    assert_meets(mlm.fill_mask(case["text"], case["model"]), case)


@cases("causal")
def test_causal(case):
    assert_meets(mlm.compare(case["text"], causal_model=case["model"]).causal, case)


@cases("guess", "guess_in_place")
def test_guess(case):
    [guess] = mlm.fill_mask(case["text"], case["model"], guesses=[case["word"]]).blanks[0].guesses
    assert guess.log_probability == pytest.approx(case["log_probability"], abs=1e-2)
    assert guess.pieces == [piece.replace("Ġ", " ") for piece in case["pieces"]]
    assert (guess.rank is None) == (len(case["pieces"]) > 1)


def test_the_table_is_pinned_to_the_reference_commits():
    for name, entry in REFERENCE["models"].items():
        if name in MODELS:
            assert (MODELS[name].repo, MODELS[name].revision) == (entry["repo"], entry["revision"])
    assert plain.BERT in MODELS
