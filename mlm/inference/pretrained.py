"""Files on disk -> a tokenizer and a network. Importing this module loads torch and transformers."""

from typing import Any

import torch
import transformers

from mlm.errors import InputError
from mlm.inference import attention
from mlm.inference.devices import limit_threads
from mlm.inference.network import TUNED_TYPES, Network
from mlm.inference.table import Kind, ModelSpec
from mlm.inference.tokens import Tokenizer
from mlm.limits import WINDOW_TOKENS

_CLASSES: dict[Kind, Any] = {
    "masked": transformers.AutoModelForMaskedLM,
    "causal": transformers.AutoModelForCausalLM,
    "sentiment": transformers.AutoModelForSequenceClassification,
    "answering": transformers.AutoModelForQuestionAnswering,
}


def load_tokenizer(spec: ModelSpec, source: str) -> tuple[Tokenizer, str | None]:
    """The tokenizer, and the commit that `source` resolved to."""
    config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
    pretrained: Any = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    if (pretrained.mask_token is not None) == (spec.kind == "causal"):
        raise InputError(f"{spec.label} is not a {spec.kind} model.")
    tokenizer = Tokenizer(pretrained, getattr(config, "max_position_embeddings", WINDOW_TOKENS))
    return tokenizer, spec.revision or getattr(config, "_commit_hash", None)


def load_network(spec: ModelSpec, source: str, device: str) -> Network:
    transformers.logging.set_verbosity_error()  # its load report lists heads that we leave out on purpose
    transformers.logging.disable_progress_bar()
    limit_threads()
    config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
    # The pre-training class is one body under both heads, so the second head costs no second copy.
    loader: Any = transformers.BertForPreTraining if spec.judges_pairs else _CLASSES[spec.kind]
    model, report = loader.from_pretrained(
        source,
        dtype=torch.float32,
        attn_implementation=attention.NAME if config.model_type in TUNED_TYPES else "eager",
        output_loading_info=True,
        trust_remote_code=False,
    )
    if report["missing_keys"]:
        raise InputError(f"{spec.label} has no trained {spec.kind} head, so its answers would be random.")
    model.config.use_cache = False
    return Network(model, device, predicts_tokens=spec.kind in ("masked", "causal"))
