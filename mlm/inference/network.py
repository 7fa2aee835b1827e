"""A pretrained network on one device, running a batch of passes."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from mlm.inference import attention, packing
from mlm.inference.passes import Output, Pass, Read, Reading, Scored

# Architectures whose layers are known to work with packed weights and our attention.
# Any other runs as it was loaded.
_BERT_LAYER_TYPES = frozenset({"bert", "roberta", "xlm-roberta"})
TUNED_TYPES = _BERT_LAYER_TYPES | {"distilbert", "modernbert", "gpt2"}


@dataclass(frozen=True)
class _Call:
    rows: list[int]
    positions: list[int]
    between_layers: Callable[[], None]


# Hooks are installed once and read their call from here, since one call can run inside another.
_call: ContextVar[_Call] = ContextVar("call")


class Network:
    def __init__(self, model: Any, device: str, predicts_tokens: bool = True) -> None:
        self.device = device
        self.body_parameters: int = model.base_model.num_parameters()  # counted before packing hides them
        self.head_parameters: int = model.num_parameters() - self.body_parameters
        self._predicts_tokens = predicts_tokens
        self.config = model.config
        self._model = model.eval().requires_grad_(False).to(device)
        self.tuned = self.config.model_type in TUNED_TYPES
        if not self.tuned:
            return
        layers = next(module for module in model.base_model.modules() if isinstance(module, nn.ModuleList))
        for layer in layers:
            layer.register_forward_pre_hook(lambda *_: _call.get().between_layers())
        if predicts_tokens:
            _narrow_to_read_positions(model.base_model, layers[-1])
        if device == "cpu" and packing.is_supported():
            packing.pack(model, layers)

    @torch.inference_mode()
    def run(self, passes: Sequence[Pass], between_layers: Callable[[], None] = lambda: None) -> list[Output]:
        asked = {(row, read.position) for row, one in enumerate(passes) for read in one.reads}
        # A pair is judged from its first token, and a pass that is only watched still needs somewhere to end.
        places = sorted(asked | {(row, 0) for row, one in enumerate(passes) if one.segments or not one.reads})
        call = _Call([row for row, _ in places], [position for _, position in places], between_layers)
        token = _call.set(call)
        try:
            with attention.attending_for(passes) as watched:
                output = self._model(**self._inputs(passes))
        finally:
            _call.reset(token)
        if not self._predicts_tokens:
            return [Output(self.device, (), _verdict(output, row, len(one.ids))) for row, one in enumerate(passes)]
        logits = output[0][0] if self.tuned else output[0][call.rows, call.positions]  # (places, vocabulary)
        normalisers = logits.logsumexp(dim=-1)
        _check_finite(normalisers)
        scores = dict(zip(places, zip(logits, normalisers.tolist(), strict=True), strict=True))
        return [
            Output(
                self.device,
                tuple(_read(read, *scores[row, read.position]) for read in one.reads),
                tuple(output.seq_relationship_logits[places.index((row, 0))].tolist()) if one.segments else (),
                watched.get(row),
            )
            for row, one in enumerate(passes)
        ]

    def _inputs(self, passes: Sequence[Pass]) -> dict[str, torch.Tensor]:
        width = max(len(one.ids) for one in passes)

        def padded(rows: list[Sequence[int]], filler: int) -> torch.Tensor:
            return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=self.device)

        inputs = {
            "input_ids": padded([one.ids for one in passes], getattr(self.config, "pad_token_id", 0) or 0),
            "attention_mask": padded([[1] * len(one.ids) for one in passes], 0),
        }
        if any(one.segments for one in passes):
            inputs["token_type_ids"] = padded([one.segments or () for one in passes], 0)
        return inputs


def _narrow_to_read_positions(body: Any, last_layer: Any) -> None:
    """After the last attention step tokens no longer mix, so only those that were asked about go on."""

    def narrowed(states: torch.Tensor) -> torch.Tensor:
        call = _call.get()
        return states[call.rows, call.positions][None]  # (1, places, width)

    def narrow_output(_body: nn.Module, _inputs: object, output: Any) -> None:
        output.last_hidden_state = narrowed(output.last_hidden_state)

    if body.config.model_type not in _BERT_LAYER_TYPES:  # their layers have no such seam, so only the head is spared
        body.register_forward_hook(narrow_output)
        return
    last_layer.attention.output.register_forward_pre_hook(lambda _, inputs: tuple(map(narrowed, inputs)))
    if body.pooler:  # it reads the first token of each row, so each place becomes a row
        body.pooler.register_forward_pre_hook(lambda _, inputs: inputs[0].transpose(0, 1))


def _verdict(output: Any, row: int, length: int) -> tuple[float, ...]:
    """A classifier's logits or, for an extractive head, each token's start logit and end logit in turn."""
    if "start_logits" in output:
        logits = torch.stack([output.start_logits[row, :length], output.end_logits[row, :length]], dim=1)
    else:
        logits = output.logits[row]
    _check_finite(logits)
    return tuple(logits.flatten().tolist())


def _check_finite(numbers: torch.Tensor) -> None:
    if not numbers.isfinite().all():
        raise ArithmeticError("the model's output is not finite")


def _read(read: Read, logits: torch.Tensor, normaliser: float) -> Reading:
    values, ids = logits.topk(min(read.top_k, len(logits)))
    top = tuple(
        Scored(id_, logit - normaliser, logit, rank)
        for rank, (id_, logit) in enumerate(zip(ids.tolist(), values.tolist(), strict=True), start=1)
    )
    if read.target is None:
        return Reading(top, None)
    logit = logits[read.target].item()
    return Reading(top, Scored(read.target, logit - normaliser, logit, int((logits > logit).sum()) + 1))
