"""Plain `transformers` calls that share nothing with the lab but its model table."""

import functools
import gc
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from huggingface_hub import hf_hub_download

from mlm.inference.table import DEFAULT_CAUSAL, MODELS, names
from tests.reference import BERT


def marks_for(name):
    """`make test` keeps to the default models. `make test-slow` has the rest."""
    return [] if name in (BERT, DEFAULT_CAUSAL) else [pytest.mark.slow]


def every(kind):
    return [pytest.param(name, marks=marks_for(name)) for name in names(kind)]


def save_small(folder, name="BertForMaskedLM"):
    """A random model, with weights large enough that its answers are far from uniform."""
    torch.manual_seed(0)
    architecture = getattr(transformers, name)
    sizes = {"num_hidden_layers": 1, "hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    architecture(architecture.config_class(initializer_range=1.0, **sizes)).save_pretrained(folder)
    tokenizer().save_pretrained(folder)
    return folder


def best_in_folder(folder, text):
    return transformers.pipeline("fill-mask", str(folder))(text)[0]["score"]


@functools.cache
def folder(name):
    spec = MODELS[name]
    paths = [hf_hub_download(spec.repo, file, revision=spec.revision) for file in spec.files]
    return Path(paths[0]).parent


@functools.cache
def tokenizer(name=BERT):
    return transformers.AutoTokenizer.from_pretrained(folder(name))


@functools.lru_cache(maxsize=2)
def model(name=BERT, head=None):
    head = head or ("AutoModelForCausalLM" if MODELS[name].kind == "causal" else "AutoModelForMaskedLM")
    return getattr(transformers, head).from_pretrained(folder(name), attn_implementation="eager").requires_grad_(False)


def free_models():
    if model.cache_info().currsize:  # collecting takes most of a second
        model.cache_clear()
        gc.collect()


def log_probabilities(ids, name=BERT, **inputs):
    """Shape (tokens, vocabulary)."""
    return model(name)(torch.tensor([list(ids)]), **inputs).logits[0].log_softmax(-1).double().numpy()


def at_blank(text, name=BERT):
    """The probability of every token at the first [MASK]."""
    ids = tokenizer(name)(text.replace("[MASK]", tokenizer(name).mask_token)).input_ids
    return np.exp(log_probabilities(ids, name)[ids.index(tokenizer(name).mask_token_id)])


def probability(text, word, name=BERT):
    return at_blank(text, name)[tokenizer(name).convert_tokens_to_ids(word)].item()
