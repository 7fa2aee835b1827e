"""A vocabulary of whole words, as a standard tokenizer."""

import sys
from collections import Counter
from collections.abc import Iterable

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

SIZE = 4_000
SPECIAL_TOKENS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
PAD, UNKNOWN, START, END, MASK = range(len(SPECIAL_TOKENS))

# The lesson's sentences have to be askable, and most corpora would leave some of their words out.
_LESSON = """
The capital of France is Paris. The president of the United States said so. She opened the door and walked in.
The bank or bridge was closed, so I could not deposit the cheque, check or cross the river? A dog is not an animal.
He sat by the lake, pond, pool or window and watched the fish swim in the water. The cat sat on top of the fridge.
He went into the bank and withdrew some cash from the teller. The dog wagged its tail and barked.
"""

_NORMALIZER = normalizers.BertNormalizer(lowercase=True)
_SPLITTER = pre_tokenizers.BertPreTokenizer()


def words_of(text: str) -> list[str]:
    return [sys.intern(word) for word, _ in _SPLITTER.pre_tokenize_str(_NORMALIZER.normalize_str(text))]


def choose_vocabulary(words: Iterable[str]) -> dict[str, int]:
    """The lesson's words, then the commonest of the rest."""
    counts = Counter(words)
    entries = dict.fromkeys([*SPECIAL_TOKENS, *words_of(_LESSON), *(word for word, _ in counts.most_common(SIZE))])
    return {entry: id_ for id_, entry in enumerate(list(entries)[:SIZE])}


def build_tokenizer(vocabulary: dict[str, int], is_causal: bool = False) -> Tokenizer:
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer, tokenizer.decoder = _NORMALIZER, _SPLITTER, decoders.WordPiece()
    if is_causal:  # its text is to be continued, so nothing closes it
        tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", START)])
    else:
        tokenizer.post_processor = processors.BertProcessing(("[SEP]", END), ("[CLS]", START))
    tokenizer.add_special_tokens(list(SPECIAL_TOKENS))
    return tokenizer
