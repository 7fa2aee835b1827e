"""A pretrained network on one device, running a batch of passes."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from mlm.inference import attention, packing
from mlm.inference.passes import Output, Pass
from mlm.inference.prefixes import Prefixes
from mlm.inference.readings import read_tokens, read_verdicts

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
        self._prefixes = Prefixes()
        self._model = model.eval().requires_grad_(False)
        self.tuned = self.config.model_type in TUNED_TYPES
        if self.tuned:
            self._tune(model)
        # The weights still point into their file. That would stay resident, might be saved over, and on ZeroGPU would
        # be deleted at launch, which fails in a read-only cache.
        for parameter in model.parameters():
            parameter.data = parameter.data.clone()
        model.to(device)

    def _tune(self, model: Any) -> None:
        layers = next(module for module in model.base_model.modules() if isinstance(module, nn.ModuleList))
        for layer in layers:
            layer.register_forward_pre_hook(lambda *_: _call.get().between_layers())
        if self._predicts_tokens:
            _narrow_to_read_positions(model.base_model, layers[-1])
        if self.device == "cpu" and packing.is_supported():
            packing.pack(model, layers)

    @torch.inference_mode()
    def run(self, passes: Sequence[Pass], between_layers: Callable[[], None] = lambda: None) -> list[Output]:
        resumes = self.tuned and all(one.is_step for one in passes)
        past, starts = self._prefixes.resume(passes) if resumes else (None, [0] * len(passes))
        asked = [(row, read) for row, one in enumerate(passes) for read in one.reads]
        # A pair is judged from its first token, and a pass that is only watched still needs somewhere to end.
        firsts = {(row, 0) for row, one in enumerate(passes) if one.segments or not one.reads}
        places = {place: at for at, place in enumerate(sorted({(row, read.position) for row, read in asked} | firsts))}
        call = _Call([row for row, _ in places], [position - starts[row] for row, position in places], between_layers)
        token = _call.set(call)
        try:
            with attention.attending_for(passes) as watched:
                output = self._model(**self._inputs(passes, starts, past))
        finally:
            _call.reset(token)
        if past is not None:
            self._prefixes.keep(passes, past, starts)
        if not self._predicts_tokens:
            return [Output(self.device, (), each) for each in read_verdicts(output, [len(one.ids) for one in passes])]
        logits = output[0][0] if self.tuned else output[0][call.rows, call.positions]  # (places, vocabulary)
        readings = iter(read_tokens(logits, [(places[row, read.position], read) for row, read in asked]))
        pairs = output.seq_relationship_logits.tolist() if any(one.segments for one in passes) else []
        return [
            Output(
                self.device,
                tuple(next(readings) for _ in one.reads),
                tuple(pairs[places[row, 0]]) if one.segments else (),
                watched.get(row),
            )
            for row, one in enumerate(passes)
        ]

    def _inputs(self, passes: Sequence[Pass], starts: list[int], past: object) -> dict[str, Any]:
        """`past` stands for each row's tokens up to its start."""

        def padded(rows: list[Sequence[int]], filler: int) -> torch.Tensor:
            width = max(map(len, rows))
            return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=self.device)

        rows, longest = [(start, one.ids[start:]) for start, one in zip(starts, passes, strict=True)], max(starts)
        inputs: dict[str, Any] = {
            "input_ids": padded([ids for _, ids in rows], getattr(self.config, "pad_token_id", 0) or 0),
            "attention_mask": padded(
                [[1] * start + [0] * (longest - start) + [1] * len(ids) for start, ids in rows], 0
            ),
        }
        if any(one.segments for one in passes):
            inputs["token_type_ids"] = padded([one.segments or () for one in passes], 0)
        if past is not None:
            inputs["position_ids"] = padded([range(start, start + len(ids)) for start, ids in rows], 0)
            inputs |= {"cache": past, "use_cache": True}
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
