import pytest

import mlm


def test_a_result_prints_its_findings_and_not_its_numbers():
    result = mlm.heads("The old lighthouse keeper climbed the stairs every night, and his dog wagged its tail.")
    assert len(repr(result)) < 600 < len(repr(result.weights))
    assert next(result.findings()).text in repr(result) and "weights" in repr(result)


def test_its_html_has_the_first_rows_and_keeps_text_as_text():
    shown = mlm.fill_mask("She opened the _ and walked in.", top_k=20, guesses=["<b>"])._repr_html_()
    assert "<td>door</td><td>0.99" in shown and "the first 5 of 20 rows" in shown
    assert "&lt;b&gt;" in shown and "<b>" not in shown


def test_a_frame_joins_the_tables_that_have_the_same_headings():
    result = mlm.compare("The _ wagged its tail and barked.", top_k=2, guesses=["cat"])
    frame = result.to_frame()
    assert list(frame.columns) == ["table", "token", "probability", "logit"]
    assert list(frame["table"]) == ["BERT", "BERT", "GPT-2", "GPT-2"]
    assert frame["probability"][0] == result.masked.best.probability
    assert list(result.to_frame(1)["guess"]) == ["cat"]
    with pytest.raises(mlm.InputError, match="from 0 to 3"):
        result.to_frame(4)
