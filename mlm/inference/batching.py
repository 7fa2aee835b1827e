"""Choose which waiting passes share a batch."""

from collections.abc import Sequence

from mlm.inference.passes import Pass

MAX_BATCH_TOKENS = 512  # on a CPU, larger batches are no faster per token
MAX_BATCH_POSITIONS = 128  # each position that is read costs a vocabulary's worth of logits
_FREE_PADDING = 24  # starting another batch costs about as much as this many tokens


def choose_batch(waiting: Sequence[Pass]) -> list[int]:
    """The indices of a batch: the first pass, and those nearest to it in length while they fit."""
    lengths = [len(one.ids) for one in waiting]
    chosen: list[int] = []
    width = tokens = positions = 0
    for index in sorted(range(len(waiting)), key=lambda index: abs(lengths[index] - lengths[0])):
        wider, more = max(width, lengths[index]), tokens + lengths[index]
        reads = len({read.position for read in waiting[index].reads})
        padded = wider * (len(chosen) + 1)
        fits = padded <= MAX_BATCH_TOKENS and positions + reads <= MAX_BATCH_POSITIONS
        if chosen and not (fits and padded - more <= _FREE_PADDING + more // 20):
            break
        chosen.append(index)
        width, tokens, positions = wider, more, positions + reads
    return chosen
