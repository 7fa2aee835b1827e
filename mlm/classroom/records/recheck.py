"""Whether an entry's numbers are what the models give for its settings."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

import mlm
from mlm.classroom.records import version_1
from mlm.classroom.records.record_file import Entry
from mlm.results import Result
from mlm.wording import visible

Replay = Callable[[str, str, dict[str, str]], Result]  # from a tab, a view and its settings

_TOLERANCE = 2e-3  # another processor rounds differently
_WORDS = ("token", "label", "tracked")


def recompute(entry: Entry, replay: Replay) -> dict[str, Result]:
    """By view. It is empty if nothing of the entry can be had again, as with a room."""
    if entry.is_version_1:
        return {"answer": replay(entry.tab, "answer", entry.settings)} if entry.tab in version_1.LEADING_TABLES else {}
    if entry.tab == "train":  # the tiny model would take minutes, and ends elsewhere on another processor
        return {"large": mlm.fill_mask(entry.settings.get("text", ""))} if "duel" in entry.results else {}
    return {} if entry.tab == "room" else {view: replay(entry.tab, view, entry.settings) for view in entry.results}


def differences(entry: Entry, fresh: dict[str, Result]) -> Iterator[str]:
    """Each says what the record has, and what the model gives."""
    if entry.is_version_1:
        yield from version_1.differences(entry, fresh["answer"], _TOLERANCE) if fresh else ()
        return
    stored = entry.results["duel"] if "large" in fresh else entry.results
    yield from _compare(stored, {view: asdict(result) for view, result in fresh.items()}, "")
    tables = [table for result in fresh.values() for table in result.tables()]
    for table in entry.tables:
        same = [each.rows for each in tables if (each.caption, list(each.headings)) == (table.caption, table.headings)]
        named = [[dict(zip(table.headings, row, strict=False)) for row in rows] for rows in (table.rows, *same)]
        yield from min((list(_compare(named[0], rows, "")) for rows in named[1:]), key=len, default=[])


def _compare(stored: Any, fresh: Any, name: str) -> Iterator[str]:
    """Sentences are left alone, since a later release may word them better."""
    if isinstance(stored, dict) and isinstance(fresh, dict):
        of = f" of “{visible(fresh['token'])}”" if isinstance(fresh.get("token"), str) else ""
        for key in filter(stored.__contains__, fresh):
            yield from _compare(stored[key], fresh[key], key if key in _WORDS else key.replace("_", " ") + of)
    elif isinstance(stored, list) and isinstance(fresh, list | tuple):
        for pair in zip(stored, fresh, strict=False):
            yield from _compare(*pair, name)
    elif name in _WORDS and isinstance(fresh, str) and stored != fresh:
        yield f"it has “{visible(str(stored)[:40])}” where the model gives “{visible(fresh)}”"
    elif isinstance(fresh, int | float) and not _is_close(stored, fresh, name):
        told = f"{stored:.4g}" if isinstance(stored, float) else str(stored)[:20]
        yield f"the {name} is {told}, and the model gives {fresh:.4g}"


def _is_close(stored: object, fresh: float, name: str) -> bool:
    if not isinstance(stored, int | float) or abs(stored) > 1e300:
        return False
    return math.isclose(stored, fresh, rel_tol=0.02 if name.startswith("rank") else _TOLERANCE, abs_tol=_TOLERANCE)
