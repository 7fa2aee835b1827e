"""The one table of models."""

# ruff: noqa: PTH111, PTH112 - pathlib raises on a name that is too long, or of an unknown user's home
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mlm.errors import InputError

Kind = Literal["masked", "causal", "sentiment", "answering", "embedding"]

DEFAULT_MASKED = "bert-base-uncased"
DEFAULT_CAUSAL = "gpt2"
DEFAULT_SENTIMENT = "distilbert-base-uncased-finetuned-sst-2-english"
DEFAULT_ANSWERING = "distilbert-base-cased-distilled-squad"
DEFAULT_EMBEDDING = "all-MiniLM-L6-v2"

_MULTILINGUAL = ("bert-base-multilingual-cased", "xlm-roberta-base")  # the second can spell more scripts

_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")


@dataclass(frozen=True)
class ModelSpec:
    repo: str  # a Hub id, or a folder
    revision: str | None  # the full commit hash: the short form does not resolve everywhere
    kind: Kind
    label: str
    about: str = ""
    files: tuple[str, ...] = _FILES
    judges_pairs: bool = False  # the checkpoint has a trained next-sentence head
    is_rotary: bool = False  # it turns queries and keys by their position, and has no position vectors


_ROWS = [
    ModelSpec(
        "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        "masked",
        "BERT",
        "English, ignores capitals",
        judges_pairs=True,
    ),
    ModelSpec(
        "google-bert/bert-base-cased",
        "cd5ef92a9fb2f889e972770a36d4ed042daf221e",
        "masked",
        "Cased BERT",
        "English, keeps capitals",
        judges_pairs=True,
    ),
    ModelSpec(
        "google-bert/bert-base-multilingual-cased",
        "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        "masked",
        "Multilingual BERT",
        "many languages",
        judges_pairs=True,
    ),
    ModelSpec(
        "distilbert/distilbert-base-uncased",
        "12040accade4e8a0f71eabdb258fecc2e7e948be",
        "masked",
        "DistilBERT",
        "half of BERT’s layers",
    ),
    ModelSpec(
        "FacebookAI/roberta-base",
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        "masked",
        "RoBERTa",
        "trained longer, on more text",
    ),
    ModelSpec(
        "FacebookAI/xlm-roberta-base",
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        "masked",
        "XLM-RoBERTa",
        "RoBERTa in many languages",
    ),
    ModelSpec(
        "answerdotai/ModernBERT-base",
        "8949b909ec900327062f0ebf497f51aef5e6f0c8",
        "masked",
        "ModernBERT",
        "a 2024 design",
        is_rotary=True,
    ),
    ModelSpec("openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e", "causal", "GPT-2"),
    ModelSpec(
        "distilbert/distilgpt2",
        "2290a62682d06624634c1f46a6ad5be0f47f38aa",
        "causal",
        "DistilGPT2",
        "half of GPT-2’s layers",
    ),
    ModelSpec(
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
        "714eb0fa89d2f80546fda750413ed43d93601a13",
        "sentiment",
        "DistilBERT for sentiment",
        files=("config.json", "model.safetensors", "vocab.txt", "tokenizer_config.json"),
    ),
    ModelSpec(
        "distilbert/distilbert-base-cased-distilled-squad",
        "564e9b582944a57a3e586bbb98fd6f0a4118db7f",
        "answering",
        "DistilBERT for questions",
    ),
    ModelSpec(
        "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "embedding", "MiniLM"
    ),
]

MODELS = {spec.repo.split("/")[-1]: spec for spec in _ROWS}


def names(*kinds: Kind) -> list[str]:
    return [name for name, spec in MODELS.items() if spec.kind in kinds]


def with_position_vectors(kind: Kind) -> list[str]:
    """An owner's model has no revision, and nothing is known of it until it is loaded."""
    return [name for name in names(kind) if MODELS[name].revision and not MODELS[name].is_rotary]


def pair_judges() -> list[str]:
    return [name for name, spec in MODELS.items() if spec.judges_pairs]


def advice_on_languages(spec: ModelSpec) -> str:
    """What to try when this model cannot read a text's script."""
    narrower, wider = _MULTILINGUAL
    if spec == MODELS[wider]:
        return ""
    if spec.kind != "masked":
        return "This language needs a multilingual model, one that was trained on many languages."
    if spec == MODELS[narrower]:
        return f"The other multilingual model, {wider}, knows more alphabets."
    return f"Try a multilingual model, one that was trained on many languages: {narrower} or {wider}."


def add(source: str, kind: Kind) -> None:
    """Offer an owner's own model, from a Hub id or a folder. It is loaded when it is first chosen."""
    is_folder = os.path.isdir(folder := os.path.expanduser(source))
    if not is_folder and not re.fullmatch(r"\w[\w.-]*/[\w.-]+", source):
        raise InputError(f"The model {source!r} is neither a folder nor a Hub id (owner/name).")
    repo = str(Path(folder).resolve()) if is_folder else source
    if all(spec.repo != repo for spec in MODELS.values()):
        name = source if Path(repo).name in MODELS else Path(repo).name
        MODELS[name] = ModelSpec(repo, None, kind, name)


def label(name: str) -> str:
    return MODELS[name].label if name in MODELS else name
