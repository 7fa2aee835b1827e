import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.visitor import HOSTILE

SLOW = {"timeout": 300_000}


def test_two_visitors_watch_the_same_runs_to_their_end(visit):
    first = visit("tab=train&preset=all")
    second = visit("tab=train&preset=40-mask")
    expect(first.answer).to_contain_text(re.compile(r"Training .* now: step \d+ of"), **SLOW)
    expect(first.answer).to_contain_text("After the same", **SLOW)
    expect(first.answer.locator(".plot div > svg polyline")).to_have_count(4)
    expect(first.answer).to_contain_text("does not test the result of Wettig")
    expect(second.answer.locator(".summary b")).to_have_text(first.answer.locator(".summary b").last.inner_text())
    first.panel.locator(".menu > summary").click()
    assert first.download("Download SVG: Loss curve").count("<polyline") == 8  # each line, and its key


def test_the_cheat_shows_both_scores(visit):
    expect(visit("tab=train&preset=cheat").answer).to_contain_text("With the future hidden", **SLOW)


def test_the_tiny_model_answers_beside_bert_and_its_python_agrees(visit, tmp_path):
    student = visit("tab=train&open=python")
    expect(student.panel).to_contain_text("The tiny model says", **SLOW)
    duel = student.panel.locator("[data-view='duel']")
    expect(duel.locator(".unknown")).to_have_count(0)
    assert student.bars(duel)[5] == ("door", "99.1%")
    for text, shown in [(f"{HOSTILE} _", HOSTILE[:1]), ("a " * 700 + "_.", "window of 512"), ("_ _", "exactly one")]:
        student.enter(text)
        expect(duel).to_contain_text(shown)
    student.enter('The "Penguin" saw the _.')
    expect(duel.locator(".unknown")).to_have_text("Penguin (unknown)")

    code = student.panel.locator("pre").inner_text()
    subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, stdout=(tmp_path / "out").open("w"), check=True, timeout=200
    )
    result = json.loads((tmp_path / "tiny-bert/training.json").read_text())
    expect(student.answer.locator(".summary b")).to_have_text(f"{result['perplexity']:,.0f}")
    token, probability = (tmp_path / "out").read_text().splitlines()[-5].split()[:2]
    shown_token, shown_percent = student.bars(duel)[0]
    assert token == repr(shown_token)
    assert abs(float(probability) * 100 - float(shown_percent[:-1])) < 0.06


def test_fine_tuned_heads_answer_and_show_their_size(visit):
    student = visit("tab=finetune")
    expect(student.answer.locator(".summary")).to_contain_text(re.compile("positive .* best guess is “three nights”"))
    expect(student.answer).to_contain_text(re.compile(r"66,362,880[\s\S]*592,130[\s\S]*1,538"))
    student.enter("", "question")
    expect(student.answer).to_contain_text("Type a question")
