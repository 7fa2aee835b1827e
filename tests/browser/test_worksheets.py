import csv
import io

from playwright.sync_api import expect


def test_pasted_rows_get_a_table_and_a_csv(visit):
    teacher = visit("tab=worksheet")
    teacher.field("sheet").fill("She opened the _ and walked in.\tdoor\n\nNo blank.\n=A1 is _. | +1")
    teacher.click("Run")
    rows = teacher.answer.locator(".sheet tr")
    expect(rows.nth(1)).to_contain_text("door 99.1% door rank 1")
    expect(rows.nth(2)).to_contain_text("3 No blank. Add a blank")
    saved = list(csv.DictReader(io.StringIO(teacher.download("Download results (CSV)").lstrip("\ufeff"))))
    assert [(row["line"], row["text"], row["expected"]) for row in saved][2] == ("4", "'=A1 is _.", "'+1")
    assert teacher.download("Download worksheet") == teacher.field("sheet").input_value()


def test_a_refused_file_leaves_the_text_in_place(visit):
    teacher = visit("tab=worksheet")
    before = teacher.field("sheet").input_value()
    for content, message in [
        (b"A _.\n" * 201, "has 201 rows, and the limit is 200"),
        (b"A _.\n" * 100_000, "has 100,000 rows, and the limit is 200"),
        (b"a" * 1_000_001, "has 1,000,001 bytes, and the limit is 1,000,000"),
        (b"PK\x03\x04", "is damaged"),
        (b"", "has no sentence"),
    ]:
        teacher.upload("<b>.xlsx", content)
        expect(teacher.panel.locator("[data-worksheet=message]")).to_contain_text(f"<b>.xlsx {message}")
        expect(teacher.field("sheet")).to_have_value(before)


def test_a_worksheet_too_long_for_a_link_says_what_to_do(visit):
    teacher = visit("tab=worksheet")
    teacher.upload("long.txt", b"She opened the _ and walked in, as she did every day.\n" * 200)
    expect(teacher.answer).to_contain_text("answered 200 sentences")
    teacher.click("Link for students")
    expect(teacher.page.locator("#share")).to_contain_text("the limit is 8,000. Save the worksheet as a file")
    expect(teacher.page.get_by_label("Link", exact=True)).to_be_hidden()


def test_guessing_through_a_worksheet_from_examples(visit):
    student = visit("tab=worksheet&file=lab-sentences&mode=guess")
    expect(student.field("sheet")).to_be_hidden()
    expect(student.panel.locator("[name=mode], [data-set*=results]:visible")).to_have_count(0)
    student.guess("_")
    expect(student.answer).to_contain_text("Your guess has a blank")
    for word in ["Paris", "Kingdom", "door", "bank", "road", "armadillo"]:
        student.guess(word)
    expect(student.answer).to_contain_text("“armadillo”, has no rank, as BERT spells it in 3 pieces")
    student.guess("Bern")
    expect(student.answer.locator(".summary")).to_contain_text("BERT is confidently wrong")
    expect(student.answer.locator(".sheet tr:visible")).to_have_count(8)
    expect(student.answer).to_contain_text("You had the expected word in 4 of 7, and the model in 5.")
    student.click("Start again")
    expect(student.answer).to_contain_text("Sentence 1 of 7")


def test_a_teacher_corrects_the_reading_and_a_link_keeps_it(visit):
    teacher = visit("tab=worksheet")
    sheet = "frase,tema,respuesta\nYesterday she ___ to the café. (go),verbos,went\n"
    sheet += "The capital of France is ___. a) Lyon b) Paris,ciudades,b\nAnswers: went, Paris"
    teacher.upload("semana.csv", sheet.encode("cp1252"))
    reading = teacher.answer.locator(".reading")
    expect(reading).to_contain_text("Read 2 rows as Windows-1252")
    teacher.unfold("reading")
    teacher.field("encoding").select_option("cp1251")
    expect(teacher.answer).to_contain_text("cafй")
    teacher.field("encoding").select_option("")
    expect(teacher.answer).to_contain_text("café")
    teacher.field("answer_column").select_option(label="Column 3: respuesta")
    expect(reading).to_contain_text("expected words from column “respuesta”. Unused: column “tema”; line 4")
    expect(teacher.answer).to_contain_text("first in 2 of 2")
    teacher.click("Link for students")

    student = visit(teacher.shared("link"))
    expect(student.answer).to_contain_text("(go)")
    assert "went" not in student.answer.inner_html()
    student.guess("Went")
    expect(student.answer).to_contain_text("You have the expected word")
    student.click("Lyon")
    expect(student.answer).to_contain_text("Of the options, it prefers “Paris”. The worksheet expects “Paris”.")


def test_a_teacher_who_tries_it_as_a_student_can_go_back_after_a_reload(visit):
    teacher = visit("tab=worksheet")
    teacher.click("Try it as a student")
    expect(visit(teacher.page.url).page.get_by_role("button", name="Back to the teacher’s view")).to_be_hidden()
    teacher.page.reload()
    teacher.click("Back to the teacher’s view")
    expect(teacher.page.get_by_role("button", name="Try it as a student")).to_be_visible()
