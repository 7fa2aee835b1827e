"""The tabs, in the order shown."""

from mlm.web.tabs import compare, fill, left, masking

TABS = [fill.TAB, left.TAB, compare.TAB, masking.TAB]
