"""The marker's ticks. An entry counts for what running it again bears out, and not for what it says of itself."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from mlm import results
from mlm.classroom.records import tiny_model
from mlm.classroom.records.checklist import Step, meets
from mlm.classroom.records.recheck import Recheck
from mlm.classroom.records.record_file import Entry, ModelUsed, Said
from mlm.wording import listed


@dataclass(frozen=True)
class Tick:
    part: str
    done: bool
    evidence: list[int]  # entries, counted from 1
    on_trust: bool  # it is done, and rests on numbers that could not be recomputed
    refused: list[int]  # entries that claim a missing step, and failed the check

    @property
    def refusal(self) -> str:
        if not self.refused:
            return ""
        which = (
            f"Entry {self.refused[0]} claims"
            if len(self.refused) == 1
            else f"Entries {listed(list(map(str, self.refused)))} claim"
        )
        return f"{which} it, but did not pass the check."


class Evidence:
    def __init__(self, number: int, entry: Entry, check: Recheck) -> None:
        self.number, self.claimed, self._check = number, entry, check
        self._borne_out = _borne_out(entry, check)

    def counts_for(self, step: Step) -> bool:
        return self._check.is_sound and meets(self._borne_out, step) and meets(self.claimed, step)

    def is_checked_for(self, step: Step) -> bool:
        return self._check.is_compared and step.shows not in tiny_model.KINDS


def tick(part: str, steps: list[Step], entries: Sequence[Evidence]) -> Tick:
    used, refused, is_done, is_checked = set(), set(), True, True
    for step in steps:
        if counting := [each for each in entries if each.counts_for(step)]:
            best = next((each for each in counting if each.is_checked_for(step)), counting[0])
            used.add(best.number)
            is_checked = is_checked and best.is_checked_for(step)
        else:
            is_done = False
            refused |= {each.number for each in entries if meets(each.claimed, step)}
    return Tick(part, is_done, sorted(used), is_done and not is_checked, sorted(refused))


def _borne_out(entry: Entry, check: Recheck) -> Entry:
    """The entry with fresh results, findings and models in place of its own, as far as they could be had."""
    fresh = check.fresh.values()
    fields = {name: getattr(entry, name) for name in Entry.model_fields}
    if entry.tab == "train":
        kinds = tiny_model.kinds_with_numbers(entry)
    elif fresh:
        kinds = [finding.kind for result in fresh for finding in result.findings()]
    else:
        kinds = entry.kinds if check.doubt else []  # a room, say, can hold no mistake of the student's own
    fields |= {"findings": [Said(kind=kind, text="") for kind in kinds], "marks": [] if entry.is_version_1 else None}
    if fresh:
        origins = [each for result in fresh for each in results.origins(result)]
        fields["models"] = [ModelUsed(model=each.model, revision=each.revision or "") for each in origins]
        fields["results"] = {view: asdict(result) for view, result in check.fresh.items()}
    return Entry.model_construct(**fields)
