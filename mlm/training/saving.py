"""Write a model folder so that it is either whole or not there."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from mlm.errors import InputError, LabError, is_disk_full
from mlm.training.report import Training

FORMAT_VERSION = 1
_REPORT = "training.json"
_OUR_FILES = {_REPORT, "config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"}


def check_destination(out: Path) -> None:
    """Call before training too, so that a mistake costs no time."""
    if out.exists():
        names = {path.name for path in out.iterdir()} if out.is_dir() else {out.name}
        if names and not (_REPORT in names and names <= _OUR_FILES):
            raise InputError(f"{out} exists, and holds something other than a model from this lab. Choose another.")
    parent = next(folder for folder in out.resolve().parents if folder.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise InputError(f"{out} cannot be written, as {parent} is not a folder that you may write in.")


@contextmanager
def saving_to(out: Path, result: Training) -> Iterator[Path]:
    """Yields a folder to fill. It then takes the place of `out`, and of an earlier model there."""
    out = out.resolve()
    check_destination(out)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as staging:
            new, old = Path(staging, "new"), Path(staging, "old")
            new.mkdir()
            yield new
            report = {"version": FORMAT_VERSION, **asdict(result)}
            (new / _REPORT).write_text(json.dumps(report, indent=2), encoding="utf-8")
            try:
                if out.exists():
                    out.rename(old)
                new.rename(out)
            finally:
                if old.exists() and not out.exists():
                    old.rename(out)
    except Exception as error:
        if is_disk_full(error):
            raise LabError(f"{out} cannot be written: the disk is full. Free some space, or choose another.") from None
        if isinstance(error, OSError):
            raise InputError(f"{out} cannot be written: {error.strerror or error}.") from None
        raise
