import csv
import io
import json

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from tests.browser.visitor import HOSTILE
from tests.plain import BERT, REFERENCE, ROOT

VERSION_1 = (ROOT / "tests/browser/record-v1.json").read_text(encoding="utf-8")
MIGRATED = json.loads(VERSION_1)["entries"][0] | {
    "results": {},
    "findings": [{"kind": "", "text": "BERT’s best guess is “paris”, with a probability of 41.7%."}],
}
NOTE = f"=1+1 {HOSTILE} | *so* [a](b) www.example.org\n# café 🦊"


def entries(visitor):
    return json.loads(visitor.download("JSON"))["entries"]


def test_from_a_teachers_upload_to_a_students_hand_in(visit, course_page, profile_with_storage_in_frames):
    teacher = visit("tab=worksheet")
    sheet = "Week 3\r\nSentence;Answer\r\n1. The capital of Switzerland is ___.;Bern\r\n2. Café <b>_</b>.;\r\n"
    teacher.upload("week3.csv", sheet.encode("cp1252"))
    expect(teacher.answer).to_contain_text("confidently wrong in 1")
    teacher.click("Link for students")

    student = visit(None, profile=profile_with_storage_in_frames)
    student.open_embedded(course_page(teacher.shared("frame")))
    assert "geneva" not in student.root.content()
    student.guess("Zurich")
    expect(student.answer).to_contain_text("Your guess, “Zurich”, is its choice number 2")
    student.choose("Add to record")
    student.root.locator("#saved textarea").fill(NOTE)
    student.open_embedded(student.page.url)
    student.guess("Basel")
    student.choose("Add to record")
    student.click("Open the lab record")
    exported = student.download("JSON")
    student.click("Back to the exercise")
    expect(student.answer).to_contain_text("Café <b>[MASK]</b>.")

    first, second = json.loads(exported)["entries"]
    assert (first["note"], first["settings"]["guesses"], second["settings"]["guesses"]) == (
        NOTE,
        "Zurich",
        "Zurich\nBasel",
    )
    assert first["models"] == [{"model": BERT, "revision": REFERENCE["models"][BERT]["revision"]}]
    [row] = first["results"]["answer"]["rows"]
    assert (row["confidently_wrong"], row["prediction"]["blanks"][0]["guesses"][1]["rank"]) == (True, 2)
    assert first["tables"][0]["rows"][0][1:] == ["Zurich", "Bern", "geneva", pytest.approx(0.619, abs=1e-3)]
    elsewhere = visit("tab=record")
    elsewhere.upload("lab-record.json", exported.encode())
    expect(elsewhere.panel).to_contain_text("Imported 2 of 2")
    assert elsewhere.download("JSON") == exported
    elsewhere.panel.get_by_role("link", name="Replay").last.click()
    expect(elsewhere.answer).to_contain_text("Your guess, “Zurich”, is its choice number 2")


def test_visitors_text_stays_text_in_every_export(visit):
    student = visit({"text": f"-{HOSTILE} _."})
    student.choose("Add to record")
    student.page.locator("#saved textarea").fill(NOTE)
    student.click("Open the lab record")
    [row] = csv.DictReader(io.StringIO(student.download("CSV").lstrip("\ufeff")))
    assert (row["note"], f"-{HOSTILE} _." in row["input"]) == (f"'{NOTE}", True)
    pages = [
        student.download("Printable page"),
        MarkdownIt("js-default", {"html": True}).render(student.download("Markdown")),
    ]
    for markup in pages:
        page = student.context.new_page()
        page.set_content(markup)
        assert NOTE in page.inner_text("body")
        assert f"text: -{HOSTILE} _." in page.inner_text("body")
        assert [page.locator(tag).count() for tag in ("img, em, code", "a", "h1", "table")] == [0, 1, 1, 2]


def test_two_open_tabs_keep_each_others_entries(visit):
    student = visit()
    first, second = student.page, student.context.new_page()
    student.choose("Add to record")
    student.go("record")
    student.page = student.root = second
    student.open("tab=masking")
    student.choose("Add to record")
    student.page = student.root = first
    expect(first.locator(".entry")).to_have_count(2)
    first.locator(".entry").first.get_by_role("button", name="Remove").click()
    student.click("Undo")
    first.reload()
    assert [entry["tab"] for entry in entries(student)] == ["fill", "masking"]


def test_text_that_was_typed_but_not_run_is_not_recorded(visit):
    student = visit()
    student.field("text").fill("She opened the _ and walked in.")
    student.choose("Add to record")
    student.click("President")
    expect(student.page.locator("#saved")).to_be_hidden()
    student.go("record")
    [entry] = entries(student)
    assert (entry["settings"]["text"], entry["tables"][1]["rows"][0][0]) == (
        "The capital of France is [MASK].",
        "paris",
    )


def test_full_storage_says_so_and_loses_nothing(visit):
    student = visit()
    student.page.evaluate(
        "for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage['filler' + n] = 'x'.repeat(n); } catch {}"
    )
    student.choose("Add to record")
    expect(student.page.locator("#saved")).to_contain_text("storage is full")
    assert len(json.loads(student.download("Download the record"))["entries"]) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_version_1_record_imports_whole(visit, encoding):
    student = visit("tab=record")
    for added in (1, 0):
        student.upload("record.json", VERSION_1.replace("\n", "\r\n").encode(encoding))
        expect(student.panel).to_contain_text(f"Imported {added} of 1")
    assert entries(student) == [MIGRATED]


def test_a_version_1_entry_in_storage_opens_and_a_bad_import_changes_nothing(visit):
    student, record = visit(), json.loads(VERSION_1)
    [entry] = record["entries"]
    stored = [f"masked-lm-lab:record:{entry['id']}", json.dumps({"version": 1, "entry": entry})]
    student.page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)
    student.go("record")
    other = entry | {"note": "another"}
    for content, reason in [
        (VERSION_1[:200], "damaged"),
        ("[]", "not a lab record"),
        (json.dumps(record | {"version": 3}), "version 3"),
        (json.dumps(record | {"entries": [other, entry | {"link": "javascript:alert(1)"}]}), "Entry 2 has"),
    ]:
        student.upload("bad.json", content.encode())
        expect(student.panel.locator("[data-record=message]")).to_contain_text(reason)
        assert entries(student) == [MIGRATED]
    student.upload("edited.json", json.dumps(record | {"entries": [other]}).encode())
    expect(student.panel).to_contain_text("Imported 1 of 1")
    assert {each["note"] for each in entries(student)} == {entry["note"], "another"}


def test_the_checklist_can_be_completed(visit):
    student = visit("tab=record")
    for step in ["France", "President", "Door", "Cheque", "River", "Two endings", "Look for one", "Compare them"]:
        student.click(step, "link")
        if step == "Look for one":
            student.enter("A cat is not an _.")
            student.enter("insect", "guess")
        if step == "Compare them":
            expect(student.panel).to_contain_text("The tiny model says", timeout=300_000)
            expect(student.answer).to_contain_text("perplexity")
        student.choose("Add to record")
        student.click("Open the lab record")
    expect(student.panel).to_contain_text("8 entries. 5 of 6 parts")
    student.panel.get_by_label("Your note").first.fill("It has read only speeches.")
    expect(student.panel).to_contain_text("6 of 6 parts")


def test_the_checklist_ticks_only_what_was_done(visit):
    student = visit({"tab": "masking", "text": "The capital of France is Paris. She opened the door and walked in."})
    student.choose("Add to record")
    student.click("Open the lab record")
    expect(student.panel).to_contain_text("1 entry. 1 of 6 parts")  # the model and its revision
    student.go("worksheet")
    student.click("The lab’s sentences")
    student.choose("Add to record")
    student.click("Open the lab record")
    expect(student.panel).to_contain_text("2 entries. 2 of 6 parts")
