"""The README's model lists, made from the model table. Run as a module, rewrite them."""

import re
from pathlib import Path

from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED, MODELS

README = Path(__file__).parents[2] / "README.md"


def up_to_date(readme):
    preloaded = [MODELS[DEFAULT_MASKED], MODELS[DEFAULT_CAUSAL]]
    lists = {
        "models": [spec.repo for spec in MODELS.values()],
        "preload_from_hub": [f"{spec.repo} {','.join(spec.files)} {spec.revision}" for spec in preloaded],
    }
    for name, items in lists.items():
        rows = "".join(f"  - {item}\n" for item in items)
        readme, found = re.subn(rf"(?m)^{name}:\n(  - .*\n)*", f"{name}:\n{rows}", readme, count=1)
        assert found, f"the front matter has no {name}"
    return readme


if __name__ == "__main__":
    README.write_text(up_to_date(README.read_text(encoding="utf-8")), encoding="utf-8")
