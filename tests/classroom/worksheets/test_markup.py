"""The model never reads markup."""

import pytest

from mlm.classroom.worksheets.questions import Question
from tests.classroom.worksheets.reading import S, pairs, questions, read

FRANCE = "The capital of France is [MASK]."


def test_ankis_export():
    found, said = read(
        "#separator:tab\n#html:true\n#tags column:3\n"
        "The capital of <b>France</b> is&nbsp;{{c1::<i>Paris</i>}}.\t\tgeography europe\n"
        '"<div style=""color: red"">Bees make<br>{{c1::honey::food}}.<img src=""a_b.jpg"">"\tA note.\tbiology'
    )
    assert found == [Question(4, FRANCE, "Paris"), Question(5, "Bees make [MASK].", "honey", cue="food")]
    assert "Unused: columns 2 and 3; lines 1, 2 and 3" in said
    assert "turned into plain text (lines 4 and 5)" in said


def test_gifts_titles_and_comments_are_left_out():
    sheet = (
        "// question: 1  name: Fill ____\n$CATEGORY: week/3\n::Capitals:: The capital of France is {=Paris}.\n"
        "// ----------\n::Q2::\nBees make {=honey}.\n::Q3::[html]<p>Cows give {=milk}.</p>"
    )
    assert pairs(sheet) == [(FRANCE, "Paris"), ("Bees make [MASK].", "honey"), ("Cows give [MASK].", "milk")]
    assert "Unused: lines 1, 2, 4 and 5" in read(sheet)[1]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("The capital of France is&nbsp;___.", S),
        ("<p>The capital of <B>France</B> is <mask>.</p>", FRANCE),
        ("AT&T &amp; I <i>like</i> _.", "AT&T & I like _."),
    ],
)
def test_formatting_is_removed(row, text, name):
    assert pairs(row, name) == [(text, None)]


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("<text><![CDATA[<p>It is {1:SHORTANSWER:=Paris}.</p>]]></text>", "Moodle XML"),
        (f"<text>{S}</text>", "Moodle XML"),
        ("The <b> tag makes text _.", "“<b>” looks like a tag"),
        ("The &lt;b&gt; tag makes text _.", "“<b>” looks like a tag"),
        ('This <img src="a.jpg"> is a _.', "looks like a tag"),
        ("A &nonesuch; is a _.", "an HTML entity"),
        (f"{S} [sound:paris.mp3]", "Anki"),
        ("The _ is {{c1::a {b} c}}.", "Anki"),
        ("The sky is _ {", "GIFT"),
        ("The _ is [[1]] here.", "Moodle"),
        ("The **big** _ ran.", "Markdown"),
        (r"The \textbf{big} _ ran.", "LaTeX"),
    ],
)
def test_other_marks_are_an_error_that_names_them(row, named):
    marked, plain = questions(f"{row}\n{S}")
    assert (named in marked.error, plain.error) == (True, None)


@pytest.mark.parametrize(
    "text",
    [
        *["If x<y and y>z, we _.", "The set {1, 2} has _ members.", "std::cout prints _.", "7 // 2 is _."],
        *["The **____** ran.", "The <mask> ran.", "A _ costs $5 or $6.", "R&D; that is _."],
    ],
)
def test_what_only_looks_like_markup_is_text(text):
    assert questions(text) == [Question(1, text, None)]


def test_a_tag_may_be_an_answer():
    assert pairs("The _ tag makes a block. | <div>") == [("The _ tag makes a block.", "<div>")]
