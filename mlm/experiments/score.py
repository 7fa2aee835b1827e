"""Score sentences: how natural does a model find each token?"""

from collections.abc import Sequence

from mlm import cloze, limits
from mlm.errors import InputError
from mlm.experiments.reading import Question
from mlm.inference.model import Model
from mlm.inference.passes import Read
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.inference.tokens import Encoded, Tokenizer
from mlm.results import Score, TokenScore

# The first is the default. `original` is Salazar et al. 2020, and `word-l2r` is Kauf and Ivanova 2023.
METHODS = {"masked": ("word-l2r", "original"), "causal": ("causal",)}


def score(text: str, model: str = DEFAULT_MASKED, method: str | None = None) -> Score:
    """A masked model's pseudo-log-likelihood of a text, or a causal model's log-likelihood."""
    sentence = cloze.parse_plain(text)
    # A model from outside the table is taken to be of the first kind named.
    scorer = get_model(model, "causal", "masked") if method == "causal" else get_model(model, "masked", "causal")
    methods = METHODS[scorer.spec.kind]
    [result] = score_together(scorer, [(sentence, limits.one_of("method", method or methods[0], methods))])
    return result


def score_together(model: Model, requests: Sequence[tuple[str, str]]) -> list[Score]:
    """Score each (text, method) in one batch, where the passes that two methods share run once."""
    tokenizer = model.tokenizer
    encodings = [tokenizer.encode(text) for text, _ in requests]
    groups = [_questions(tokenizer, encoded, method) for encoded, (_, method) in zip(encodings, requests, strict=True)]
    answers = model.read([question for group in groups for question in group])
    readings, scores = iter(answers.readings), []
    for encoded, (text, method) in zip(encodings, requests, strict=True):
        tokens = [TokenScore(token, next(readings).target.log_probability) for token in tokenizer.tokens(encoded.ids)]
        total = sum(token.log_probability for token in tokens)
        notes = tokenizer.notes(text, encoded.ids)
        scores.append(Score(**answers.origin, notes=notes, method=method, log_probability=total, tokens=tokens))
    return scores


def _questions(tokenizer: Tokenizer, encoded: Encoded, method: str) -> list[Question]:
    if not encoded.ids:
        raise InputError("The model finds nothing to read in this text.")
    length = len(tokenizer.wrap(encoded.ids))
    limits.check_quadratic(length)
    limits.check_size("The text", length, tokenizer.window, "tokens")
    if method == "causal":
        ids = (tokenizer.start_id, *encoded.ids[:-1])  # the start token gives the first token a context
        return [(ids, Read(position, target=id_)) for position, id_ in enumerate(encoded.ids)]
    questions = []
    for index, (id_, word) in enumerate(zip(encoded.ids, encoded.words, strict=True)):
        end = index + 1
        while method == "word-l2r" and end < len(encoded.ids) and encoded.words[end] == word:
            end += 1
        ids = tokenizer.wrap([*encoded.ids[:index], *[tokenizer.mask_id] * (end - index), *encoded.ids[end:]])
        questions.append((ids, Read(len(tokenizer.opening) + index, target=id_)))
    return questions
