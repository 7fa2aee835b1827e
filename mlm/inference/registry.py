"""Model names -> the one `Model` that each stands for."""

# ruff: noqa: PTH111, PTH112 - pathlib raises on a name that is too long, or of an unknown user's home
import os
import threading
from pathlib import Path

from mlm.errors import InputError
from mlm.inference import table
from mlm.inference.loading.pooling import POOLING_FILE
from mlm.inference.model import Model
from mlm.inference.scheduling.caller import current_caller
from mlm.inference.table import Kind, ModelSpec
from mlm.limits import one_of, quoted

_lock = threading.Lock()
_models: dict[ModelSpec, tuple[object, Model]] = {}


def get_model(name: object, *kinds: Kind) -> Model:
    """A model from the table or, for anyone but a visitor to the server, any Hub id or folder."""
    if isinstance(name, Path):
        name = str(name)
    name = next((known for known, spec in table.MODELS.items() if spec.repo == name), name)
    if current_caller().served or not isinstance(name, str) or name in table.MODELS:
        name = one_of("The model", name, table.names(*kinds))
        return model_for(name, table.MODELS[name])
    if ("/" not in name and not os.path.isdir(name)) or not name:
        choices = ", ".join(table.names(*kinds))
        raise InputError(f"{quoted(name)} is not a folder, a Hub id (owner/name) or one of {choices}.")
    return model_for(name, ModelSpec(os.path.expanduser(name), None, kinds[0], name))


def model_for(name: str, spec: ModelSpec) -> Model:
    # A folder can be trained again, and must not then be answered from memory.
    version = _version(Path(spec.repo)) if spec.revision is None else None
    with _lock:
        if spec in _models and _models[spec][0] != version:
            _models.pop(spec)[1].retire()
        return _models.setdefault(spec, (version, Model(name, spec)))[1]


def retire_all() -> None:
    with _lock:
        while _models:
            _models.popitem()[1][1].retire()


def _version(folder: Path) -> object:
    """Whatever changes when a model is saved again. Other files, such as results, may come and go beside it."""
    names = ("model*", "pytorch_model*", "config.json", "tokenizer*", "vocab*", "adapter_config.json", POOLING_FILE)
    try:
        return {(file, (stat := file.stat()).st_mtime_ns, stat.st_size) for name in names for file in folder.glob(name)}
    except OSError:  # it is being saved right now
        return None
