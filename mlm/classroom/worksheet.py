"""Lines of cells -> a worksheet's questions: which line is a title, and which cell is the sentence."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mlm import cloze
from mlm.classroom.cells import MAX_COLUMNS, SENTENCE_END, Line, has_blank
from mlm.errors import InputError
from mlm.limits import MAX_CHARACTERS

_TOP_LINES = 20  # a header is looked for among these
_NUMBERING = re.compile(r"^(?:\(?\d{1,5}[.)](?:\s+|$|(?=[^\d\s]))|\(?[a-z]\)\s+|[•▪◦]\s*)")
_ANSWER_AFTER = re.compile(r"(?i)(?<=[.?!]) (?:\(([^()_]{1,40})\)|(?:answer|expected): ?([^_]{1,40}))$")
_FORM_FIELDS = re.compile(r"(?i)((name|date|class|group|score):? ?_+ ?)+")
_TEXT_HEADING = re.compile(r"(?i)((masked|cloze|input) ?)?(sentence|text|prompt|question|cloze|input)s?")
_EXPECTED_HEADING = re.compile(
    r"(?i)((expected|correct|missing|target) ?)?(word|answer|token)s?|expected|target|solution|correct|key"
)


@dataclass(frozen=True)
class Question:
    line: int
    text: str
    expected: str | None
    guess: str | None = None  # a student's

    @property
    def is_right(self) -> bool:
        return self.guess is not None and self.guess.casefold() == (self.expected or "").casefold()


@dataclass(frozen=True)
class _Columns:
    text: int
    expected: int | None


def read_questions(lines: Iterable[Line], name: str = "The worksheet") -> Iterator[Question]:
    """Streams. A row that cannot be asked is passed on too, to be reported with its line."""
    filled = ((number, tidy) for number, cells in lines if any(tidy := [_tidy(cell) for cell in cells[:MAX_COLUMNS]]))
    top = list(itertools.islice(filled, _TOP_LINES))
    header, columns = next(((at, found) for at, (_, cells) in enumerate(top) if (found := _columns(cells))), (0, None))
    if columns and not any(_is_question(cells) for _, cells in top[:header]):
        top = top[header + 1 :]
    else:
        titles = len(list(itertools.takewhile(lambda line: _is_title(line[1]), top)))
        # With no question under them they are no titles, but rows that lack a blank.
        columns, top = None, top[titles:] if titles < len(top) else top
    asked = 0
    for number, cells in itertools.chain(top, filled):
        if not _columns(cells):  # a header can repeat, as where two sheets were pasted together
            asked += 1
            yield _question(number, cells, columns)
    if not asked:
        raise InputError(f"{name} has no sentence. Write one a line, as in: The [MASK] barked.")


def _tidy(cell: str) -> str:
    """A cell past the limit is left whole, so that its row can say how long it is."""
    return cell if len(cell) > MAX_CHARACTERS else " ".join(cloze.clean(cell).split())


def _columns(cells: list[str]) -> _Columns | None:
    """Where this header puts things, if it is one."""
    names = [re.sub(r"\(.*\)|[_:*#\s]+", " ", cell[:60]).strip() for cell in cells]
    texts = [index for index, name in enumerate(names) if _TEXT_HEADING.fullmatch(name)]
    if not texts or any(has_blank(cell) or (SENTENCE_END.search(cell) and " " in cell) for cell in cells):
        return None
    text = min(texts, key=lambda index: names[index].lower().startswith("question"))  # that may hold its number
    expected = next((index for index, name in enumerate(names) if _EXPECTED_HEADING.fullmatch(name)), None)
    return _Columns(text, expected)


def _is_question(cells: list[str]) -> bool:
    return any(has_blank(cell) and SENTENCE_END.search(cell) for cell in cells)


def _is_title(cells: list[str]) -> bool:
    rest = [cell for cell in cells if not _FORM_FIELDS.fullmatch(cell)]
    return not any(has_blank(cell) or SENTENCE_END.search(cell) or _NUMBERING.match(cell) for cell in rest)


def _question(number: int, cells: list[str], columns: _Columns | None) -> Question:
    if columns:
        padded = dict(enumerate(cells))
        text, expected = padded.get(columns.text, ""), padded.get(-1 if columns.expected is None else columns.expected)
    else:
        at = max(range(len(cells)), key=lambda index: (has_blank(cells[index]), len(cells[index])))
        before = [cell for cell in cells[:at] if not re.fullmatch(r"\(?\D?\d*[.)]?", cell)]
        text, expected = cells[at], next(filter(None, [*cells[at + 1 :], *before]), None)
    if not expected and (answer := _ANSWER_AFTER.search(text)) and has_blank(text[: answer.start()]):
        text, expected = text[: answer.start()], answer[1] or answer[2]
    if expected and re.fullmatch(r"[^.]+\.", expected):  # a stop that came with the word, and not “U.S.”
        expected = expected[:-1]
    return Question(number, _NUMBERING.sub("", text), expected or None)
