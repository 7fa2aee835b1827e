"""A figure that stands alone keeps what makes it readable."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

LONG_WORDS = "The telecommunications misunderstanding had responsibilities."
RIGHTMOST = "parts => Math.max(...parts.map((part) => part.getBoundingClientRect().right))"


def test_a_lone_figure_keeps_its_explanation(visit):
    student = visit(None, width=360)
    for query, words in [
        ("show=attention", "The outlined row is the one that predicts the blank."),
        ("show=pair", "the raw score (logit) for yes"),
        ("show=pairs", "It says yes to 3 of these 4"),
        ("show=loss", "is how surprised it is"),
        ("show=head&side=causal&text=The+_+barked.", "GPT-2 has no blank token"),
        ("show=head&source=7&target=4", "Head 4-9 looks most from “dog” to “fed”"),
    ]:
        student.open(query)
        expect(student.panel).to_contain_text(words, use_inner_text=True)


def test_long_words_leave_one_head_on_a_phones_screen(visit):
    student = visit(None, width=360)
    for query in {"tab": "heads"}, {"show": "head", "side": "causal"}:
        student.open(query | {"text": LONG_WORDS, "source": 3})
        figure = student.panel.locator("[data-figure=head]")
        assert figure.locator(".word, small").evaluate_all(RIGHTMOST) <= figure.evaluate_all(RIGHTMOST) + 1 <= 360


@pytest.mark.fine_tuned
def test_the_picture_of_an_answer_has_its_question(visit):
    teacher = visit("tab=finetune")
    teacher.panel.locator(".menu > summary").click()
    picture = ElementTree.fromstring(teacher.download("Download SVG: Fine-tuned heads"))
    assert "How long did they stay?" in "".join(picture.itertext())
