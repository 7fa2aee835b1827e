"""How a sentence-transformers model was trained to make one vector from a text's many."""

import json
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError

from mlm.inference.loading.download import cache_for
from mlm.inference.table import ModelSpec

POOLING_FILE = "1_Pooling/config.json"
MEAN, FIRST_TOKEN = "mean", "cls"
_PREFIX = "pooling_mode_"


def read_pooling(spec: ModelSpec, revision: str | None) -> str:
    """The mode that the model's file names, such as "cls" or "max". With no such file, it is the mean."""
    file = _find(spec, revision) if spec.kind == "embedding" and spec.revision is None else None
    if file is None:
        return MEAN
    config = json.loads(file.read_bytes())
    # Older files have a flag for each mode, such as `pooling_mode_cls_token`.
    flags = [key.removeprefix(_PREFIX) for key, is_on in config.items() if key.startswith(_PREFIX) and is_on]
    modes = config.get("pooling_mode") or [flag.removesuffix("_tokens").removesuffix("_token") for flag in flags]
    return modes if isinstance(modes, str) else " and ".join(modes) or MEAN


def _find(spec: ModelSpec, revision: str | None) -> Path | None:
    if Path(spec.repo).is_dir():
        file = Path(spec.repo, POOLING_FILE)
        return file if file.is_file() else None
    try:
        return Path(hf_hub_download(spec.repo, POOLING_FILE, revision=revision, cache_dir=cache_for(spec)))
    except EntryNotFoundError:
        return None
