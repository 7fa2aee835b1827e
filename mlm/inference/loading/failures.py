"""Why a model could not be had, and what would cure it."""

import json
from pathlib import Path

from huggingface_hub import is_offline_mode
from safetensors import SafetensorError, safe_open

from mlm.errors import InputError, LabError, ModelError, is_disk_full
from mlm.inference.table import ModelSpec


def explained(error: Exception, spec: ModelSpec, step: str) -> LabError:
    """`step` is "downloaded" or "loaded"."""
    failed = f"{spec.label} could not be {step}"
    if isinstance(error, MemoryError):
        return ModelError(f"{failed}: memory ran short. Close other programs, then try again.")
    if is_disk_full(error):
        return ModelError(f"{failed}: the disk is full. Free some space, or set HF_HOME to a folder on another disk.")
    is_hub_id = spec.revision is None and not Path(spec.repo).exists()  # which transformers downloads as it loads
    if is_offline_mode() and (step == "downloaded" or (is_hub_id and isinstance(error, OSError))):
        return ModelError(
            f"{failed}: the lab is in offline mode, and has no copy of it. Choose another model. To add this one, "
            "copy it into the cache, or start the lab without HF_HUB_OFFLINE."
        )
    if spec.revision is None:  # a name that the user gave
        if file := next(filter(is_damaged, sorted(Path(spec.repo).glob("*.*"))), None):
            return InputError(f"{failed}: {file} is cut short or damaged. Save or copy it again.")
        return InputError(f"{failed}: {str(error).strip().partition(chr(10))[0]}")
    advice = " Check the connection to huggingface.co, then try again." if step == "downloaded" else ""
    return ModelError(f"{failed} ({type(error).__name__}).{advice}")


def is_damaged(file: Path) -> bool:
    """Both formats show at once whether they were cut short."""
    try:
        if file.suffix == ".safetensors":
            safe_open(file, "numpy")
        elif file.suffix == ".json":
            json.loads(file.read_bytes())
    except (SafetensorError, ValueError):
        return True
    return False
