"""A lab record's JSON file, of version 1 or 2.

The page writes and imports it in `web/static/record/entry.js`. A test holds the two readers together.
"""

import io
import json
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from mlm import limits
from mlm.errors import InputError
from mlm.textfiles import as_text

_FORMAT, _VERSIONS = "masked-lm-lab-record", (1, 2)

Id = Annotated[str, StringConstraints(min_length=1)]
Time = Annotated[str, AfterValidator(lambda time: datetime.fromisoformat(time) and time)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


class Said(_Part):
    kind: str
    text: str


class ModelUsed(_Part):
    model: str
    revision: str


class Numbers(_Part):
    caption: str
    headings: list[str]
    rows: list[list[str | float | None]]


class Entry(_Part):
    id: Id
    time: Time
    tab: str
    title: str
    settings: dict[str, str]
    link: Annotated[str, StringConstraints(pattern=r"^\?")]
    models: list[ModelUsed]
    results: dict[str, Any]  # by view
    findings: list[Said]
    tables: list[Numbers]
    marks: list[str] | None = None  # what version 1 had in place of a finding's kind
    note: str

    @property
    def is_version_1(self) -> bool:
        return self.marks is not None and not self.results

    @property
    def kinds(self) -> list[str]:
        return [*(self.marks or []), *(each.kind for each in self.findings)]


class WrittenAnswer(_Part):
    id: Id
    time: Time
    question: str
    text: str


class Record(_Part):
    name: str = ""
    answers: list[WrittenAnswer] = Field(default_factory=list)  # oldest first
    entries: list[Entry]


def read_record(content: bytes) -> Record:
    limits.check_size("The file", len(content), limits.MAX_RECORD_BYTES, "bytes")
    try:
        found = json.load(as_text(io.BytesIO(content), "The file"))
        # A browser can write half of an emoji, which no encoding could then print.
        sound = json.dumps(_up_to_date(found), ensure_ascii=False).encode(errors="replace")
    except (ValueError, RecursionError):
        raise InputError("It is damaged, or is not the JSON download of a lab record.") from None
    if not isinstance(found, dict) or found.get("format") != _FORMAT:
        raise InputError("It is not a lab record.")
    if (version := found.get("version")) not in _VERSIONS or isinstance(version, bool):
        raise InputError(f"It has version {limits.quoted(version)}, and this lab reads up to version {_VERSIONS[-1]}.")
    try:
        record = Record.model_validate_json(sound)
    except ValidationError as error:
        raise InputError(_fault(error.errors()[0]["loc"])) from None
    limits.check_size("The record", len(record.entries), limits.MAX_RECORD_ENTRIES, "entries")
    return record


def _up_to_date(found: Any) -> Any:
    """In version 1 an entry had no results, and its findings were plain text."""
    match found:
        case {"version": 1, "entries": list(entries)}:
            for entry in entries:
                if isinstance(entry, dict) and isinstance(entry.get("findings"), list):
                    entry |= {"results": {}, "findings": [{"kind": "", "text": text} for text in entry["findings"]]}
    return found


def _fault(place: tuple[int | str, ...]) -> str:
    match place:
        case ("entries", int(index), name, *_):
            return f"Entry {index + 1} has a missing or damaged “{name}”."
        case (name, *_):
            return f"It has a missing or damaged “{name}”."
    return "It is damaged."
