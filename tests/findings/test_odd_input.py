"""The findings and notes about odd input are read as English, and checked against the numbers."""

import pytest

import mlm
from tests import plain
from tests.findings import odd_input
from tests.findings.claims import finding
from tests.findings.test_sweep import faults


@pytest.mark.parametrize("model", [plain.BERT, pytest.param("roberta-base", marks=pytest.mark.slow)])
def test_every_sentence_about_odd_input_is_true(model):
    assert [fault for result in odd_input.sweep(model) for fault in faults(result)] == []


def test_what_is_said_of_the_baseline_is_true():
    kinds = {"beats-baseline", "no-better", "weak-label"}
    results = [mlm.classify(examples, []) for examples in odd_input.LABELLED]
    told = [(result, each) for result in results for each in result.findings() if each.kind in kinds]
    assert {each.kind: finding.fault(result, each.text) for result, each in told} == dict.fromkeys(kinds)
