"""What the commands write to a file."""

import argparse
import csv
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TextIO

from mlm.errors import InputError

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def add_output_flags(parser: argparse.ArgumentParser) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="write JSON in place of text")
    formats.add_argument("--csv", action="store_true", help="write CSV in place of text")
    parser.add_argument("--out", type=Path, help="write to this file: JSON if it ends in .json, and otherwise CSV")


def output_format(options: argparse.Namespace) -> Literal["json", "csv", "text"]:
    if options.json or (options.out and options.out.suffix.lower() == ".json" and not options.csv):
        return "json"
    return "csv" if options.csv or options.out else "text"


@contextmanager
def destination(out: Path | None, is_csv: bool) -> Iterator[TextIO]:
    """A file appears only once it is whole."""
    if out is None:
        yield sys.stdout
        return
    encoding = "utf-8-sig" if is_csv else "utf-8"  # Excel needs the mark
    if out.exists() and not out.is_file():
        raise InputError(f"{out} is not an ordinary file. Name a file, or leave --out off to print.")
    try:
        with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as staging:
            with Path(staging, out.name).open("w", encoding=encoding, newline="") as stream:
                yield stream
            Path(staging, out.name).replace(out)
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}.") from None


def write_csv_row(cells: Iterable[object], stream: TextIO) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = (f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell for cell in cells)
    csv.writer(stream, lineterminator="\n").writerow(safe)
