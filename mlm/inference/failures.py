"""Why a model could not be had, and what would cure it."""

import json
from pathlib import Path

from safetensors import SafetensorError, safe_open

from mlm.errors import InputError, LabError, ModelError
from mlm.inference.table import ModelSpec


def explained(error: Exception, spec: ModelSpec, step: str) -> LabError:
    """`step` is "downloaded" or "loaded"."""
    failed = f"{spec.label} could not be {step}"
    if isinstance(error, MemoryError):
        return ModelError(f"{failed}: memory ran short. Close other programs, then try again.")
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
