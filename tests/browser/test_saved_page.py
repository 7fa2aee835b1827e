"""A tab as one file, opened with no network."""

import pytest
from playwright.sync_api import expect

from mlm.web.tabs import TABS
from tests.browser.visitor import HOSTILE


@pytest.fixture
def saved(visit, tmp_path):
    def save_and_open(query, **options):
        teacher, file = visit(query), tmp_path / "saved.html"
        teacher.panel.locator(".menu > summary").click()
        file.write_text(teacher.download("Download as a web page"), encoding="utf-8")
        student = visit(None, offline=True, width=375, **options)
        student.page.goto(file.as_uri())
        return student

    return save_and_open


def made_no_request(student):
    return [each.url for each in student.requests if not each.url.startswith("data:")] == [student.page.url]


@pytest.mark.journey
def test_it_holds_the_result_and_the_examples_and_says_that_they_are_saved(saved):
    student = saved({"text": f"{HOSTILE} </script> She opened the _ and walked in."})
    expect(student.answer).to_contain_text("</script>")
    expect(student.page.locator("header")).to_contain_text("These are saved answers")
    student.click(TABS["fill"].examples[0].label)
    assert student.bars()[0] == ("paris", "41.7%")
    expect(student.unfold("why")).to_contain_text("France")
    assert "capital+of+France" in student.page.get_by_role("link", name="open the live lab").get_attribute("href")
    assert made_no_request(student)
    assert student.page.evaluate("document.documentElement.scrollWidth") == 375


def test_its_masking_is_live_and_draws_as_the_lab_does(saved, visit):
    student, live = saved("tab=masking"), visit("tab=masking")
    for each in student, live:
        each.click(TABS["masking"].examples[1].label)
        each.click("40%, 80/10/10")
        each.click("Redraw")
        each.unfold("many")
    for part in ".answer .draw ol", "[data-many] table":
        assert student.panel.locator(part).text_content() == live.panel.locator(part).text_content()
    assert made_no_request(student)


def test_with_its_scripts_stripped_it_still_shows_every_result(saved):
    student = saved("tab=compare", java_script_enabled=False)
    expect(student.page.locator("[data-figure=models]")).to_have_count(len(TABS["compare"].examples))


@pytest.mark.parametrize("tab", ["left", "swap", "next", "anatomy", "layers", "heads", "train"])
def test_other_tabs_save_the_same_way(saved, tab):
    student = saved(f"tab={tab}")
    expect(student.answer.locator("[data-chart]").first).to_be_visible()
    expect(student.answer.locator(".summary").first).not_to_be_empty()
    assert made_no_request(student)
