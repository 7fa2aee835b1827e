"""Read the files in `examples/`, reporting a mistake by file and entry."""

import os
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, TypeAdapter, ValidationError

from mlm.errors import InputError
from mlm.limits import one_of
from mlm.textfiles import read_text

FORMAT_VERSION = 1
_PACKAGE = Path(__file__).parents[1]


def spelt(value: object) -> str:
    """A value as a link spells it."""
    if not isinstance(value, str | int | float):
        raise ValueError("must be text, a number, true or false")
    return ("1" if value else "") if isinstance(value, bool) else str(value)


Spelt = Annotated[str, BeforeValidator(spelt)]
_ENTRY = TypeAdapter(dict[str, Spelt])


@dataclass(frozen=True)
class Example:
    label: str
    note: str
    settings: dict[str, str]


def read_examples(name: str, known: Sequence[str], check: Callable[[Mapping[str, str]], object]) -> list[Example]:
    examples = []
    for where, entry in read_entries(name, "example"):
        with reported_at(where):
            settings = _ENTRY.validate_python(entry)
            check_names(settings, ["label", "note", *known])
            label, note = settings.pop("label", ""), settings.pop("note", "")
            if not label or not settings:
                raise InputError(f"an example needs a label, and at least one of {', '.join(known)}.")
            check(settings)
        examples.append(Example(label, note, settings))
    return examples


def check_names(entry: Mapping[str, object], known: Sequence[str]) -> None:
    if unknown := [name for name in entry if name not in known]:
        raise InputError(f"unknown name {unknown[0]!r}. The names are {', '.join(known)}.")


@contextmanager
def reported_at(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        name, kind = first["loc"][0], first["type"]
        known = {"missing": "is missing", "string_too_short": "is missing", "extra_forbidden": "is an unknown name"}
        fault = known.get(kind) or first["msg"].removeprefix("Value error, ").replace("Input should", "must")
        raise InputError(f"{where}: {name} {fault}.") from None
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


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
