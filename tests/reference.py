"""Expected values. Importing this loads no model library."""

import json
from pathlib import Path

REFERENCE = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
BERT = "bert-base-uncased"
