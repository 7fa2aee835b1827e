"""A batch's logits -> plain numbers. They cross from the device in one piece, since each crossing waits for it."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any

import torch

from mlm.inference.passes import Read, Reading, Scored

_RANKED_AT_ONCE = 64  # each target copies a whole row of logits, and a request can have thousands


def read_tokens(logits: torch.Tensor, reads: Sequence[tuple[int, Read]]) -> list[Reading]:
    """`logits` is (places, vocabulary), and each read comes with the index of its place."""
    depth = min(max((read.top_k for _, read in reads), default=0), logits.shape[1])
    places = [place for place, read in reads if read.target is not None]
    targets = logits[places, [read.target for _, read in reads if read.target is not None]]
    ranks = torch.ones_like(targets, dtype=torch.long)
    for start in range(0, len(places), _RANKED_AT_ONCE):
        some = slice(start, start + _RANKED_AT_ONCE)
        ranks[some] += (logits[places[some]] > targets[some, None]).sum(dim=-1)
    normalisers, values, ids, asked, ranked = _fetch(logits.logsumexp(dim=-1), *logits.topk(depth), targets, ranks)
    _check_finite(normalisers)
    answers, readings = zip(asked, ranked, strict=True), []
    for place, read in reads:
        normaliser, listed = normalisers[place], range(place * depth, place * depth + min(read.top_k, depth))
        top = tuple(Scored(int(ids[at]), values[at] - normaliser, values[at], n) for n, at in enumerate(listed, 1))
        target = None
        if read.target is not None:
            logit, rank = next(answers)
            target = Scored(read.target, logit - normaliser, logit, int(rank))
        readings.append(Reading(top, target))
    return readings


def read_verdicts(output: Any, lengths: Sequence[int]) -> list[tuple[float, ...]]:
    """For each row, a classifier's logits or, from an extractive head, each token's start and end logit in turn."""
    if "start_logits" in output:
        pairs = torch.stack([output.start_logits, output.end_logits], dim=-1)
        rows = _fetch(*(row[:length] for row, length in zip(pairs, lengths, strict=True)))
    else:
        rows = _fetch(*output.logits)
    _check_finite(itertools.chain(*rows))
    return list(map(tuple, rows))


def _fetch(*tensors: torch.Tensor) -> list[list[float]]:
    """Each tensor as a flat list. Token ids and ranks are far too small to lose anything as floats."""
    numbers = iter(torch.cat([each.flatten().float() for each in tensors]).tolist())
    return [list(itertools.islice(numbers, each.numel())) for each in tensors]


def _check_finite(numbers: Iterable[float]) -> None:
    if not all(map(math.isfinite, numbers)):
        raise ArithmeticError("the model's output is not finite")
