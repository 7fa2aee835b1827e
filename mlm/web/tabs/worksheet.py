import base64
import io
from collections.abc import Iterator
from dataclasses import replace

from mlm import limits
from mlm.classroom import marking
from mlm.classroom.cells import as_tab_separated, read_cells, text_cells
from mlm.classroom.examples import worksheet_file
from mlm.classroom.worksheet import Question, read_questions
from mlm.errors import InputError
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import WorksheetRow
from mlm.textfiles import open_binary
from mlm.web.tab import Settings, Tab
from mlm.web.views import render

_CLEARLY_TOO_MANY_LINES = 10 * limits.MAX_WORKSHEET_ROWS
_MAX_UNPACKED_BYTES = 10 * limits.MAX_WORKSHEET_BYTES


def answer(settings: Settings) -> Iterator[str]:
    sheet = _sheet(settings)
    questions = _questions(sheet)
    if limits.one_of("mode", settings["mode"], ("results", "guess")) == "guess":
        yield _guess_first(questions, settings)
        return
    rows: list[WorksheetRow] = []
    for batch in marking.mark(questions, settings["model"]):
        rows += batch
        cells = [marking.CSV_HEADINGS, *map(marking.csv_cells, rows)]
        yield render("worksheet.results", rows, questions, cells, sheet, TAB.note_for(settings))


def upload(settings: Settings) -> str:
    """A file, in base64, as text for the tab's box. Nothing of it is kept."""
    name = limits.quoted(settings.get("name", "")).strip("'")
    try:
        content = base64.b64decode(settings.get("content", ""), validate=True)
    except ValueError:
        raise InputError("The upload arrived damaged. Choose the file again.") from None
    limits.check_size(name, len(content), limits.MAX_WORKSHEET_BYTES, "bytes")
    sheet = as_tab_separated(read_cells(io.BytesIO(content), settings.get("name", ""), _MAX_UNPACKED_BYTES))
    _questions(sheet, name)
    return render("worksheet.uploaded", sheet)


def _sheet(settings: Settings) -> str:
    if not settings["file"]:
        return settings["sheet"]
    path = worksheet_file(settings["file"])
    with open_binary(path) as file:
        return as_tab_separated(read_cells(file, path.name))


def _questions(sheet: str, name: str = "The worksheet") -> list[Question]:
    limits.check_size(name, len(sheet.encode(errors="replace")), limits.MAX_WORKSHEET_BYTES, "bytes")
    lines = sum(bool(line.strip()) for line in sheet.splitlines())
    if lines > _CLEARLY_TOO_MANY_LINES:  # refused without the cost of reading them
        limits.check_size(name, lines, limits.MAX_WORKSHEET_ROWS, "rows")
    questions = list(read_questions(text_cells(io.StringIO(sheet, newline=None)), name))
    limits.check_size(name, len(questions), limits.MAX_WORKSHEET_ROWS, "rows")
    return questions


def _guess_first(questions: list[Question], settings: Settings) -> str:
    """The model sees a question only once its guess is in, so the page cannot give an answer away."""
    model, guesses = settings["model"], filter(None, settings["guesses"].split("\n"))
    askable = [question for question in questions if not marking.fault(question, model)]
    guessed: list[Question] = []
    refusal = None
    for question, guess in zip(askable, guesses, strict=False):
        if refusal := marking.fault(replace(question, guess=guess), model):
            break
        guessed.append(replace(question, guess=guess))
    rows = [row for batch in marking.mark(guessed, model) for row in batch]
    left_out = [question.line for question in questions if question not in askable]
    return render("worksheet.guessing", list(zip(guessed, rows, strict=True)), askable, refusal, left_out)


TAB = Tab(
    "worksheet",
    "Worksheets",
    "Can you outguess the model?",
    {"sheet": "", "file": "", "mode": "results", "guesses": "", "model": DEFAULT_MASKED},
    {"answer": answer, "upload": upload},
    extras={"max_bytes": limits.MAX_WORKSHEET_BYTES},
    further=True,
)
