import base64
import io
from dataclasses import dataclass
from typing import Annotated

from mlm import limits
from mlm.classroom import outcomes
from mlm.classroom.cells import as_tab_separated, read_cells, text_cells
from mlm.classroom.examples import worksheet_file
from mlm.classroom.outcomes import Guessing, SheetResults
from mlm.classroom.worksheet import Question, read_questions
from mlm.errors import InputError
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Result
from mlm.textfiles import open_binary
from mlm.web.settings import Choice, Control, MaskedModel, Settings, Text
from mlm.web.tab import Tab

_CLEARLY_TOO_MANY_LINES = 10 * limits.MAX_WORKSHEET_ROWS
_MAX_UNPACKED_BYTES = 10 * limits.MAX_WORKSHEET_BYTES
_HINT = "One a line, with _ for the blank. Add | and the expected word if you like"


class Worksheet(Settings):
    sheet: Annotated[str, Text("Your sentences", _HINT, widget="lines")] = ""
    file: Annotated[str, Control("The worksheet’s name")] = ""
    mode: Annotated[str, Choice("View", {"results": "All results", "guess": "Guess first"})] = "results"
    guesses: Annotated[str, Control("Your guesses", belongs_to=("sheet", "file"))] = ""
    model: MaskedModel = DEFAULT_MASKED


@dataclass(frozen=True)
class Sheet(Result):
    text: str


def answer(sheet: str, file: str, mode: str, guesses: str, model: str) -> SheetResults | Guessing:
    questions = _questions(source(sheet, file).text)
    if mode == "guess":
        return outcomes.guess_first(questions, list(filter(None, guesses.split("\n"))), model)
    return outcomes.mark_all(questions, model)


def source(sheet: str, file: str) -> Sheet:
    if not file:
        return Sheet(sheet)
    path = worksheet_file(file)
    with open_binary(path) as opened:
        return Sheet(as_tab_separated(read_cells(opened, path.name)))


def upload(sheet: str, file: str) -> Sheet:
    """Here `sheet` is an uploaded file in base64, and `file` its name. Nothing of it is kept."""
    name = limits.quoted(file).strip("'")
    try:
        content = base64.b64decode(sheet, validate=True)
    except ValueError:
        raise InputError("The upload arrived damaged. Choose the file again.") from None
    limits.check_size(name, len(content), limits.MAX_WORKSHEET_BYTES, "bytes")
    text = as_tab_separated(read_cells(io.BytesIO(content), file, _MAX_UNPACKED_BYTES))
    _questions(text, name)
    return Sheet(text)


def _questions(sheet: str, name: str = "The worksheet") -> list[Question]:
    limits.check_size(name, len(sheet.encode(errors="replace")), limits.MAX_WORKSHEET_BYTES, "bytes")
    lines = sum(bool(line.strip()) for line in sheet.splitlines())
    if lines > _CLEARLY_TOO_MANY_LINES:  # refused without the cost of reading them
        limits.check_size(name, lines, limits.MAX_WORKSHEET_ROWS, "rows")
    questions = list(read_questions(text_cells(io.StringIO(sheet, newline=None)), name))
    limits.check_size(name, len(questions), limits.MAX_WORKSHEET_ROWS, "rows")
    return questions


TAB = Tab(
    "worksheet",
    "Can you outguess the model?",
    Worksheet,
    [answer, source, upload],
    extras=lambda: {"max_bytes": limits.MAX_WORKSHEET_BYTES},
)
