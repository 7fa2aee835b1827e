"""Bytes -> text, however an editor or a spreadsheet saved them."""

import codecs
import io
from pathlib import Path
from typing import BinaryIO, TextIO

from mlm.errors import InputError

_BLOCK = 1 << 16


class _BorrowedText(io.TextIOWrapper):
    def close(self) -> None:
        """The file stays open for its owner, who may read it again."""


def open_binary(path: Path) -> BinaryIO:
    try:
        file = path.open("rb")
        if file.seekable():
            return file
        with file:  # a pipe, and a file is read more than once
            return io.BytesIO(file.read())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def as_text(file: BinaryIO, name: str) -> TextIO:
    """Decode UTF-8, UTF-16 or Windows-1252, with any line ending, without holding the file in memory."""
    encoding = _encoding(file, name)
    file.seek(0)
    return _BorrowedText(file, encoding=encoding, errors="replace")


def read_text(path: Path) -> str:
    with open_binary(path) as file:
        return as_text(file, str(path)).read()


def _encoding(file: BinaryIO, name: str) -> str:
    start = file.read(_BLOCK)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in start:
        # UTF-16 without its mark: in Latin text, every other byte is zero.
        even, odd = start[::2].count(0), start[1::2].count(0)
        if max(even, odd) > len(start) / 4 > min(even, odd) * 4:
            return "utf-16-be" if even > odd else "utf-16-le"
        raise InputError(f"{name} is not a text file.")
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        while start:
            decoder.decode(start)
            start = file.read(_BLOCK)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
