"""The CPU fast path: weights laid out once the way oneDNN multiplies them. Still float32."""

import functools

import torch
from torch import nn
from transformers.pytorch_utils import Conv1D

_TYPICAL_ROWS = 64  # a hint for the layout; any number of rows works


class PackedLinear(nn.Module):
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight.detach().contiguous(), _TYPICAL_ROWS)
        self._bias = None if bias is None else bias.detach().clone()

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        result: torch.Tensor = torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, "none", [], "")
        return result


@functools.cache
def is_supported() -> bool:
    """These operators are private to torch and absent on some processors, so try them."""
    weight, rows = torch.linspace(-1, 1, 64 * 64).view(64, 64), torch.linspace(0, 1, 128).view(2, 64)
    try:
        return torch.allclose(PackedLinear(weight, None)(rows), rows @ weight.T, atol=1e-4)
    except (AttributeError, RuntimeError):
        return False


def pack(model: nn.Module, layers: nn.ModuleList) -> None:
    """Swap each linear map in `layers` for a packed one."""
    for parent in list(layers.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Linear:
                setattr(parent, name, PackedLinear(child.weight, child.bias))
            elif type(child) is Conv1D:  # GPT-2's linear map, stored transposed
                setattr(parent, name, PackedLinear(child.weight.T, child.bias))
    # What remains still points into the mapped file, which would keep the unpacked weights resident.
    for parameter in model.parameters():
        parameter.data = parameter.data.clone()
