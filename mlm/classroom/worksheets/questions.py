"""A table of cells -> a worksheet's questions, and an account of how they were read."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mlm import cloze, limits
from mlm.classroom.worksheets import columns, notation
from mlm.classroom.worksheets.cells import MAX_COLUMNS, SAMPLE_LINES, Line, text_cells
from mlm.classroom.worksheets.columns import Columns
from mlm.classroom.worksheets.notation import SENTENCE_END, Item, has_blank, is_decoration
from mlm.classroom.worksheets.reading_report import Lines, ReadingReport
from mlm.errors import InputError

_CLEARLY_TOO_MANY_LINES = 10 * limits.MAX_WORKSHEET_ROWS
_KEY_HEADING = re.compile(r"(?i)\W*(answers?( key)?|key|solutions?)\W*(:.*)?")
_FIRST_ANSWER = re.compile(r"\(?1[.):] ?(\S+ ?){1,3}(\(?2[.):].*)?")


@dataclass(frozen=True)
class Choices:
    """A teacher's corrections to the reading. What is left empty is worked out."""

    sentence_column: str = ""
    answer_column: str = ""
    brackets: str = ""


@dataclass(frozen=True)
class Question:
    line: int
    text: str  # all that the model reads
    expected: str | None
    guess: str | None = None  # a student's
    cue: str | None = None
    options: tuple[str, ...] = ()
    error: str | None = None  # why the row could not be read

    @property
    def answers(self) -> list[str]:
        return notation.alternatives(self.expected) if self.expected else []

    def accepts(self, word: str) -> bool:
        return any(cloze.same_word(word, answer) for answer in filter(None, [self.expected, *self.answers]))

    @property
    def is_right(self) -> bool:
        return self.guess is not None and self.accepts(self.guess)


def read_questions(
    lines: Iterable[Line],
    name: str = "The worksheet",
    choices: Choices | None = None,
    reading: ReadingReport | None = None,
) -> Iterator[Question]:
    """Streams, and fills in `reading` as it goes. A row that cannot be asked is passed on, to be reported."""
    choices, reading = choices or Choices(), reading or ReadingReport()
    filled = _with_their_options(tidy for line in lines if any((tidy := _tidy(line)).cells))
    top = list(itertools.islice(filled, SAMPLE_LINES))
    headings, body = _read_top(top, reading)
    if body:
        layout = columns.find_columns(
            headings, [line.cells for line in body], choices.sentence_column, choices.answer_column
        )
        reading.undecided = layout.undecided
        for line in _rows(itertools.chain(body, filled), headings, reading):
            reading.rows += 1
            yield _question(line, layout, choices.brackets, reading)
    if not reading.rows:
        raise InputError(f"{name} has no sentence. Write one a line, as in: The [MASK] barked.")


def typed_questions(sheet: str, name: str, choices: Choices, reading: ReadingReport) -> list[Question]:
    """From text in the page, which has limits that a file on the command line has not."""
    limits.check_size(name, len(sheet.encode(errors="replace")), limits.MAX_WORKSHEET_BYTES, "bytes")
    lines = sum(bool(line.strip(" \t,;")) for line in sheet.splitlines())
    if lines > _CLEARLY_TOO_MANY_LINES:  # refused without the cost of reading them
        limits.check_size(name, lines, limits.MAX_WORKSHEET_ROWS, "rows")
    questions = list(read_questions(text_cells(io.StringIO(sheet, newline=None)), name, choices, reading))
    limits.check_size(name, len(questions), limits.MAX_WORKSHEET_ROWS, "rows")
    return questions


def _tidy(line: Line) -> Line:
    """A cell past the limit is left whole, so that its row can say how long it is."""
    cells = [
        c if len(c) > limits.MAX_CHARACTERS else " ".join(cloze.clean(c).split()) for c in line.cells[:MAX_COLUMNS]
    ]
    return line._replace(cells=cells)


def _text(line: Line) -> str:
    return " ".join(filter(None, line.cells))


def _with_their_options(lines: Iterable[Line]) -> Iterator[Line]:
    """Options on the lines under a sentence are joined to it."""
    held: list[Line] = []

    def release() -> Iterator[Line]:
        options = " ".join(map(_text, held[1:]))
        if notation.lettered(options) and any(map(has_blank, cells := list(held[0].cells))):
            cells[columns.sentence_cell(cells)] += f" {options}"
            yield held[0]._replace(cells=cells)
        else:
            yield from held

    for line in lines:
        text = _text(line)
        if not (0 < len(held) < MAX_COLUMNS and notation.LETTERED.match(text) and not has_blank(text)):
            yield from release()
            held.clear()
        held.append(line)
    yield from release()


def _read_top(top: list[Line], reading: ReadingReport) -> tuple[list[str], list[Line]]:
    """The headings, and the lines under the titles and the header."""
    if (header := columns.find_header(top)) is not None:
        titles, headings, body = top[:header], top[header].cells, top[header + 1 :]
        reading.header_line, reading.headings = top[header].number, list(headings)
    else:
        titles = list(itertools.takewhile(lambda line: columns.is_title(line.cells), top))
        titles = (
            titles if len(titles) < len(top) else []
        )  # with no question under them, they are rows that lack a blank
        headings, body = [], top[len(titles) :]
    for line in titles:
        reading.unused_lines.add(line.number, _text(line))
    return headings, body


def _rows(lines: Iterable[Line], headings: list[str], reading: ReadingReport) -> Iterator[Line]:
    """Without dividers, an answer key, or a header that comes again where two sheets were pasted together."""
    in_key = False
    for line in lines:
        text = _text(line)
        if (line.error and not is_decoration(text)) or any(map(has_blank, line.cells)):
            in_key = False
            yield line
            continue
        starts_key = _KEY_HEADING.fullmatch(text[:200]) or (
            _FIRST_ANSWER.fullmatch(text[:60]) and not _is_sentence(text)
        )
        in_key = in_key or bool(reading.rows and starts_key)
        is_header = line.cells == headings or (line.number and columns.is_header(line.cells))
        if in_key or is_header or all(map(is_decoration, filter(None, line.cells))):
            reading.unused_lines.add(line.number, text)
        else:
            yield line


def _is_sentence(text: str) -> bool:
    return SENTENCE_END.search(text) is not None and len(text.split()) > 2 and " 2" not in text


def _question(line: Line, layout: Columns, brackets: str, reading: ReadingReport) -> Question:
    if line.error:
        return Question(line.number, _text(line), None, error=line.error)
    given = _gather(line.cells, layout, reading)
    try:
        cloze.clean(given.text)  # for its limit
        item = notation.take_apart(given, brackets)
    except InputError as error:
        return Question(line.number, given.text, given.expected, error=str(error))
    for remark in dict.fromkeys(item.taken):
        reading.remarks.setdefault(remark, Lines()).add(line.number)
    return Question(line.number, item.text, item.expected, cue=item.cue, options=item.options)


def _gather(cells: list[str], layout: Columns, reading: ReadingReport) -> Item:
    """What the row's columns give. Every cell that holds something is accounted for in `reading`."""
    sentence, answer = columns.place(cells, layout)
    filled = {index: cell for index, cell in enumerate(cells) if cell}
    reading.headings += [""] * (max(filled) + 1 - len(reading.headings))
    roles = {answer: reading.answer_columns, sentence: reading.sentence_columns}
    for index in filled:
        role = reading.option_columns if index in layout.options else roles.get(index, reading.unused_columns)
        if index + 1 not in role:
            role.append(index + 1)
    labelled = {label: filled[index] for index, label in layout.options.items() if label and index in filled}
    for listed in (filled[index] for index, label in layout.options.items() if not label and index in filled):
        words = filter(None, re.split(r" ?[/,;|] ?", listed))
        labelled = notation.lettered(listed) or dict(zip(notation.LETTERS, words, strict=False))
    expected = None if answer is None else filled.get(answer)
    if expected and re.fullmatch(r"_{3,}|\.{4,}", expected):  # a line for the student to write on
        expected = None
    return Item(filled.get(sentence, ""), expected, options=tuple(labelled.values()), labels=tuple(labelled))
