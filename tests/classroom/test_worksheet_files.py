import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlm.classroom.cells import as_tab_separated, read_cells, text_cells
from mlm.classroom.worksheet import read_questions
from mlm.errors import InputError

ROWS = [("The café was closed, so I went _.", "home"), ('"Stop," said the [MASK]; we did.', "guard"), ("A _ ran.", "")]
EXPECTED = [(text, word or None) for text, word in ROWS]


def questions(content, name):
    content = content.encode() if isinstance(content, str) else content
    direct = list(read_questions(read_cells(io.BytesIO(content), name)))
    # The page shows an upload as text, and that text has to mean the same.
    shown = as_tab_separated(read_cells(io.BytesIO(content), name))
    assert list(read_questions(text_cells(io.StringIO(shown)))) == direct
    return direct


def pairs(content, name):
    return [(question.text, question.expected) for question in questions(content, name)]


def as_csv(rows, separator=",", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue()


@given(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([[], [("sentence", "expected")], [("TEXT", "Expected Word")], [("Satz", "Antwort")]]),
    st.sampled_from([[], [("Week 3 worksheet",)], [("Week 3, part 2", ""), ()]]),
    st.sampled_from(["", "1. ", "12) "]),
    st.sampled_from([[], [()], [("", "")]]),
)
def test_every_way_of_saving_a_table_reads_the_same(encoding, separator, ending, header, title, number, gap):
    rows = [*title, *header, *(line for text, word in ROWS for line in [(number + text, word), *gap])]
    found = questions(as_csv(rows, separator, ending).encode(encoding), "sheet.CSV")
    assert [(question.text, question.expected) for question in found] == EXPECTED
    assert [question.line for question in found] == [len(title + header) + 1 + i * (1 + len(gap)) for i in range(3)]


@given(st.text(st.sampled_from('ab_ .,;|"\t\n1')), st.sampled_from(["a.csv", "a.txt"]))
def test_any_text_gives_numbered_questions_or_a_message(text, name):
    try:
        lines = [question.line for question in read_questions(read_cells(io.BytesIO(text.encode()), name))]
    except InputError as error:
        assert "has no sentence" in str(error)
    else:
        assert lines == sorted(set(lines))
        assert lines[-1] <= text.count("\n") + 1


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        ("\n".join(text for text, _ in ROWS), "a.txt", [(text, None) for text, _ in ROWS]),
        ("\n".join(" | ".join(row) for row in ROWS), "a.txt", EXPECTED),
        ("1.\tA _ ran.\n2.\tA _ sat.\tcat", "a.txt", [("A _ ran.", None), ("A _ sat.", "cat")]),
        ("sentence,answer\nA _ ran.,dog", "pasted", [("A _ ran.", "dog")]),
        (
            "It was shut, so I went _.,home\nWe saw 1,000 _.,birds",
            "a.csv",
            [("It was shut, so I went _.", "home"), ("We saw 1,000 _.", "birds")],
        ),
        (
            "It was shut, so I went _.\nA _ ran; we hid.",
            "a.csv",
            [("It was shut, so I went _.", None), ("A _ ran; we hid.", None)],
        ),
        ("The sign | means _. | or", "a.txt", [("The sign | means _.", "or")]),
        ("A _\tran.,dog\nA _ sat.,cat", "a.csv", [("A _ ran.", "dog"), ("A _ sat.", "cat")]),
        ("1.\tA _ ran. | dog\nA _ sat.\tcat", "a.txt", [("A _ ran.", "dog"), ("A _ sat.", "cat")]),
        (
            "Name: ____  Date: ___\na) A _ ran. (dog)\nb) A _ sat. Answer: cat.",
            "a.txt",
            [("A _ ran.", "dog"), ("A _ sat.", "cat")],
        ),
        ("A _ (a big one) ran. | U.S.", "a.txt", [("A _ (a big one) ran.", "U.S.")]),
        ("A _ ran., dog", "a.csv", [("A _ ran.", "dog")]),
        ("Answer,Notes,Question,Sentence\ndog,easy,1,A _ ran.", "a.csv", [("A _ ran.", "dog")]),
        ("1,A _ ran.,dog\n2,A _ sat.,", "a.csv", [("A _ ran.", "dog"), ("A _ sat.", None)]),
        ('sep=;\nName: ____\ntext;word\n"A _\nran.";dog', "a.csv", [("A _ ran.", "dog")]),
        ('"A _ ran.,dog\nA _ sat.,cat', "a.csv", [('"A _ ran.', "dog"), ("A _ sat.", "cat")]),
        ("No blank here.\n1.5 million _ came.", "a.txt", [("No blank here.", None), ("1.5 million _ came.", None)]),
        (
            "The answer is _.,answer\nRead the _.,text",
            "a.csv",
            [("The answer is _.", "answer"), ("Read the _.", "text")],
        ),
    ],
)
def test_what_people_type(content, name, expected):
    assert pairs(content, name) == expected


def test_a_workbook():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["A cover sheet."])
    sheet = workbook.create_sheet("Second")
    for row in [
        ["Week 3"],
        [],
        [None, "Sentence", "Answer"],
        *([None, *row] for row in ROWS),
        [None, "2 + 2 is _.", 4.0],
    ]:
        sheet.append(row)
    workbook.save(file)
    assert pairs(file.getvalue(), "a.xlsx") == [*EXPECTED, ("2 + 2 is _.", "4")]
    assert questions(file.getvalue(), "a.xlsx")[0].line == 4
    with pytest.raises(InputError, match="once unpacked"):
        list(read_cells(io.BytesIO(file.getvalue()), "a.xlsx", 100))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no sentence"),
        (b"sentence,expected\n", "has no sentence"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 an old .xls", "Save it as TXT, CSV or XLSX"),
        (b"\x89PNG\0\0\0\r" + bytes(range(256)), "not a text file"),
    ],
)
def test_a_file_that_is_no_worksheet(content, message):
    with pytest.raises(InputError, match=message):
        questions(content, "a.csv")
