"""The page and the HTTP API. `Lab` and `panel` are public, for `app.py`."""

from mlm.web.panel import panel
from mlm.web.server import Lab

__all__ = ["Lab", "panel"]
