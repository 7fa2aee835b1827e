"""GPT-2's fair chance: which word does it prefer, once it has read the whole sentence with each in place?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mlm import cloze, limits
from mlm.errors import InputError
from mlm.experiments import experiment
from mlm.experiments.fill_mask import fill_mask
from mlm.experiments.shared.prediction import Prediction
from mlm.inference.passes import Pass, Read
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED, label
from mlm.results import Finding, ModelResult, Stress, Table
from mlm.wording import listed, named, percent, plural, visible

_CLEAR_RISE = 0.1


@dataclass(frozen=True)
class Reranked:
    word: str
    log_probability: float  # of the whole text, with this word in the blank
    share: float  # among these words
    left_log_probability: float  # of the word alone, after what precedes it
    left_share: float
    pieces: int
    text: str


@dataclass(frozen=True)
class Reranking(ModelResult):
    text: str
    ranked: list[Reranked]
    proposer: str | None  # the masked model whose answers these are, unless they were all given
    proposed: str | None  # its first choice

    @property
    def from_the_left(self) -> list[Reranked]:
        return sorted(self.ranked, key=lambda each: -each.left_log_probability)

    def findings(self) -> Iterator[Finding]:
        name, before, after = label(self.model), self.from_the_left[0], self.ranked[0]
        if len(self.ranked) == 1:
            yield Finding("one-word", "One word cannot be ranked. Give two or more.")
            return
        lead = f"From the left alone, {name} prefers {named(before.word)} among these {len(self.ranked)} words."
        chosen = Stress(named(after.word), "causal"), f" ({percent(after.share)})."
        if before is after:
            yield Finding("unmoved", f"{lead} Having read each whole sentence, it still prefers ", *chosen)
        else:
            yield Finding("moved", f"{lead} Having read each whole sentence, it prefers ", *chosen)
        if self.proposer and self.proposed is not None:
            yield self._beside(label(self.proposer), self.proposed, before is not after)
        cost = f"That took {len(self.ranked)} passes through {name}, one for each word."
        yield Finding("cost", f"{cost} A masked model reads both sides for every word in one pass.", place="verdict")
        if long := [named(each.word) for each in self.ranked if each.pieces > min(one.pieces for one in self.ranked)]:
            unfair = f"{name} needs more tokens for {listed(long)} than for the shortest word"
            yield Finding("pieces", f"{unfair}, and every token lowers a total.", place="note")

    def _beside(self, masked: str, proposed: str, has_moved: bool) -> Finding:
        if self.ranked[0].word != proposed:
            return Finding("disagrees", f"That is not {masked}’s answer, which is {named(proposed)}.")
        if has_moved:
            return Finding("helped", f"So reading on helped: it now agrees with {masked}.")
        best = self.ranked[0]
        if best.share - best.left_share >= _CLEAR_RISE:
            rise = f"that is {masked}’s answer too, and from the left alone it had only {percent(best.left_share)}"
            return Finding("surer", f"So reading on helped: {rise}.")
        return Finding("agreed-already", f"It agreed with {masked} even before it read on.")

    def tables(self) -> Iterator[Table]:
        rows = [(visible(each.word), each.left_share, each.share, each.log_probability) for each in self.ranked]
        headings = ["word", "share from the left", "share from the whole text", "log-probability"]
        yield Table(f"{label(self.model)}, with {plural(len(rows), 'word')} in the blank", headings, rows)


class _Filled(NamedTuple):
    word: str
    before: str
    after: str

    @property
    def text(self) -> str:
        return self.before + self.word + self.after


@experiment("rerank", words="the words to rank, each in quotes; without them, the masked model's top five")
def rerank(
    text: str, words: Sequence[str] = (), model: str = DEFAULT_MASKED, causal_model: str = DEFAULT_CAUSAL
) -> Reranking:
    """A left-to-right model's ranking of some words, from the whole text with each in the blank."""
    parsed, given = cloze.parse_single(text), cloze.parse_guesses(words)
    return rank(parsed, given, None if given else fill_mask(parsed.text, model), causal_model)


def rank(text: cloze.Cloze, words: list[str], proposal: Prediction | None, causal_model: str) -> Reranking:
    """The masked model's candidates, if there is a proposal, and these words too."""
    reader, (before, after) = get_model(causal_model, "causal"), text.parts
    tokenizer, candidates = reader.tokenizer, proposal.blanks[0].candidates if proposal else []
    placed = [_Filled(word, left, after) for each in candidates for left, word in text.laid_out([each])]
    placed += [_Filled(word, before, after) for word in words]
    filled = list({each.word: each for each in placed}.values())
    if not tokenizer.start:
        raise InputError(f"{reader.spec.label} has no start token, so it cannot score a whole text.")
    encoded = [tokenizer.encode(each.text) for each in filled]
    limits.check_quadratic(max(len(each.ids) for each in encoded))
    reads = [tuple(Read(at, target=id_) for at, id_ in enumerate(each.ids)) for each in encoded]
    outputs = reader.run(
        [Pass((*tokenizer.start, *each.ids[:-1]), read) for each, read in zip(encoded, reads, strict=True)]
    )
    scores = [[reading.target.log_probability for reading in output.readings] for output in outputs]
    own = [
        [score for score, span in zip(row, tokens.spans, strict=True) if _is_of_the_word(span, each)]
        for each, row, tokens in zip(filled, scores, encoded, strict=True)
    ]
    wholes, lefts = list(map(math.fsum, scores)), list(map(math.fsum, own))
    shares, left_shares = _shares(wholes), _shares(lefts)
    ranked = [
        Reranked(each.word, wholes[at], shares[at], lefts[at], left_shares[at], len(own[at]), each.text)
        for at, each in enumerate(filled)
    ]
    return Reranking(
        **reader.origin(outputs[0]),
        notes=tokenizer.notes(before + after, encoded[0].ids),
        text=text.text,
        ranked=sorted(ranked, key=lambda each: -each.log_probability),
        proposer=proposal.model if proposal else None,
        proposed=placed[0].word if proposal else None,
    )


def _is_of_the_word(span: tuple[int, int], filled: _Filled) -> bool:
    return span[1] > len(filled.before) and span[0] < len(filled.before + filled.word)


def _shares(log_probabilities: list[float]) -> list[float]:
    odds = [math.exp(each - max(log_probabilities)) for each in log_probabilities]
    return [each / sum(odds) for each in odds]
