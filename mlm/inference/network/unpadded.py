"""A batch without its padding. Only attention needs tokens in rows, and nearly all of the arithmetic is elsewhere."""

from collections.abc import Sequence
from itertools import accumulate

import torch


class Unpadded:
    def __init__(self, lengths: Sequence[int], device: str) -> None:
        width = max(lengths)
        self.starts = [0, *accumulate(lengths[:-1])]
        real = [row * width + at for row, length in enumerate(lengths) for at in range(length)]
        # A row's last token stands in for its padding, which the attention mask hides.
        rows = [[self.starts[row] + min(at, length - 1) for at in range(width)] for row, length in enumerate(lengths)]
        self._real, self._rows = torch.tensor(real, device=device), torch.tensor(rows, device=device)

    def joined(self, states: torch.Tensor) -> torch.Tensor:
        """(rows, tokens, …) -> (1, real tokens, …). What is joined already stays as it is."""
        return states if len(states) == 1 else states.flatten(0, 1).index_select(0, self._real)[None]

    def in_rows(self, states: torch.Tensor) -> torch.Tensor:
        return states[0].index_select(0, self._rows.flatten()).view(*self._rows.shape, *states.shape[2:])
