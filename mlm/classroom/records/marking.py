"""Marking: one student's record as a row, and what the rows of a class have in common."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from mlm.classroom.lessons.guide import read_stops
from mlm.classroom.records import recheck, version_1
from mlm.classroom.records.checklist import Step, Tick, read_checklist, tick
from mlm.classroom.records.record_file import Entry, Record, read_record
from mlm.classroom.tab_links import Tabs
from mlm.errors import InputError, ModelError
from mlm.experiments.shared.prediction import Prediction
from mlm.results import Result, within
from mlm.wording import grouped, keep_start, named, percent

_OWN_WORDS = 60  # characters. Two students may well write the same shorter answer.
_ABSURD = 1e15  # as a perplexity, which a file may have been edited to hold
_MISTAKE = "confident-mistake"


@dataclass(frozen=True)
class HandIn(Result):
    file: str
    error: str | None = None  # why the file could not be read, and then the rest is empty
    name: str = ""
    entries: int = 0
    recomputed: int = 0
    ticks: list[Tick] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    perplexities: list[str] = field(default_factory=list)  # as claimed
    answers: dict[str, list[str]] = field(default_factory=dict)  # by question, first what came before the model answer
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    prints: dict[str, str] = field(default_factory=dict)  # hashes of what only this student should have, and its name

    @property
    def who(self) -> str:
        return f"{self.name} ({self.file})" if self.name else self.file

    def cells(self, parts: Sequence[str], questions: Sequence[str]) -> dict[str, str | int]:
        """For a spreadsheet. Every row has the same columns, with answers to any other questions in one of them."""
        ticks = {each.part: "yes" if each.done else "no" for each in self.ticks}
        written = {question: "\nAdded later: ".join(texts) for question, texts in self.answers.items()}
        others = [f"{question} {text}" for question, text in written.items() if question not in questions]
        return {
            **{"name": self.name, "file": self.file, "error": self.error or ""},
            **{"ticks": sum(each.done for each in self.ticks), "entries": self.entries, "recomputed": self.recomputed},
            **{"differs": "\n".join(self.doubts), "shared": "", "mistake": "\n".join(self.mistakes)},
            "perplexity": ", ".join(self.perplexities),
            **{part: ticks.get(part, "") for part in parts},
            **{question: written.get(question, "") for question in questions},
            **{"other answers": "\n".join(others), "notes": "\n".join(self.notes)},
        }


@dataclass(frozen=True)
class MarkedRow(Result):
    hand_in: HandIn
    cells: dict[str, str | int]


def mark(file: str, content: bytes | InputError, tabs: Tabs, replay: recheck.Replay) -> MarkedRow:
    """`content` is an error if the file could not be read."""
    checklist, questions = read_checklist(tabs), [stop.question for stop in read_stops(tabs)]
    marked = _hand_in(file, content, checklist, replay) if isinstance(content, bytes) else HandIn(file, str(content))
    return MarkedRow(marked, marked.cells(list(checklist), questions))


def _hand_in(file: str, content: bytes, checklist: Mapping[str, list[Step]], replay: recheck.Replay) -> HandIn:
    try:
        record = read_record(content)
    except InputError as error:
        return HandIn(file, str(error))
    doubts, mistakes, recomputed = [], [], 0
    for number, entry in enumerate(record.entries, start=1):
        try:
            fresh = recheck.recompute(entry, replay)
        except (InputError, ModelError) as error:
            fresh = {}
            doubts.append(f"Entry {number} could not be recomputed. {error}")
        recomputed += bool(fresh)
        if difference := next(recheck.differences(entry, fresh), None):
            doubts.append(f"In entry {number}, {difference}.")
        if _MISTAKE in entry.kinds:
            mistakes.append(f"Entry {number}: {_mistake(entry, fresh)}")
            if fresh and not any(each.kind == _MISTAKE for result in fresh.values() for each in result.findings()):
                doubts.append(f"Recomputed, entry {number} is no confident mistake of the student’s own.")
    answers: dict[str, list[str]] = {}
    for answer in record.answers:
        answers.setdefault(answer.question, []).append(answer.text)
    return HandIn(
        file,
        name=keep_start(record.name.strip()),
        entries=len(record.entries),
        recomputed=recomputed,
        ticks=[tick(part, steps, record.entries) for part, steps in checklist.items()],
        mistakes=mistakes,
        perplexities=list(dict.fromkeys(_perplexities(record))),
        answers=answers,
        notes=[f"Entry {at}: {entry.note}" for at, entry in enumerate(record.entries, start=1) if entry.note.strip()],
        doubts=doubts,
        prints={hashlib.sha256(own.encode()).hexdigest()[:16]: name for own, name in _own_work(record)},
    )


def shared(hand_ins: Sequence[HandIn]) -> list[list[str]]:
    """For each, what it has in common with others. The Marking tab's script does the same as files arrive."""

    def sentences(one: HandIn) -> Iterator[str]:
        for other in hand_ins:
            if other is not one and (common := [name for key, name in one.prints.items() if key in other.prints]):
                yield f"Shared with {other.who}: {', '.join(dict.fromkeys(common))}."

    return [list(sentences(one)) for one in hand_ins]


def _own_work(record: Record) -> Iterator[tuple[str, str]]:
    """Anyone may run the same sentence, but not in the same millisecond."""
    if record.name.strip():
        yield f"name {' '.join(record.name.casefold().split())}", "the name"
    texts = [(answer.text, "a written answer") for answer in record.answers]
    for number, entry in enumerate(record.entries, start=1):
        yield f"id {entry.id}", f"entry {number}"
        yield json.dumps([entry.time, entry.link]), f"entry {number}"
        texts.append((entry.note, f"the note on entry {number}"))
    yield from ((" ".join(text.casefold().split()), name) for text, name in texts if len(text.strip()) >= _OWN_WORDS)


def _mistake(entry: Entry, fresh: dict[str, Result]) -> str:
    right = entry.settings.get("guess") or entry.settings.get("hidden", "")
    told = f"“{keep_start(entry.settings.get('text', ''))}” The student says “{keep_start(right)}”"
    if prediction := next(within(list(fresh.values()), Prediction), None):
        return f"{told}, and the model {named(prediction.best.token)} ({percent(prediction.best.probability)})."
    return f"{told}."


def _perplexities(record: Record) -> Iterator[str]:
    for entry in (entry for entry in record.entries if "perplexity" in entry.kinds):
        if entry.is_version_1:
            yield from version_1.perplexities(entry)
        match entry.results:
            case {"answer": {"runs": list(runs)}}:
                for run in runs:
                    match run:
                        case {"latest": {"perplexity": int() | float() as perplexity}} if 0 < perplexity < _ABSURD:
                            yield grouped(perplexity)
