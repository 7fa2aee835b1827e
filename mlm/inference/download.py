"""Bring a model's files to disk, reporting progress."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from tqdm import tqdm

from mlm.errors import ModelError
from mlm.inference.caller import Progress
from mlm.inference.failures import is_damaged
from mlm.inference.table import ModelSpec


def download(spec: ModelSpec, report: Callable[[Progress], None]) -> str:
    """Where `from_pretrained` finds the model. Pinned files that are cached need no network."""
    if spec.revision is None:
        return spec.repo

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO()})

        def display(self, *_: object, **__: object) -> None:
            if self.total:
                megabytes = f"{self.n / 1e6:.0f} of {self.total / 1e6:.0f} MB"
                report(Progress(f"Downloading {spec.label}: {megabytes}", self.n / self.total))

    fetch = partial(hf_hub_download, spec.repo, revision=spec.revision, tqdm_class=Bar)
    paths = [Path(fetch(file)) for file in spec.files]
    for path in filter(is_damaged, paths):
        with suppress(Exception):  # whatever stops this, the cure is the same
            fetch(path.name, force_download=True)
        if is_damaged(path):
            raise ModelError(
                f"{spec.label}’s {path.name} is cut short, and could not be downloaded again. Delete "
                f"{path.resolve()}, then try again."
            )
    return str(paths[0].parent)
