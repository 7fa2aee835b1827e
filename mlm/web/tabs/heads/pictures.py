"""The parts of `mlm.heads` that the page draws. All of it can be half a million numbers."""

from collections.abc import Iterator
from dataclasses import InitVar, dataclass, fields
from typing import NamedTuple

import numpy as np

from mlm.experiments.heads import Habits, Heads, Ranked, rank
from mlm.inference.table import label
from mlm.results import Finding, ModelResult, Stress, Table
from mlm.wording import is_punctuation, named, percent, visible

SKETCHED, STRONG, DRAWN = 0.2, 0.5, 0.02  # the least weight of a line in a small picture, a dark one, a large picture
_LISTED = 5


@dataclass(frozen=True)
class Overview(Habits):
    whole: InitVar[Heads]  # no field, so neither the reply's data nor a record holds it

    def __post_init__(self, whole: Heads) -> None:
        vars(self)["_weights"] = whole.array

    @classmethod
    def of(cls, whole: Heads) -> "Overview":
        return cls(**{field.name: getattr(whole, field.name) for field in fields(Habits)}, whole=whole)

    def sketches(self, aside: bool) -> list[list[dict[str, str]]]:
        """For each layer and head, an SVG path for each class of line."""
        weights, size = vars(self)["_weights"], len(self.tokens)
        paths: list[list[dict[str, str]]] = [[{} for _ in layer] for layer in weights]
        found = weights >= SKETCHED
        for (layer, head, source, target), weight in zip(np.argwhere(found).tolist(), weights[found], strict=True):
            if not (aside and target in self.rests):
                classes = {"rest": target in self.rests, "strong": weight >= STRONG}
                kind = " ".join(name for name, applies in classes.items() if applies)
                paths[layer][head][kind] = f"{paths[layer][head].get(kind, '')}M0 {source}L{size} {target}"
        return paths


class Link(NamedTuple):
    source: int
    target: int
    weight: float


@dataclass(frozen=True)
class OneHead(ModelResult):
    text: str
    tokens: list[str]
    is_causal: bool
    rests: list[int]
    layers: int
    heads: int
    chosen: Ranked  # with the mean weight that it gives to the resting places
    links: list[Link]
    source: int | None
    target: int | None
    linking: list[Ranked]  # the heads that link those two most

    @classmethod
    def of(cls, whole: Heads, layer: int, head: int, source: int, target: int, aside: bool) -> "OneHead":
        """The settings may still be where a larger model or a longer text left them."""
        layers, heads, size, _ = whole.array.shape
        layer, head = min(layer, layers), min(head, heads)
        looking, looked_at = (at if 0 <= at < size else None for at in (source, target))
        weights, others = whole.array[layer - 1, head - 1], [at for at in range(size) if at not in whole.rests]
        links = [Link(a, b, float(weights[a, b])) for a, b in np.argwhere(weights >= DRAWN).tolist()]
        return cls(
            *(whole.model, whole.revision, whole.device, whole.notes),
            *(whole.text, whole.tokens, whole.is_causal, whole.rests),
            *(layers, heads, Ranked(layer, head, float(weights[others][:, whole.rests].sum() / max(1, len(others))))),
            [each for each in links if looking in (None, each.source) and not (aside and each.target in whole.rests)],
            *(looking, looked_at),
            [] if looking is None or looked_at is None else rank(whole.array[:, :, looking, looked_at])[:_LISTED],
        )

    @property
    def shows_linking(self) -> bool:
        """To a resting place, the strongest heads are only the idlest."""
        return bool(self.linking and self.linking[0].weight) and self.target not in self.rests

    def findings(self) -> Iterator[Finding]:
        name = f"head {self.chosen.name}"
        between = [each for each in self.links if each.target not in self.rests and each.source != each.target]
        if between := [each for each in between if self.source is not None or each.source not in self.rests]:
            best = max(between, key=lambda each: each.weight)
            ends = Stress(named(self.tokens[best.source])), " to ", Stress(named(self.tokens[best.target]))
            which = "between two of the text’s tokens" if self.source is None else "to another of the text’s tokens"
            apart = ", apart from the first," if self.is_causal else ""
            lead = f"In {name}, the strongest line {which}{apart} runs from "
            yield Finding("strongest", lead, *ends, f" ({percent(best.weight)}).")
            if is_punctuation(self.tokens[best.target]):
                yield Finding("resting-on-a-mark", "Heads often idle on punctuation, so that need not be a clue.")
        else:
            yield Finding("no-link", f"In {name}, nothing here stands out between two of the text’s tokens.")
        if self.chosen.weight > 0.5:
            place = "the first token" if self.is_causal else "the special tokens"
            share = f"Most of this head’s attention ({percent(self.chosen.weight)}) goes to {place}"
            yield Finding("at-rest", f"{share}, where heads idle when they find nothing useful.")
        if self.source is not None and self.target is not None:
            pair = f"from {named(self.tokens[self.source])} to {named(self.tokens[self.target])}"
            if self.is_causal and self.target > self.source:
                never = f"No head looks {pair}, since {label(self.model)} cannot look ahead."
                yield Finding("never", never, place="verdict")
            elif self.target in self.rests:
                place = "the first token, whatever it is," if self.is_causal else named(self.tokens[self.target])
                idle = f"Heads idle on {place} when they find nothing useful. So even a strong line {pair} need not"
                yield Finding("to-rest", f"{idle} mean that the two are linked.", place="verdict")
            else:
                most = f"Head {self.linking[0].name} looks most {pair} ({percent(self.linking[0].weight)})."
                yield Finding("linked", most, place="verdict")

    def tables(self) -> Iterator[Table]:
        strongest = sorted(self.links, key=lambda each: -each.weight)[:10]
        rows = [(visible(self.tokens[a]), visible(self.tokens[b]), weight) for a, b, weight in strongest]
        yield Table(f"{label(self.model)}, head {self.chosen.name}: strongest lines", ["from", "to", "weight"], rows)
        if self.shows_linking:
            listed = [(each.name, each.weight) for each in self.linking if each.weight]
            yield Table("The heads that link the two tokens most", ["head", "weight"], listed)
