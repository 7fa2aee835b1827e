"""The guided path and the hand-in checklist, read from `examples/`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from mlm.classroom.examples import as_settings, read_entries
from mlm.errors import InputError

Tabs = Mapping[str, Collection[str]]  # each tab's id, and the names of its settings
MARKS = ("model", "perplexity", "confident-mistake", "tiny-beside-bert")  # what a result can say that it shows


@dataclass(frozen=True)
class Stop:
    title: str
    task: str
    question: str
    answer: str
    link: dict[str, str]
    proof: dict[str, str]


@dataclass(frozen=True)
class Step:
    """One thing to record. `needs` says what an entry must hold to count."""

    label: str
    link: dict[str, str]
    needs: dict[str, object]


def read_stops(tabs: Tabs) -> list[Stop]:
    stops = []
    for where, entry in read_entries("guide", "stop"):
        link, proof = (_link(f"{where}, {name}", entry.pop(name, None), tabs) for name in ("link", "proof"))
        title, task, question, answer = _texts(where, entry, ["title", "task", "question", "answer"])
        stops.append(Stop(title, task, question, answer, link, proof))
    return stops


def read_checklist(tabs: Tabs) -> dict[str, list[Step]]:
    """The steps, grouped by the part of the hand-in that they belong to."""
    parts: dict[str, list[Step]] = {}
    for where, entry in read_entries("checklist", "step"):
        link, mentions = _link(f"{where}, link", entry.pop("link", None), tabs), entry.pop("mentions", [])
        mentions = [mentions] if isinstance(mentions, str) else mentions
        if not isinstance(mentions, list) or not all(isinstance(words, str) for words in mentions):
            raise InputError(f'{where}: mentions must be a list of text, as in ["the river"].')
        needs = as_settings(where, entry, ["part", "label", "tab", "shows", "needs_note"])
        part, label = _texts(where, {name: needs.pop(name, "") for name in ("part", "label")}, ["part", "label"])
        for name, choices in ("tab", tabs), ("shows", MARKS):
            if name in needs and needs[name] not in choices:
                raise InputError(f"{where}: {name} must be one of {', '.join(choices)}.")
        parts.setdefault(part, []).append(Step(label, link, {**needs, "mentions": mentions}))
    return parts


def _texts(where: str, entry: Mapping[str, object], names: list[str]) -> list[str]:
    texts = as_settings(where, entry, names)
    if missing := [name for name in names if not texts.get(name, "").strip()]:
        raise InputError(f"{where}: {missing[0]} is missing.")
    return [texts[name] for name in names]


def _link(where: str, link: object, tabs: Tabs) -> dict[str, str]:
    if not isinstance(link, dict) or not isinstance(link.get("tab"), str) or link["tab"] not in tabs:
        raise InputError(f'{where}: write it as {{ tab = "…" }}, with one of the tabs {", ".join(tabs)}.')
    return as_settings(where, link, ["tab", "open", *tabs[link["tab"]]])
