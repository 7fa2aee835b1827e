"""The tabs, in the order shown."""

from mlm.web.tabs import compare, endings, fill, left, masking, next_sentence, score, write

TABS = [fill.TAB, left.TAB, compare.TAB, masking.TAB, endings.TAB, write.TAB, next_sentence.TAB, score.TAB]
