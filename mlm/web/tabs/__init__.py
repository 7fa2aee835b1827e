"""The tabs, in the order shown."""

from mlm.web.tabs import (
    compare,
    endings,
    fill,
    finetune,
    left,
    masking,
    next_sentence,
    record,
    score,
    train,
    worksheet,
    write,
)

_CORE = [fill, left, compare, masking]
_FURTHER = [endings, write, next_sentence, score, train, finetune, worksheet]
TABS = [module.TAB for module in [*_CORE, *_FURTHER, record]]
