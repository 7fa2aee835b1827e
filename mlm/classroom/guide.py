"""The guided path and the hand-in checklist, read from `examples/`."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

from mlm.classroom.examples import Spelt, check_names, read_entries, reported_at, spelt
from mlm.errors import InputError

Tabs = Mapping[str, Collection[str]]  # each tab's id, and the names of its settings
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), BeforeValidator(spelt)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    link: dict[str, Spelt]


class Stop(_Entry):
    title: Words
    task: Words
    question: Words
    answer: Words
    proof: dict[str, Spelt]


class Step(_Entry):
    """One thing to record. The fields after `stop` say what an entry must hold to count."""

    part: Words
    label: Words
    stop: int = 0  # of the guided path, which then asks for it
    tab: str = ""
    shows: Literal["model", "top-five", "perplexity", "confident-mistake", "tiny-beside-bert"] | None = None
    mentions: Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)] = []
    needs_note: Spelt = ""


def read_stops(tabs: Tabs) -> list[Stop]:
    stops = []
    for where, entry in read_entries("guide", "stop"):
        with reported_at(where):
            stops.append(Stop.model_validate(entry))
        _check_link(f"{where}, link", stops[-1].link, tabs)
        _check_link(f"{where}, proof", stops[-1].proof, tabs)
    return stops


def read_checklist(tabs: Tabs) -> dict[str, list[Step]]:
    """The steps, grouped by the part of the hand-in that they belong to."""
    parts: dict[str, list[Step]] = {}
    for where, entry in read_entries("checklist", "step"):
        with reported_at(where):
            step = Step.model_validate(entry)
            if step.tab and step.tab not in tabs:
                raise InputError(f"tab must be one of {', '.join(tabs)}.")
        _check_link(f"{where}, link", step.link, tabs)
        parts.setdefault(step.part, []).append(step)
    return parts


def _check_link(where: str, link: dict[str, str], tabs: Tabs) -> None:
    with reported_at(where):
        if link.get("tab") not in tabs:
            raise InputError(f'write it as {{ tab = "…" }}, with one of the tabs {", ".join(tabs)}.')
        check_names(link, ["tab", "open", *tabs[link["tab"]]])
