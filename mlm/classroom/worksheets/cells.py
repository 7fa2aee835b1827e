"""A text, CSV, TSV, XLSX or JSON Lines file -> its lines of cells, however they were separated."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, BinaryIO, NamedTuple

from mlm.classroom.worksheets import json_lines
from mlm.classroom.worksheets.notation import SENTENCE_END, has_blank
from mlm.errors import InputError
from mlm.limits import check_size
from mlm.textfiles import ENCODINGS, as_text, detect_encoding

MAX_COLUMNS = 50  # anything further right is not read
SAMPLE_LINES = 200  # the layout is worked out from these
_MAX_LINES_IN_A_CELL = 20
_NO_SEPARATOR = "\x1f"
_SEPARATOR_HINT = re.compile(r'(?i)"?sep=(.)"?\s*')  # Excel's own first line
_JSON_DOCUMENT = re.compile(r'\s*(?:[\[{]\s*$|\[\s*\{\s*")')
_QUOTED = re.compile(r'(?:^|(?<=[,;\t|])) *"(?:[^"]|"")*"')
# Prose has a space after a comma or semicolon, and no sentence end before it. A separator differs in one or both.
_SEPARATING = {mark: re.compile(rf"(?<=[.?!]){mark}|{mark}(?![ \d]|$)|(?<!\d){mark}\d|.{mark}$") for mark in ",;"}


class Line(NamedTuple):
    number: int  # in the file; 0 for the keys of JSON Lines, which are a header on no line
    cells: list[str]
    error: str | None = None


class Source(NamedTuple):
    form: str  # its encoding, or which sheet of a workbook it is
    lines: Iterator[Line]


def read_cells(file: BinaryIO, name: str, encoding: str = "", max_unpacked_bytes: int | None = None) -> Source:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    if start == b"PK\x03\x04":
        return _workbook(file, name, max_unpacked_bytes)
    if start in (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rt"):
        raise InputError(f"{name} is in a format that the lab cannot read. Save it as TXT, CSV or XLSX.")
    encoding = encoding or detect_encoding(file, name)
    is_table = PurePath(name).suffix.lower() in (".csv", ".tsv", ".tab")
    return Source(ENCODINGS.get(encoding, encoding), text_cells(as_text(file, name, encoding), is_table))


def text_cells(text: Iterable[str], is_table: bool = False) -> Iterator[Line]:
    lines = ((number, line.rstrip("\n")) for number, line in enumerate(text, start=1) if line.strip(" \t\n,;"))
    top = list(itertools.islice(lines, SAMPLE_LINES))
    sample = [line for _, line in top]
    records = [record for line in sample if (record := json_lines.record(line)) is not None]
    if records and 2 * sum(line.lstrip().startswith("{") for line in sample) >= len(sample):
        return _json_rows(itertools.chain(top, lines), records)
    if sample and _JSON_DOCUMENT.match(sample[0]):
        raise InputError("This is JSON, but not JSON Lines. Write one whole object a line, with no list round them.")
    if sample and (hint := _SEPARATOR_HINT.fullmatch(sample[0])):
        separator, top = hint[1], top[1:]
    else:
        separator = _find_separator(sample, is_table)
    whole = itertools.chain(top, lines)
    if separator is None:
        # Decided line by line, since the first expected word may come after the sample.
        return (Line(number, _at_bars(line.split("\t"))) for number, line in whole)
    return _split(whole, separator)


def as_editable(lines: Iterable[Line]) -> str:
    """Text that `text_cells` reads back as the same cells, on the same line numbers."""
    written: list[str] = []
    keys = None
    for number, cells, error in lines:
        if number == 0:
            keys = cells
        elif any(cell.strip() for cell in cells):
            row = cells[0] if error else _as_tab_separated(cells) if keys is None else json_lines.line(keys, cells)
            written += [*[""] * (number - len(written) - 1), row]
    return "\n".join(written)


def _as_tab_separated(cells: list[str]) -> str:
    row = io.StringIO()
    csv.writer(row, delimiter="\t").writerow([" ".join(cell.split()) for cell in [*cells, ""][: max(2, len(cells))]])
    return row.getvalue().removesuffix("\r\n")


def _json_rows(lines: Iterable[tuple[int, str]], sample: list[dict[str, str]]) -> Iterator[Line]:
    keys = list(dict.fromkeys(key for record in sample for key in record))
    yield Line(0, keys)
    for number, line in lines:
        if (record := json_lines.record(line)) is None:
            yield Line(number, [line], "This line is not a whole JSON object.")
        else:
            keys += [key for key in record if key not in keys]
            yield Line(number, [record.get(key, "") for key in keys])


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
    return re.fullmatch(rf'(.*[.?!]"?|\w*){mark}([^\s.?!][^.?!]*)?', line) is not None


def _split(lines: Iterator[tuple[int, str]], separator: str) -> Iterator[Line]:
    """A stray quote is text. A plain CSV reader would let it swallow the rows below."""
    ahead: list[tuple[int, str]] = []
    while ahead := [*ahead, *itertools.islice(lines, _MAX_LINES_IN_A_CELL - len(ahead))]:
        reader = csv.reader((f"{line}\n" for _, line in ahead), delimiter=separator, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = ahead[0][1].split(separator), 1
        yield Line(ahead[0][0], _at_bars(cells) if separator == "\t" else _rejoin(cells, separator))
        ahead = ahead[used:]


def _at_bars(cells: list[str]) -> list[str]:
    """Where no tab follows the sentence, a bar may do that job."""
    if len(cells) > 1 and not has_blank(cells[-1]):
        return cells
    parts = _rejoin("".join(cells[-1:]).split("|"), "|")
    if len(parts) > 1 and all(_QUOTED.fullmatch(part) for part in parts):
        parts = [part.strip()[1:-1].replace('""', '"') for part in parts]
    return [*cells[:-1], *parts]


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


def _workbook(file: BinaryIO, name: str, max_unpacked_bytes: int | None) -> Source:
    """The first visible sheet that has a blank, so that a cover sheet is passed over."""
    import openpyxl

    with _damage_reported(name):
        if max_unpacked_bytes:
            unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            check_size(f"{name}, once unpacked,", unpacked, max_unpacked_bytes, "bytes")
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and dates, and they can quote the file
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        chosen = next((sheet for sheet in sheets if _has_a_blank(_sheet_lines(sheet, name))), sheets[0])
    others = ", ".join(f"“{sheet.title}”" for sheet in sheets if sheet is not chosen)
    form = f"the Excel sheet “{chosen.title}”"
    return Source(f"{form} (not {others})" if others else form, _sheet_lines(chosen, name))


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # zip, XML and openpyxl each fail in ways of their own
        raise InputError(f"{name} is damaged, or is not an Excel workbook. Save it as TXT, CSV or XLSX.") from None


def _sheet_lines(sheet: Any, name: str) -> Iterator[Line]:
    with _damage_reported(name):
        sheet.reset_dimensions()  # some programs write a wrong size
        for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), start=1):
            if values.count(None) < len(values):
                last = max(index for index, value in enumerate(values) if value is not None)
                yield Line(number, [_cell_text(value) for value in values[: last + 1]])


def _has_a_blank(lines: Iterator[Line]) -> bool:
    return any(has_blank(cell) for line in itertools.islice(lines, SAMPLE_LINES) for cell in line.cells)


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
