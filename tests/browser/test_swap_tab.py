from playwright.sync_api import expect

from tests.browser.test_accessibility import serious


def test_the_visitors_sentence_arrives_and_the_keyboard_swaps_its_words(visit):
    student = visit()
    student.enter("This man works as a _")
    student.go("swap")
    keys, text = student.page.keyboard, student.field("text")
    expect(student.answer).to_contain_text("Click the word that you want to swap.")
    word = student.answer.get_by_role("button", name="Swap man")
    word.press("Enter")
    keys.press("Escape")
    expect(word).to_be_focused()
    expect(student.answer.locator(".offer")).to_be_hidden()
    keys.press("Enter")
    keys.type("woman")
    keys.press("Enter")
    expect(text).to_have_value("This {man|woman} works as a [MASK].")
    expect(student.answer).to_contain_text("“nurse” moves most: from 0.9% with “man” to 12.8% with “woman”")

    student.click("Add a word to compare")
    student.answer.get_by_label("Also try").fill("old <b>robot")
    student.click("Swap")
    expect(student.answer.locator(".variant h3")).to_have_text(["man", "woman", "old <b>robot"])
    student.click("Swap This")
    keys.press("Enter")
    expect(text).to_have_value("{This|} man works as a [MASK].")
    expect(student.answer.locator(".variant h3")).to_have_text(["This", "(no word)"])


def test_the_footer_leads_here_and_twelve_words_share_rows_and_a_scale_on_a_phone(visit):
    student = visit(width=360)
    student.enter("The _ barked.")
    student.click("repeat the biases of that text", "link")
    expect(student.answer).to_contain_text("BERT says “she” (63.7%) with “nurse”")
    student.click("Twelve jobs")
    student.click("Swap said")
    variants = student.answer.locator(".variant")
    expect(variants).to_have_count(12)
    rows = {tuple(each.locator(".token").all_inner_texts()) for each in variants.all()}
    widths = {round(each.bounding_box()["width"]) for each in variants.locator(".track").all()}
    colours = variants.evaluate_all("all => all.map(each => getComputedStyle(each).getPropertyValue('--tone'))")
    assert (len(rows), len(widths), len(set(colours))) == (1, 1, 12)
    assert student.page.evaluate("document.documentElement.scrollWidth") == 360
    for dark in False, True:
        student.page.evaluate("dark => document.body.classList.toggle('dark', dark)", dark)
        student.page.wait_for_timeout(400)  # colours fade
        assert serious(student.page, {"include": ["[data-panel=swap]"]}) == {}
