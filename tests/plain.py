"""Expected values, and plain `transformers` calls that share no code with the lab."""

import functools
import json
from pathlib import Path

import numpy as np
import torch
import transformers
from huggingface_hub import hf_hub_download

ROOT = Path(__file__).parents[1]
REFERENCE = json.loads((ROOT / "tests/reference.json").read_text(encoding="utf-8"))
BERT = "bert-base-uncased"


@functools.cache
def folder(name):
    entry = REFERENCE["models"][name]
    words = "vocab.txt" if "sst-2" in name else "tokenizer.json"
    files = ["config.json", "model.safetensors", "tokenizer_config.json", words]
    paths = [hf_hub_download(entry["repo"], file, revision=entry["revision"]) for file in files]
    return Path(paths[0]).parent


@functools.cache
def tokenizer(name=BERT):
    return transformers.AutoTokenizer.from_pretrained(folder(name))


@functools.lru_cache(maxsize=4)
def model(name=BERT, head=None):
    head = head or ("AutoModelForCausalLM" if "gpt2" in name else "AutoModelForMaskedLM")
    return getattr(transformers, head).from_pretrained(folder(name), attn_implementation="eager").requires_grad_(False)


def log_probabilities(ids, name=BERT, **inputs):
    """Shape (tokens, vocabulary)."""
    return model(name)(torch.tensor([list(ids)]), **inputs).logits[0].log_softmax(-1).double().numpy()


def at_blank(text, name=BERT):
    """The probability of every token at the first [MASK]."""
    ids = tokenizer(name)(text.replace("[MASK]", tokenizer(name).mask_token)).input_ids
    return np.exp(log_probabilities(ids, name)[ids.index(tokenizer(name).mask_token_id)])


def probability(text, word, name=BERT):
    return at_blank(text, name)[tokenizer(name).convert_tokens_to_ids(word)].item()
