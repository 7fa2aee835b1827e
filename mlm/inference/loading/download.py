"""Bring a model's files to disk, reporting progress."""

import functools
import io
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from tqdm import tqdm

from mlm.errors import ModelError
from mlm.inference.loading.failures import is_damaged
from mlm.inference.scheduling.caller import Progress
from mlm.inference.table import ModelSpec


class _Quiet(tqdm):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"file": io.StringIO()})


def download(spec: ModelSpec, report: Callable[[Progress], None]) -> str:
    """Where `from_pretrained` finds the model. Pinned files that are cached need no network."""
    if spec.revision is None:
        return spec.repo
    bar, cache = _bar_for(spec, report), cache_for(spec)
    fetch = functools.partial(hf_hub_download, spec.repo, revision=spec.revision, cache_dir=cache)
    # The weights are nearly all of it, so theirs is the only bar.
    paths = [Path(fetch(file, tqdm_class=bar if file.endswith(".safetensors") else _Quiet)) for file in spec.files]
    for path in filter(is_damaged, paths):
        with suppress(Exception):  # whatever stops this, the cure is the same
            fetch(path.name, force_download=True, tqdm_class=_Quiet)
        if is_damaged(path):
            raise ModelError(
                f"{spec.label}’s {path.name} is cut short, and could not be downloaded again. Delete "
                f"{path.resolve()}, then try again."
            )
    return str(paths[0].parent)


def cache_for(spec: ModelSpec) -> str | None:
    """None for the usual cache. A Space's can be read-only, and what it lacks then goes to a temporary one."""
    if Path(spec.repo).is_dir() or _is_writable(constants.HF_HUB_CACHE):
        return None
    files = spec.files if spec.revision else ["config.json"]
    is_cached = all(isinstance(try_to_load_from_cache(spec.repo, file, revision=spec.revision), str) for file in files)
    return None if is_cached else _spare_cache().name


def _is_writable(folder: str) -> bool:
    return os.access(next(each for each in (Path(folder), *Path(folder).parents) if each.exists()), os.W_OK)


@functools.cache
def _spare_cache() -> "tempfile.TemporaryDirectory[str]":
    folder = tempfile.TemporaryDirectory(prefix="mlm-models-")
    os.environ["HF_XET_CACHE"] = str(Path(folder.name, "xet"))  # the downloader's own files, beside the usual cache
    return folder


def _bar_for(spec: ModelSpec, report: Callable[[Progress], None]) -> type:
    """One file can have two bars, and a retry starts one again. Only what is further on is reported."""
    furthest = (0.0, 0.0)

    class Bar(_Quiet):
        def display(self, *_: object, **__: object) -> None:
            nonlocal furthest
            if self.total and self.n > furthest[0] and self.n / self.total >= furthest[1]:
                furthest = self.n, self.n / self.total
                megabytes = f"{self.n / 1e6:.0f} of {self.total / 1e6:.0f} MB"
                report(Progress(f"Downloading {spec.label}: {megabytes}", furthest[1]))

    return Bar
