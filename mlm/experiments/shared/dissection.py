"""One pass, taken apart for the token that gives the answer."""

from dataclasses import dataclass

from mlm import cloze
from mlm.errors import InputError
from mlm.experiments.shared.model_input import CausalCloze, MaskedCloze
from mlm.experiments.shared.predicting import candidate
from mlm.inference.model import Model
from mlm.inference.passes import Dissection, Ids, Pass, Read
from mlm.results import Candidate, ModelResult

_CANDIDATES = 5


@dataclass(frozen=True)
class Build(ModelResult):
    """A model's sizes, and its answer."""

    is_causal: bool
    blocks: int
    heads: int
    width: int
    vocabulary: int
    block_parameters: int
    candidates: list[Candidate]


class Dissected:
    def __init__(self, model: Model, text: cloze.Cloze, following: Ids = ()) -> None:
        """`following` goes after a causal model's input, where it changes nothing, to show the mask at work."""
        check_drawable(model)
        is_causal, config = model.spec.kind == "causal", model.network.config
        self.view = (CausalCloze if is_causal else MaskedCloze)(model, text)
        self.ids, [self.position] = (*self.view.ids, *following)[: model.tokenizer.window], self.view.positions
        self.tokens = model.tokenizer.tokens(self.ids)
        [output] = model.run([Pass(self.ids, (Read(self.position, _CANDIDATES),), inspection=Dissection())])
        assert output.parts
        self.parts = output.parts
        # Where heads idle: a masked model's special tokens, or a causal one's first token.
        self.rests = [0] if is_causal else [at for at, id_ in enumerate(self.ids) if id_ in model.tokenizer.wrap(())]
        candidates = [candidate(model.tokenizer, scored) for scored in output.readings[0].top]
        self.build = Build(
            **model.origin(output),
            notes=self.view.notes(candidates[0].token),
            is_causal=is_causal,
            blocks=model.layers,
            heads=config.num_attention_heads,
            width=config.hidden_size,
            vocabulary=config.vocab_size,
            block_parameters=model.network.block_parameters,
            candidates=candidates,
        )


def check_drawable(model: Model) -> None:
    model.check_open()
    if not model.network.has_position_vectors:
        raise InputError(
            f"{model.spec.label} adds no position vectors to its tokens, so this picture would not be true of it. "
            "Choose another model."
        )
