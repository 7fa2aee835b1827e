"""The page and the HTTP API. `Lab` and `panel` are public, for `app.py`."""

from mlm.web.lab import Lab
from mlm.web.panel import panel

__all__ = ["Lab", "panel"]
