"""Where the scripts cannot run, the visitor gets a message and a link, and never a blank page."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from mlm.web.serving.static_files import direct_address

QUERY = "v=1&tab=left&text=A+_+barked.&model=bert-base-uncased"


def links(student):
    return student.page.get_by_role("link", name="Open the lab at its own address")


def assert_one_message(student, query=QUERY):
    expect(links(student)).to_have_count(1)
    expect(links(student).locator("..")).to_contain_text("The lab has not started")
    expect(links(student)).to_have_js_property("href", f"{student.server.url}/?{query}")


def unreadable(route):
    route.fulfill(content_type="text/javascript", body="syntax from the future")


def respelt(old, new):
    return lambda route: route.fulfill(content_type="application/json", body=route.fetch().text().replace(old, new))


def test_without_javascript(visit):
    student = visit(None, java_script_enabled=False)
    student.page.goto(f"{student.server.url}/?{QUERY}")
    expect(links(student)).to_be_visible()
    assert links(student).get_attribute("href") == f"./?{QUERY}"


@pytest.mark.parametrize(
    ("script", "mishap"),
    [
        ("assets/index-*.js", unreadable),
        ("static/transport/loading.js", lambda route: route.abort()),
        ("static/main.js.json", respelt("export class State", "export const State = 0; class Other")),
        ("tabs/*/script.js.json", respelt("export function setUp", "syntax from the future")),
    ],
    ids=["gradio", "missing", "throwing", "one-tab"],
)
def test_with_a_script_that_fails(visit, script, mishap):
    student = visit(None, expected_errors="Unexpected identifier|Failed to|not a constructor")
    student.page.route(f"**/{script}", mishap)
    student.page.goto(f"{student.server.url}/?{QUERY}")
    assert_one_message(student)


def test_in_a_gradio_app_element_on_another_site(visit, course_page):
    student = visit(None, expected_errors="Failed to|MIME type")
    lab = student.server.url
    entry = re.search(r"assets/index-[\w-]+\.js", httpx.get(lab).text)[0]
    embed = f'<script type="module" src="{lab}/{entry}"></script><gradio-app src="{lab}"></gradio-app>'
    student.page.goto(course_page(embed))
    assert_one_message(student, "tab=fill")


def test_a_lab_that_starts_leaves_no_message(visit):
    expect(visit().page.get_by_text("The lab has not started")).to_have_count(0)


def test_the_address_stays_text(server):
    with httpx.Client() as client:  # a browser would have quoted these characters
        page = client.get(server.url, extensions={"target": b'/?"><b>bold'}).text
    assert ('href="./?&#34;&gt;&lt;b&gt;bold"' in page, "<b>bold" in page) == (True, False)


def test_on_a_space_the_link_leads_out_of_the_hubs_frame(monkeypatch):
    monkeypatch.setenv("SPACE_HOST", "owner-lab.hf.space, lab.example.org")
    assert direct_address() == "https://owner-lab.hf.space/"
