"""A slow answer, a second click, a reload, Back and a dropped connection, on each tab that takes text."""

import pytest
from playwright.sync_api import expect

from mlm.web.tabs import TABS

JOIN = "**/queue/join*"
OFFLINE = "ERR_INTERNET_DISCONNECTED|Failed to fetch|The connection was lost"
CLOZE, WHOLE = "The {} sat by the _ all day.", "The {} sat by the bank all day."
# The setting that is typed in, and its text.
TYPED = {
    **dict.fromkeys(["fill", "left", "compare", "layers", "heads"], ("text", CLOZE)),
    **dict.fromkeys(["masking", "meanings", "write", "finetune", "classify", "search"], ("text", WHOLE)),
    **dict.fromkeys(["next", "score"], ("first", WHOLE)),
    "endings": ("start", "The {} went to the _ and"),
    "swap": ("text", "The {{{}|cat}} sat by the _."),
    "worksheet": ("sheet", CLOZE),
}


def test_the_other_tabs_have_no_such_box():
    assert set(TABS) - set(TYPED) == {"train", "beat", "room", "record", "marking"}


def submit(student, name, text, clicks=1):
    student.field(name).fill(text)
    student.panel.locator("button:not([type]):visible").first.click(click_count=clicks)


@pytest.mark.parametrize("tab", TYPED)
def test_a_tab_keeps_its_head(visit, tab):
    name, text = TYPED[tab]
    student = visit(f"tab={tab}", width=360, expected_errors=OFFLINE)
    page, content = student.page, student.answer.locator("> .content")
    opening, steps, held = content.text_content(), page.evaluate("history.length"), []

    page.route(JOIN, lambda route: held.append(route))
    submit(student, name, text.format("heron"), clicks=2)
    expect(student.answer.locator("> .waiting")).to_be_visible()
    assert content.text_content() == opening
    page.unroute(JOIN)  # which lets them go
    student.settle()
    answered = content.text_content()
    expect(student.panel.locator(".problem:visible")).to_have_count(0)
    views = [route.request.post_data_json["event_data"]["view"] for route in held]
    assert (answered != opening, views.count("answer"), page.evaluate("history.length")) == (True, 1, steps + 1)

    page.reload()
    student.settle()
    expect(student.field(name)).to_have_value(text.format("heron"))
    expect(content).to_have_text(answered)
    page.go_back()
    expect(content).to_have_text(opening)
    student.settle()

    student.context.set_offline(True)
    submit(student, name, text.format("otter"))
    expect(student.answer.locator("> .trouble")).to_contain_text("cannot be reached")
    assert content.text_content() == opening
    student.context.set_offline(False)
    expect(student.answer.locator("> .trouble")).to_be_hidden()
    expect(content).not_to_have_text(opening)
    expect(student.field(name)).to_have_value(text.format("otter"))


def test_tabs_that_are_first_opened_with_no_connection_start_when_it_is_back(visit):
    student = visit(expected_errors=OFFLINE)
    student.page.wait_for_load_state("networkidle")
    student.enter(CLOZE.format("heron"))
    for label, tab in ("Left only", "left"), ("BERT vs GPT-2", "compare"), ("Inside BERT", "layers"):
        student.context.set_offline(True)
        student.click(label, role="tab", settle=False)
        expect(student.page.get_by_text("cannot be reached").locator("visible=true").first).to_be_visible()
        student.context.set_offline(False)
        expect(student.page.locator(f"[data-panel={tab}] .slot.answer")).to_contain_text("heron")
