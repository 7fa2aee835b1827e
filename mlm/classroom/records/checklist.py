"""What a hand-in must hold, read from `examples/`, and whether a record holds it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from mlm.classroom.examples import Spelt, read_entries, reported_at
from mlm.classroom.records.record_file import Entry
from mlm.classroom.tab_links import Linked, Tabs, Words, check_link
from mlm.errors import InputError

_OneOrMore = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]


class Step(Linked):
    """One thing to record. The fields after `stop` say what an entry must hold to count."""

    part: Words
    label: Words
    shown_as: str = ""  # what students read in place of `part`, which names a column of the marks
    stop: int = 0  # of a `guide.toml`, whose section then asks for it
    tab: str = ""
    shows: Literal["model", "top-five", "perplexity", "confident-mistake", "tiny-beside-bert"] | None = None
    mentions: _OneOrMore = Field(default_factory=list)
    needs_note: Spelt = ""


def read_checklist(tabs: Tabs) -> dict[str, list[Step]]:
    """The steps, grouped by the part of the hand-in that they belong to."""
    parts: dict[str, list[Step]] = {}
    for where, entry in read_entries("checklist", "step"):
        with reported_at(where):
            step = Step.model_validate(entry)
            if step.tab and step.tab not in tabs:
                raise InputError(f"tab must be one of {', '.join(tabs)}.")
        check_link(f"{where}, link", step.link, tabs)
        parts.setdefault(step.part, []).append(step)
    return parts


def meets(entry: Entry, step: Step) -> bool:
    """As `web/static/record/checklist.js` does for the student."""
    if step.tab not in ("", entry.tab) or (step.needs_note and not entry.note.strip()):
        return False

    def has_all(text: str) -> bool:
        return all(words.lower() in text.lower() for words in step.mentions)

    answered = entry.top_fives
    if step.shows == "top-five" and entry.marks is None:
        return any(map(has_all, answered))
    shown = [None, "top-five", *entry.kinds, *("model" for each in entry.models if each.revision)]
    return step.shows in shown and any(map(has_all, ["\n".join(entry.settings.values()), *answered]))
