"""Plain `transformers` code that gives an experiment's numbers for one input.

Visitors' text enters the code only through `repr`, and never inside a comment.
"""

from collections.abc import Sequence
from pathlib import Path

import jinja2

import mlm
from mlm import cloze, masking
from mlm.cloze import Cloze
from mlm.experiments import endings as two_endings
from mlm.experiments.finetuned import MAX_ANSWER_TOKENS, OVERLAP_TOKENS
from mlm.experiments.influence import context_words
from mlm.experiments.left_only import three_versions
from mlm.experiments.mask import tokenize
from mlm.experiments.predicting import guess_pieces
from mlm.experiments.reading import CausalCloze, MaskedCloze
from mlm.experiments.tracking import read_short_text
from mlm.experiments.write import SAMPLED_FROM
from mlm.inference import table
from mlm.inference.passes import Ids
from mlm.inference.registry import get_model
from mlm.limits import top_k
from mlm.training.loop import Plan

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters["repr"] = repr
_environment.globals["MODELS"] = table.MODELS


def fill_mask(text: str, model: str, count: int, guesses: Sequence[str]) -> str:
    return _blanks([cloze.parse(text)], model, None, top_k(count), guesses)


def left_only(text: str, model: str) -> str:
    return _blanks(three_versions(cloze.parse_single(text)), model, None)


def compare(text: str, model: str, causal_model: str, guesses: Sequence[str]) -> str:
    return _blanks([cloze.parse_single(text)], model, causal_model, guesses=guesses)


def endings(first: str, second: str, start: str, model: str, causal_model: str) -> str:
    return _blanks(two_endings.join(start, first, second), model, causal_model)


def reveal(text: str, model: str, guess: str) -> str:
    view = read_short_text(text, model)
    texts = [view.tokenizer.spell(cloze.parse(step.text)) for step in mlm.reveal(text, model, guess).steps]
    return _code("reveal", view.model.name, texts, _tracked(view, guess))


def influence(text: str, model: str, guess: str) -> str:
    view = read_short_text(text, model)
    shift = len(view.tokenizer.opening)
    words = [(word, [index + shift for index in indices]) for word, _, indices in context_words(view)]
    return _code("influence", view.model.name, view.tokenizer.spell(view.cloze), words, _tracked(view, guess))


def attention(text: str, layer: int, head: int, causal_mask: bool, model: str, causal_model: str) -> str:
    result, view = mlm.attention(text, layer, head, causal_mask, model, causal_model), read_short_text(text, model)
    left = view.cloze.before_blank
    rest = view.cloze.filled([result.candidates[0].token])[len(left) :]
    return _code("attention", result, view.tokenizer.spell(view.cloze), left, rest, causal_mask)


def draw_loss(text: str, recipe: masking.Recipe, seed: int) -> str:
    row = tokenize(text)
    return _code("draw_loss", row.model.name, row.draw(recipe, seed))


def write(text: str, length: int, seed: int | None, model: str, causal_model: str) -> str:
    result = mlm.write(text, length, seed, model, causal_model)
    return _code("write", result, seed, SAMPLED_FROM)


def next_sentence(first: str, second: str, model: str) -> str:
    result = mlm.next_sentence(first, second, model)
    return _code("next_sentence", result.model, cloze.clean(first), cloze.clean(second))


def score(texts: Sequence[str], model: str, causal_model: str) -> str:
    names = get_model(model, "masked").name, get_model(causal_model, "causal").name
    return _code("score", *names, [cloze.parse_plain(text) for text in texts])


def finetuned(text: str, question: str) -> str:
    asked = cloze.clean(question) and cloze.parse_plain(question, "The question")
    names = table.DEFAULT_SENTIMENT, table.DEFAULT_ANSWERING
    return _code("finetuned", *names, cloze.parse_plain(text), asked, OVERLAP_TOKENS, MAX_ANSWER_TOKENS)


def tiny_model(text: str, plan: Plan) -> str:
    return _code("tiny_model", cloze.parse_single(text).text, plan)


def _blanks(
    texts: list[Cloze], model: str, causal_model: str | None, count: int = 5, guesses: Sequence[str] = ()
) -> str:
    words, masked = cloze.parse_guesses(guesses), get_model(model, "masked")
    views = [MaskedCloze(masked, text) for text in texts]
    code = _code(
        "blanks",
        masked.name,
        [view.tokenizer.spell(view.cloze) for view in views],
        count,
        [_pieces(views[0], blank, words) for blank in range(texts[0].blanks)] if words else [],
        masked.tokenizer.room if any(len(view.body) > masked.tokenizer.room for view in views) else None,
    )
    if causal_model is None:
        return code
    causal = get_model(causal_model, "causal")
    lefts = [text.before_blank for text in texts]
    pieces = _pieces(CausalCloze(causal, texts[0]), 0, words)
    return f"{code}\n{_code('continuations', causal.name, lefts, count, pieces, causal.tokenizer.window)}"


def _pieces(view: MaskedCloze | CausalCloze, blank: int, words: list[str]) -> dict[str, list[int]]:
    return {word: list(guess_pieces(view.tokenizer, view.cloze, blank, word)) for word in words}


def _tracked(view: MaskedCloze, guess: str) -> Ids | None:
    """The guess's pieces, or None to follow the model's own answer."""
    return next((guess_pieces(view.tokenizer, view.cloze, 0, word) for word in cloze.parse_guesses(guess)), None)


def _code(name: str, *arguments: object) -> str:
    return str(getattr(_environment.get_template("code.jinja").module, name)(*arguments)).strip() + "\n"
