"""Bring a model's files to disk, reporting progress."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from tqdm import tqdm

from mlm.inference.caller import Progress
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

    paths = [hf_hub_download(spec.repo, file, revision=spec.revision, tqdm_class=Bar) for file in spec.files]
    return str(Path(paths[0]).parent)
