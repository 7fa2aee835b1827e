"""What an entry claims of the tiny model. Marking does not train it again."""

from collections.abc import Iterator

from mlm.classroom.records import version_1
from mlm.classroom.records.record_file import Entry
from mlm.wording import grouped

KINDS = ("perplexity", "tiny-beside-bert")
_ABSURD = 1e15  # as a perplexity, which a file may have been edited to hold


def perplexities(entry: Entry) -> Iterator[str]:
    if "perplexity" not in entry.kinds:
        return
    if entry.is_version_1:
        yield from version_1.perplexities(entry)
    match entry.results:
        case {"answer": {"runs": list(runs)}}:
            for run in runs:
                match run:
                    case {"latest": {"perplexity": int() | float() as perplexity}} if 0 < perplexity < _ABSURD:
                        yield grouped(perplexity)


def kinds_with_numbers(entry: Entry) -> list[str]:
    """Its numbers are taken on trust, but they have to be there."""
    kinds = ["perplexity"] if any(perplexities(entry)) else []
    match entry.results:
        case {"duel": {"tiny": {"blanks": [{"candidates": [{"token": str(), "probability": int() | float()}, *_]}]}}}:
            kinds.append("tiny-beside-bert")
        case _ if entry.is_version_1:
            kinds.append("tiny-beside-bert")
    return kinds
