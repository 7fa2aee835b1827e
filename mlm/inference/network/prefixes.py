"""A causal model's keys and values, kept from one step of writing to the next, so that a step reads one token."""

import threading
from collections.abc import Sequence

import torch
from cachetools import LRUCache
from transformers import DynamicCache

from mlm.inference.passes import Ids, Pass

_BYTES = 256_000_000  # a finished text keeps nothing, so only abandoned ones could fill this


class Prefixes:
    def __init__(self) -> None:
        # Each is (layers, keys and values, heads, tokens, head width).
        self._kept: LRUCache[Ids, torch.Tensor] = LRUCache(_BYTES, lambda state: state.nbytes)
        self._lock = threading.Lock()

    def resume(self, passes: Sequence[Pass]) -> tuple[DynamicCache, list[int]]:
        """The rows' pasts, padded to one length, and how many tokens each covers. One that has gone covers none."""
        with self._lock:
            states = [self._kept.pop(one.ids[: one.known], None) for one in passes]
        cache, starts = DynamicCache(), [0 if state is None else state.shape[3] for state in states]
        if found := [(row, state) for row, state in enumerate(states) if state is not None]:
            layers, _, heads, _, width = found[0][1].shape
            past = found[0][1].new_zeros(layers, 2, len(passes), heads, max(starts), width)
            for row, state in found:
                past[:, :, row, :, : starts[row]] = state
            for layer, (keys, values) in enumerate(past):
                cache.update(keys, values, layer)
        return cache, starts

    def keep(self, passes: Sequence[Pass], cache: DynamicCache, starts: list[int]) -> None:
        for row, (one, start) in enumerate(zip(passes, starts, strict=True)):
            if one.continues:
                parts = [part[row] for keys, values, *_ in cache for part in (keys, values)]
                state = torch.stack(parts).unflatten(0, (-1, 2))
                unpadded = [*range(start), *range(max(starts), max(starts) + len(one.ids) - start)]
                with self._lock:
                    self._kept[one.ids] = state if len(unpadded) == state.shape[3] else state[:, :, :, unpadded]
