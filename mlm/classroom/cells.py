"""A text, CSV, TSV or XLSX file -> its lines of cells, however they were separated."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any, BinaryIO

from mlm import blanks
from mlm.cloze import find_blanks
from mlm.errors import InputError
from mlm.limits import MAX_CHARACTERS, check_size
from mlm.textfiles import as_text

Line = tuple[int, list[str]]  # its number in the file, and its cells

SENTENCE_END = re.compile(r"[.?!。？！؟…][\"'”’)]*\s*$")
MAX_COLUMNS = 50  # anything further right is not read
_SAMPLE_LINES = 200
_MAX_LINES_IN_A_CELL = 20
_NO_SEPARATOR = "\x1f"
_SEPARATOR_HINT = re.compile(r'(?i)"?sep=(.)"?\s*')  # Excel's own first line
_QUOTED = re.compile(r'(?:^|(?<=[,;\t|])) *"(?:[^"]|"")*"')
# Prose has a space after a comma or semicolon, and no sentence end before it. A separator differs in one or both.
_SEPARATING = {mark: re.compile(rf"(?<=[.?!]){mark}|{mark}(?![ \d]|$)|(?<!\d){mark}\d|.{mark}$") for mark in ",;"}


def read_cells(file: BinaryIO, name: str, max_unpacked_bytes: int | None = None) -> Iterator[Line]:
    start = file.read(4)
    file.seek(0)
    if start == b"PK\x03\x04":
        return _workbook_lines(file, name, max_unpacked_bytes)
    if start in (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rt"):
        raise InputError(f"{name} is in a format that the lab cannot read. Save it as TXT, CSV or XLSX.")
    return text_cells(as_text(file, name), is_table=PurePath(name).suffix.lower() in (".csv", ".tsv", ".tab"))


def text_cells(text: Iterable[str], is_table: bool = False) -> Iterator[Line]:
    lines = (line.rstrip("\n") for line in text)
    sample = list(itertools.islice(lines, _SAMPLE_LINES))
    if sample and (hint := _SEPARATOR_HINT.fullmatch(sample[0])):
        separator, sample[0] = hint[1], ""
    else:
        separator = _find_separator(sample, is_table)
    whole = itertools.chain(sample, lines)
    if separator is None:
        # Decided line by line, since the first expected word may come after the sample.
        return ((number, _at_bars(line.split("\t"))) for number, line in enumerate(whole, start=1))
    return _split(whole, separator)


def as_tab_separated(lines: Iterable[Line]) -> str:
    """Text that `text_cells` reads back as the same cells, on the same line numbers."""
    written: list[str] = []
    for number, cells in lines:
        if any(cell.strip() for cell in cells):
            row = io.StringIO()
            csv.writer(row, delimiter="\t").writerow(
                [" ".join(cell.split()) for cell in [*cells, ""][: max(2, len(cells))]]
            )
            written += [*[""] * (number - len(written) - 1), row.getvalue().removesuffix("\r\n")]
    return "\n".join(written)


def _find_separator(sample: list[str], is_table: bool) -> str | None:
    """None for plain text, in which quotes, commas and semicolons are only text."""
    bare = [_QUOTED.sub("q.", line) if is_table else line for line in sample if line.strip()]
    counts = {"\t": sum("\t" in line.lstrip() for line in bare)}  # first, so that it wins a tie
    if not is_table:
        pasted_table = (mark for mark in ",;" if bare and all(_is_pasted_row(line, mark) for line in bare))
        return "\t" if counts["\t"] else next(pasted_table, None)
    counts |= {mark: sum(bool(pattern.search(line)) for line in bare) for mark, pattern in _SEPARATING.items()}
    counts["|"] = sum("|" in line for line in bare)
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else _NO_SEPARATOR


def _is_pasted_row(line: str, mark: str) -> bool:
    """A whole sentence or a one-word heading, and then one more cell."""
    return re.fullmatch(rf'(.*[.?!]"?|\w+){mark}([^\s.?!][^.?!]*)?', line) is not None


def _split(lines: Iterator[str], separator: str) -> Iterator[Line]:
    """A stray quote is text. A plain CSV reader would let it swallow the rows below."""
    number = 1
    ahead: list[str] = []
    while ahead := [*ahead, *itertools.islice(lines, _MAX_LINES_IN_A_CELL - len(ahead))]:
        reader = csv.reader((f"{line}\n" for line in ahead), delimiter=separator, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = ahead[0].split(separator), 1
        yield number, _at_bars(cells) if separator == "\t" else _rejoin(cells, separator)
        number, ahead = number + used, ahead[used:]


def _at_bars(cells: list[str]) -> list[str]:
    """Where no tab follows the sentence, a bar may do that job."""
    if len(cells) > 1 and not has_blank(cells[-1]):
        return cells
    return [*cells[:-1], *_rejoin("".join(cells[-1:]).split("|"), "|")]


def _rejoin(cells: list[str], separator: str) -> list[str]:
    """Mend a sentence that has the separator in it, and was typed without quotes round it."""
    first = next((index for index, cell in enumerate(cells) if " " in cell.strip() or cell.istitle()), len(cells))
    for last in range(first, len(cells)):
        in_a_number = cells[last - 1][-1:].isdigit() and cells[last][:3].isdigit()
        if last > first and not (cells[last].startswith(" ") or in_a_number):
            break
        if SENTENCE_END.search(cells[last]):
            return [*cells[:first], separator.join(cells[first : last + 1]), *cells[last + 1 :]]
    return cells


def _workbook_lines(file: BinaryIO, name: str, max_unpacked_bytes: int | None) -> Iterator[Line]:
    """The first visible sheet that has a blank, so that a cover sheet is passed over."""
    import openpyxl

    try:
        if max_unpacked_bytes:
            unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            check_size(f"{name}, once unpacked,", unpacked, max_unpacked_bytes, "bytes")
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and dates, and they can quote the file
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        yield from _sheet_lines(next(filter(_has_a_blank, sheets), sheets[0]))
    except InputError:
        raise
    except Exception:  # zip, XML and openpyxl each fail in ways of their own
        raise InputError(f"{name} is damaged, or is not an Excel workbook. Save it as TXT, CSV or XLSX.") from None


def _sheet_lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs write a wrong size
    for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), start=1):
        if values.count(None) < len(values):
            last = max(index for index, value in enumerate(values) if value is not None)
            yield number, [_cell_text(value) for value in values[: last + 1]]


def _has_a_blank(sheet: Any) -> bool:
    return any(has_blank(cell) for _, cells in itertools.islice(_sheet_lines(sheet), _SAMPLE_LINES) for cell in cells)


def has_blank(cell: str) -> bool:
    return find_blanks(cell[:MAX_CHARACTERS], find=blanks.find_sure).blanks > 0


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
