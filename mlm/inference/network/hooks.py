"""Hooks in a network's layers. Installed once, they read their call by context, as one can run inside another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

BERT_LAYER_TYPES = frozenset({"bert", "roberta", "xlm-roberta"})

Change = Callable[[torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Call:
    rows: list[int]  # with `positions`, the places that were asked about
    positions: list[int]
    between_layers: Callable[[], None]
    entering: Change = lambda states: states  # each layer's input: (rows, tokens, width), or `Unpadded`
    leaving: Change = lambda states: states  # what the output head is given: (1, places, width)
    placing: Change = lambda vectors: vectors  # the position vectors: (1 or rows, tokens, width)


_call: ContextVar[Call] = ContextVar("call")


@contextmanager
def making(call: Call) -> Iterator[None]:
    token = _call.set(call)
    try:
        yield
    finally:
        _call.reset(token)


def watch_layers(layers: nn.ModuleList) -> None:
    def enter(_layer: nn.Module, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        call = _call.get()
        call.between_layers()
        return call.entering(inputs[0]), *inputs[1:]

    for layer in layers:
        layer.register_forward_pre_hook(enter)


def watch_positions(body: Any) -> bool:
    """False if the model has no position vectors to add to its tokens', as a rotary one has none."""
    tables = [module for name, module in body.named_modules() if name in ("embeddings.position_embeddings", "wpe")]
    for table in tables:
        table.register_forward_hook(lambda _table, _inputs, vectors: _call.get().placing(vectors))
    return bool(tables)


def all_alike(vectors: torch.Tensor) -> torch.Tensor:
    return vectors[:, :1].expand_as(vectors)


def narrow_to_read_positions(body: Any, last_layer: Any) -> None:
    """After the last attention step tokens no longer mix, so only those that were asked about go on."""
    has_seam = body.config.model_type in BERT_LAYER_TYPES  # without one, only the head is spared

    def narrowed(states: torch.Tensor) -> torch.Tensor:
        call = _call.get()
        return states[call.rows, call.positions][None]

    def leave(_body: nn.Module, _inputs: object, output: Any) -> None:
        states = output.last_hidden_state
        output.last_hidden_state = _call.get().leaving(states if has_seam else narrowed(states))

    body.register_forward_hook(leave)
    if has_seam:
        last_layer.attention.output.register_forward_pre_hook(lambda _, inputs: tuple(map(narrowed, inputs)))
    if has_seam and body.pooler:  # it reads the first token of each row, so each place becomes a row
        body.pooler.register_forward_pre_hook(lambda _, inputs: inputs[0].transpose(0, 1))
