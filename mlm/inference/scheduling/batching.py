"""Choose which waiting passes share a batch."""

from collections.abc import Sequence
from typing import NamedTuple

from mlm.inference.passes import Pass


class BatchLimits(NamedTuple):
    tokens: int
    positions: int  # each position that is read costs a vocabulary's worth of logits
    free_padding: int  # starting another batch costs about as much as this many tokens


CPU_LIMITS = BatchLimits(512, 128, 64)  # larger batches are no faster per token
# Jobs that share batches finish together, so a queue of long ones moves sooner if each worker has few in hand.
_QUEUED_CPU_LIMITS = CPU_LIMITS._replace(tokens=256)
GPU_LIMITS = BatchLimits(8_192, 512, 1_024)  # under 1 GB of working memory, with the largest vocabulary
_ATTENDED = 2  # attention still sees the padding, so it gets at most this many batches' worth


def limits_for(device: str, long_jobs_queue: bool) -> BatchLimits:
    if device != "cpu":
        return GPU_LIMITS
    return _QUEUED_CPU_LIMITS if long_jobs_queue else CPU_LIMITS


def choose_batch(waiting: Sequence[Pass], limits: BatchLimits = CPU_LIMITS, skips_padding: bool = False) -> list[int]:
    """The indices of a batch: the first pass, and others while they fit.

    They are those nearest to it in length or, where padding costs next to nothing, those next in line.
    """
    lengths = [one.cost for one in waiting]
    chosen: list[int] = []
    width = tokens = positions = 0
    for index in sorted(
        range(len(waiting)), key=lambda index: 0 if skips_padding else abs(lengths[index] - lengths[0])
    ):
        wider, more = max(width, lengths[index]), tokens + lengths[index]
        reads = len({read.position for read in waiting[index].reads})
        padded = wider * (len(chosen) + 1)
        if skips_padding:
            fits = more <= limits.tokens and padded <= _ATTENDED * limits.tokens
        else:
            fits = padded <= limits.tokens and padded - more <= limits.free_padding + more // 20
        if chosen and not (fits and positions + reads <= limits.positions):
            break
        chosen.append(index)
        width, tokens, positions = wider, more, positions + reads
    return chosen
