"""A lab record's JSON file, of version 1 or 2. The page writes it, in `web/static/record/entry.js`."""

import io
import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError

from mlm import limits
from mlm.errors import InputError
from mlm.textfiles import as_text

_FORMAT, _VERSIONS = "masked-lm-lab-record", (1, 2)


class Said(BaseModel):
    kind: str = ""
    text: str


class ModelUsed(BaseModel):
    model: str
    revision: str


class Numbers(BaseModel):
    caption: str
    headings: list[str]
    rows: list[list[str | float | None]]


class Entry(BaseModel):
    id: str
    time: str
    tab: str
    settings: dict[str, str]
    link: str
    models: list[ModelUsed]
    results: dict[str, Any] = {}  # by view
    findings: list[Annotated[Said, BeforeValidator(lambda given: {"text": given} if isinstance(given, str) else given)]]
    tables: list[Numbers]
    marks: list[str] | None = None  # what version 1 had in place of a finding's kind
    note: str

    @property
    def is_version_1(self) -> bool:
        return self.marks is not None and not self.results

    @property
    def kinds(self) -> list[str]:
        return [*(self.marks or []), *(each.kind for each in self.findings)]


class WrittenAnswer(BaseModel):
    question: str
    text: str


class Record(BaseModel):
    name: str = ""
    answers: list[WrittenAnswer] = []  # oldest first
    entries: list[Entry]


def read_record(content: bytes) -> Record:
    limits.check_size("The file", len(content), limits.MAX_RECORD_BYTES, "bytes")
    try:
        found = json.load(as_text(io.BytesIO(content), "The file"))
        # A browser can write half of an emoji, which no encoding could then print.
        sound = json.dumps(found, ensure_ascii=False).encode(errors="replace")
    except (ValueError, RecursionError):
        raise InputError("It is damaged, or is not the JSON download of a lab record.") from None
    if not isinstance(found, dict) or found.get("format") != _FORMAT:
        raise InputError("It is not a lab record.")
    if (version := found.get("version")) not in _VERSIONS:
        raise InputError(f"It has version {limits.quoted(version)}, and this lab reads up to version {_VERSIONS[-1]}.")
    try:
        record = Record.model_validate_json(sound)
    except ValidationError as error:
        raise InputError(_fault(error.errors()[0]["loc"])) from None
    limits.check_size("The record", len(record.entries), limits.MAX_RECORD_ENTRIES, "entries")
    return record


def _fault(place: tuple[int | str, ...]) -> str:
    match place:
        case ("entries", int(index), name, *_):
            return f"Entry {index + 1} has a missing or damaged “{name}”."
        case (name, *_):
            return f"It has a missing or damaged “{name}”."
    return "It is damaged."
