"""Real attention: where does one head of each model look?"""

from dataclasses import asdict

from mlm import limits
from mlm.errors import InputError
from mlm.experiments.predicting import candidate
from mlm.experiments.reading import CausalCloze
from mlm.experiments.tracking import read_short_text
from mlm.inference.model import Model
from mlm.inference.passes import Ids, Pass, Read
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.results import Attention, AttentionMap, Candidate

_CANDIDATES = 5


def attention(
    text: str,
    layer: int = 1,
    head: int = 1,
    causal_mask: bool = False,
    model: str = DEFAULT_MASKED,
    causal_model: str = DEFAULT_CAUSAL,
) -> Attention:
    """One head's scores, mask and weights in both models. Layers and heads count from 1."""
    forced = limits.flag("causal_mask", causal_mask)
    view, causal = read_short_text(text, model), get_model(causal_model, "causal")
    masked, position = view.model, view.positions[0]
    configs = [each.network.config for each in (masked, causal)]
    layer = limits.whole_number("layer", layer, 1, max(config.num_hidden_layers for config in configs))
    head = limits.whole_number("head", head, 1, min(config.num_attention_heads for config in configs))

    def answer(hide_future: bool) -> list[Candidate]:
        [output] = masked.run([Pass(view.ids, (Read(position, _CANDIDATES),), causal=hide_future)])
        return [candidate(masked.tokenizer, scored) for scored in output.readings[0].top]

    candidates = answer(hide_future=False)
    # A causal model has no mask token, so it is given the sentence with the blank filled in.
    before = CausalCloze(causal, view.cloze)
    rest = view.cloze.filled([candidates[0].token])[len(view.cloze.before_blank) :]
    causal_ids = (*before.ids, *causal.tokenizer.encode(rest).ids)
    limits.check_quadratic(len(causal_ids))
    return Attention(
        head,
        _watch(masked, view.ids, position, layer, head, forced),
        _watch(causal, causal_ids, before.positions[0], layer, head, False),
        candidates,
        answer(hide_future=True) if forced else None,
    )


def _watch(model: Model, ids: Ids, position: int, layer: int, head: int, hide_future: bool) -> AttentionMap:
    layers = model.network.config.num_hidden_layers
    notes = [f"{model.spec.label} has only {layers} layers, so this is its last."] if layer > layers else []
    layer = min(layer, layers)
    [output] = model.run([Pass(ids, causal=hide_future, watch=(layer - 1, head - 1))])
    if output.attention is None:
        raise InputError(f"The lab cannot look inside the attention of {model.spec.label}.")
    return AttentionMap(
        **model.origin(output),
        notes=notes,
        layer=layer,
        layers=layers,
        tokens=model.tokenizer.tokens(ids),
        position=position,
        **asdict(output.attention),  # a copy, since the cache keeps the original
    )
