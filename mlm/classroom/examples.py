"""Read the files in `examples/`, reporting a mistake by file and entry."""

import os
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from mlm.errors import InputError
from mlm.limits import one_of
from mlm.textfiles import read_text

FORMAT_VERSION = 1
_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Example:
    label: str
    note: str
    settings: dict[str, str]


def folders() -> list[Path]:
    """Where examples are looked for, in order: the owner's own folder, then the lab's."""
    in_wheel = _PACKAGE / "_examples"
    shipped = in_wheel if in_wheel.is_dir() else _PACKAGE.parent / "examples"
    if not (own := os.environ.get("MLM_EXAMPLES")):
        return [shipped]
    if not Path(own).is_dir():
        raise InputError(f"MLM_EXAMPLES names {own}, which is not a folder.")
    return [Path(own), shipped]


def read_entries(name: str, table: str) -> Iterator[tuple[str, dict[str, object]]]:
    """Each `[[table]]` of a file, with the words that locate it in a message."""
    paths = [folder / f"{name}.toml" for folder in folders()]
    path = next((path for path in paths if path.is_file()), paths[0])
    try:
        content = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}. Text needs straight quotes round it.") from None
    if (version := content.pop("version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(f"{path}: this lab reads version {FORMAT_VERSION}, and the file is version {version!r}.")
    entries = content.pop(table, None)
    if content:
        raise InputError(f"{path}: unknown name {next(iter(content))!r}. Start each entry with [[{table}]].")
    if not entries or not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(f"{path}: there must be at least one entry that starts with [[{table}]].")
    for number, entry in enumerate(entries, start=1):
        yield f"{path}, {table} {number}", entry


def worksheet_file(name: str) -> Path:
    """The name is compared with the folder's listing, and never joined to a path."""
    files = [path for folder in folders() for path in sorted(folder.glob("worksheets/[!.]*")) if path.is_file()]
    known = {path.stem: path for path in reversed(files)}
    return known[one_of("file", name, sorted(known))]


def as_settings(where: str, entry: object, known: Collection[str]) -> dict[str, str]:
    """An entry's values as a link would spell them."""
    if not isinstance(entry, dict):
        raise InputError(f'{where}: settings are written as {{ name = "value" }}.')
    for key, value in entry.items():
        if key not in known:
            raise InputError(f"{where}: unknown name {key!r}. The names are {', '.join(known)}.")
        if not isinstance(value, str | int | float):
            raise InputError(f"{where}: {key} must be text, a number, true or false.")
    return {key: ("1" if value else "") if isinstance(value, bool) else str(value) for key, value in entry.items()}
