"""Masked LM Lab. The names here and in `mlm.masking` are public; every other module is private."""

from mlm import masking
from mlm.errors import InputError, LabError
from mlm.experiments.compare import compare
from mlm.experiments.fill_mask import fill_mask
from mlm.experiments.left_only import left_only

__all__ = ["InputError", "LabError", "compare", "fill_mask", "left_only", "masking"]
