"""Files on disk -> a tokenizer and a network. Importing this module loads torch and transformers."""

from pathlib import Path
from typing import Any

import torch
import transformers

from mlm.errors import InputError
from mlm.inference.devices import CORES
from mlm.inference.loading.download import cache_for
from mlm.inference.network import attention
from mlm.inference.network.network import TUNED_TYPES
from mlm.inference.table import Kind, ModelSpec, advice_on_languages
from mlm.inference.tokens import Tokenizer
from mlm.limits import WINDOW_TOKENS

_CLASSES: dict[Kind, Any] = {
    "masked": transformers.AutoModelForMaskedLM,
    "causal": transformers.AutoModelForCausalLM,
    "sentiment": transformers.AutoModelForSequenceClassification,
    "answering": transformers.AutoModelForQuestionAnswering,
    "embedding": transformers.AutoModel,
}
# These number their positions from just past the padding id, so some slots are never used.
_OFFSET_POSITIONS = ("roberta", "camembert", "mpnet", "longformer", "data2vec-text", "ibert", "luke", "xmod")


def load_tokenizer(spec: ModelSpec, source: str) -> tuple[Tokenizer, str | None]:
    """The tokenizer, and the commit that `source` resolved to."""
    if Path(source, "adapter_config.json").is_file():
        raise InputError(
            f"{spec.label} is a LoRA or other adapter, and not a whole model. Merge it into its base model with "
            "`merge_and_unload()`, and save that in a folder of its own."
        )
    config = transformers.AutoConfig.from_pretrained(source, **_options(spec))
    pretrained = _checked_tokenizer(spec, source, config)
    positions = getattr(config, "max_position_embeddings", WINDOW_TOKENS)
    if any(family in config.model_type for family in _OFFSET_POSITIONS):
        positions -= config.pad_token_id + 1
    tokenizer = Tokenizer(pretrained, positions, advice_on_languages(spec))
    return tokenizer, spec.revision or getattr(config, "_commit_hash", None)


def _checked_tokenizer(spec: ModelSpec, source: str, config: Any) -> Any:
    no_files = InputError(f"{spec.label} has no tokenizer files. Save them there with `tokenizer.save_pretrained`.")
    try:
        pretrained: Any = transformers.AutoTokenizer.from_pretrained(source, **_options(spec))
    except ValueError:
        if Path(source).is_dir() and not any(Path(source).glob("tokenizer*")):
            raise no_files from None
        raise
    if not hasattr(pretrained, "backend_tokenizer"):
        raise InputError(
            f"{spec.label} has a {type(pretrained).__name__}, which the lab cannot use. It needs a fast tokenizer, "
            "of the kind that is saved as tokenizer.json."
        )
    ids = set(pretrained.get_vocab().values())
    if len(ids - set(pretrained.all_special_ids)) < 2:  # with no files, transformers makes one that knows no word
        raise no_files
    if max(ids) >= (rows := config.vocab_size):
        raise InputError(
            f"{spec.label}’s tokenizer has {max(ids) + 1:,} tokens, and its weights know only {rows:,}. After adding "
            "tokens, call `model.resize_token_embeddings` and save the model again."
        )
    if (pretrained.mask_token is not None) == (spec.kind == "causal"):
        raise InputError(f"{spec.label} is not a {spec.kind} model.")
    return pretrained


def load_weights(spec: ModelSpec, source: str) -> Any:
    """On the CPU."""
    transformers.logging.set_verbosity_error()  # its load report lists heads that we leave out on purpose
    transformers.logging.disable_progress_bar()
    CORES.claim()
    config = transformers.AutoConfig.from_pretrained(source, **_options(spec))
    # The pre-training class is one body under both heads, so the second head costs no second copy.
    loader: Any = transformers.BertForPreTraining if spec.judges_pairs else _CLASSES[spec.kind]
    model, report = loader.from_pretrained(
        source,
        dtype=torch.float32,
        attn_implementation=attention.NAME if config.model_type in TUNED_TYPES else "eager",
        output_loading_info=True,
        **_options(spec),
    )
    if any(not key.startswith("pooler.") for key in report["missing_keys"]):  # a bare body's pooler goes unused
        raise InputError(f"{spec.label} has no trained {spec.kind} head, so its answers would be random.")
    if spec.revision is None and not all(weights.isfinite().all() for weights in model.parameters()):
        raise InputError(f"{spec.label} has weights that are NaN or infinite, as when training diverges.")
    model.config.use_cache = False
    return model


def _options(spec: ModelSpec) -> dict[str, Any]:
    return {"trust_remote_code": False, "cache_dir": cache_for(spec)}
