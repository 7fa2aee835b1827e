"""Next sentence: BERT's second pre-training task. Does B follow A?"""

import math

from mlm import cloze, limits
from mlm.inference import table
from mlm.inference.passes import Pass
from mlm.inference.registry import get_model
from mlm.results import NextSentence


def next_sentence(first: str, second: str, model: str = table.DEFAULT_MASKED) -> NextSentence:
    """How sure BERT's pre-trained head is that the second sentence follows the first."""
    pair = cloze.parse_plain(first, "The first sentence"), cloze.parse_plain(second, "The second sentence")
    judge = get_model(limits.one_of("A model with a next-sentence head", model, table.pair_judges()), "masked")
    tokenizer = judge.tokenizer
    ids, segments = tokenizer.encode_pair(*pair)
    limits.check_size("The pair", len(ids), tokenizer.window, "tokens")
    [output] = judge.run([Pass(ids, segments=segments)])
    follows, does_not = output.verdict
    margin = follows - does_not
    return NextSentence(
        **judge.origin(output),
        notes=tokenizer.notes(" ".join(pair), ids),
        is_next_probability=1 / (1 + math.exp(-margin)),
        logit_margin=margin,
        tokens=tokenizer.tokens(ids),
        segments=list(segments),
    )
