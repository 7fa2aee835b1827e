import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from mlm.classroom.worksheets.cells import read_cells
from mlm.classroom.worksheets.questions import Question
from mlm.errors import InputError
from tests.classroom.worksheets.reading import DOOR, S, pairs, questions, read


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def add_xml(document, inside):
    document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')}>{inside}</w:p>"))


def test_a_worksheet_with_fields_a_word_bank_and_a_key():
    document = docx.Document()
    document.add_heading("Week 3")
    add_table(document, [["Name:", "__________", "Score: ___ / 2"]])
    add_table(document, [["door", "cat", "Paris"]])
    document.add_paragraph()
    for sentence in S, DOOR:
        document.add_paragraph(sentence, "List Number")
    document.add_page_break()
    document.add_heading("Answer key")
    document.add_paragraph("1. Paris\n2. door")
    found, said = read(saved(document), "week3.docx")
    assert found == [Question(5, S, "Paris"), Question(6, DOOR, "door")]
    assert said.startswith("Read 2 rows as a Word document. Unused: lines 1, 2, 3 and 8 (“Week 3”, …).")


def test_underlined_spaces_are_a_blank():
    document = docx.Document()
    for before, underlined, after in [
        ("The capital of France is", ["   ", "\xa0   "], "."),
        ("She opened the ", ["\t"], "and walked in."),
        ("The ", ["big", " ", "dog"], " ate a _."),
        ("Bees make ", ["   honey   "], "."),
    ]:
        paragraph = document.add_paragraph(before)
        for text in underlined:
            paragraph.add_run(text).underline = True
        paragraph.add_run(after)
    texts = [question.text for question in questions(saved(document), "a.docx")]
    assert texts == [S, DOOR, "The big dog ate a _.", "Bees make honey ."]


def test_a_tables_rows_and_a_paragraph_under_it():
    document = docx.Document()
    rows = [["Week 3", "", ""], ["No.", "Sentence", "Answer"], ["1", S, "Paris"], ["2", DOOR, "door"]]
    title = add_table(document, rows).rows[0].cells
    title[0].merge(title[2])
    document.add_paragraph("A _ ran.")
    assert pairs(saved(document), "a.docx") == [(S, "Paris"), (DOOR, "door"), ("A _ ran.", None)]


def test_options_that_word_letters_by_itself():
    document = docx.Document()
    numbering = document.part.numbering_part.element
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/></w:lvl>'
        for depth, kind in enumerate(["decimal", "upperLetter"])
    )
    numbering.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
    list_id = numbering.add_num(90).numId
    for sentence, options in (S, ["Lyon", "Paris"]), (DOOR, ["door", "cat"]):
        for depth, text in [(0, sentence), *((1, option) for option in options)]:
            place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
            add_xml(document, f"<w:pPr>{place}</w:pPr><w:r><w:t>{text}</w:t></w:r>")
    document.add_paragraph("Answers: 1. B 2. A")
    assert questions(saved(document), "a.docx") == [
        Question(1, S, "Paris", options=("Lyon", "Paris")),
        Question(4, DOOR, "door", options=("door", "cat")),
    ]


def test_tracked_changes_are_read_as_accepted_and_hidden_text_is_not_read():
    document = docx.Document()
    add_xml(
        document,
        '<w:r><w:t xml:space="preserve">The capital of </w:t></w:r><w:moveFrom><w:r><w:t>Spain</w:t></w:r></w:moveFrom>'
        '<w:ins><w:r><w:t>France</w:t></w:r></w:ins><w:r><w:t xml:space="preserve"> is ___.</w:t></w:r>'
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Paris</w:t></w:r>",
    )
    assert pairs(saved(document), "a.docx") == [(S, None)]


def test_a_word_file_that_is_too_large_or_damaged():
    content = saved(docx.Document())
    with pytest.raises(InputError, match="once unpacked"):
        read_cells(io.BytesIO(content), "a.docx", max_unpacked_bytes=100)
    crowded = docx.Document()
    add_xml(crowded, "<w:r/>" * 30_001)
    with pytest.raises(InputError, match="30,001 pieces of text"):
        read_cells(io.BytesIO(saved(crowded)), "a.docx", max_unpacked_bytes=10_000_000)
    with pytest.raises(InputError, match="is damaged, or is not a Word document"):
        read_cells(io.BytesIO(content[:-200]), "a.docx")
