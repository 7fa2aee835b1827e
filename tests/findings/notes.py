"""What has to be true of one model's answer for each of its notes to be true."""

import re

import mlm
from tests.findings.patterns import Claims, is_mark, is_model, is_number, is_token, letters

note = Claims()


def typed(result):
    if hasattr(result, "steps"):
        return result.steps[-1].text
    if hasattr(result, "second"):
        return f"{result.first} {result.second}"
    return result.text


def blank_of(result, word):
    """A result that only follows a guess does not list the blank's candidates."""
    return (result if hasattr(result, "blanks") else mlm.fill_mask(typed(result), result.model, guesses=[word])).blanks[
        0
    ]


def guessed(result, word):
    [guess] = [each for each in blank_of(result, word).guesses if each.word == word]
    return guess


@note("The version that is cut after the blank has nothing there, not even a full stop.")
@note("Nothing follows the blank, not even a full stop. Adding one can change the answer.")
def nothing_follows(result):
    return typed(result).endswith("[MASK]")


@note(
    "Nothing follows the blank, so the model expected the sentence’s closing punctuation there. Add a full stop to "
    "ask for a word."
)
def took_it_for_the_last_mark(result):
    answer = result if hasattr(result, "blanks") else mlm.fill_mask(typed(result), result.model)
    return nothing_follows(result) and is_mark(answer.blanks[-1].candidates[0].token)


@note("Nothing comes before the blank, so {model} predicts from its start token.")
def start_token(result, model):
    return is_model(model, result) and result.text.startswith("[MASK]") and result.tokens == ["<|endoftext|>"]


@note(
    "Each list is independent: it was made with the other blanks still hidden. The completed sentence fills one blank "
    "at a time, surest first."
)
def independent(result):
    surest = max(result.blanks, key=lambda blank: blank.candidates[0].probability)
    hidden = all(result.tokens[blank.position].strip() in ("[MASK]", "<mask>") for blank in result.blanks)
    return len(result.blanks) > 1 and hidden and surest.completing == surest.candidates[0]


@note(
    "The letters that touch the blank were read as the rest of its word, as in training. The stock transformers "
    "pipeline starts a new word there, so its numbers differ."
)
def letters_touch(result):
    return re.search(r"\[MASK\]\w", typed(result))


@note("[UNK] stands for text that the model’s vocabulary cannot spell.")
def unknown(result):
    if hasattr(result, "continuation"):  # it holds only what was written, so the start is out of sight
        return result.model.startswith("bert")
    if hasattr(result, "ids"):
        return 100 in result.ids
    if hasattr(result, "steps"):
        return 100 in result.steps[-1].ids
    return "[UNK]" in [getattr(token, "token", token) for token in getattr(result, "draw", result).tokens]


@note("The {text} that you typed was read as the model’s own special token.")
def special(result, marker):
    if hasattr(result, "links"):
        return marker in typed(result) and marker in result.tokens[1:-1]
    ids = result.steps[-1].ids if hasattr(result, "steps") else result.ids
    return marker in typed(result) and {"[CLS]": 101, "[SEP]": 102}[marker] in ids[1:-1]


@note("{text} is not special to this model, so it was read as ordinary text.")
def not_special(result, marker):
    return marker in typed(result) and not result.model.startswith("bert")


@note("The underscore in “{text}” was read as text, and not as a blank.")
def underscore(result, word):
    return "_" in word and word in typed(result)


@note("The recipe makes its own blanks. One that you type is a special token, and is never selected.")
def typed_blank(result):
    draw = getattr(result, "draw", result)
    labels = [label for token, label in zip(draw.tokens, draw.labels, strict=True) if "mask" in token.lower()]
    return set(labels) == {-100}


@note("The model cannot spell “{text}”, so it scored its token for unknown text instead.")
def cannot_spell(result, word):
    return "[UNK]" in guessed(result, word).pieces


@note(
    "“{text}” is {number} tokens for {model}, so it cannot come back as one answer. Its pieces were scored one at a "
    "time, left to right."
)
def in_pieces(result, word, count, model):
    is_listed = any(each.token.strip() == word for each in blank_of(result, word).candidates)
    return is_model(model, result) and len(guessed(result, word).pieces) == int(count) > 1 and not is_listed


@note("“{text}” was scored as you typed it. To {model} that is not the same token as {token}, which has {share}.")
def another_spelling(result, word, model, token, share):
    twins = [each for each in blank_of(result, word).candidates if is_token(token, each.token)]
    return is_model(model, result) and any(
        letters(twin.token) == letters(word) and twin.token.strip() != word and is_number(share, twin.probability)
        for twin in twins
    )


@note("“{text}” is {number} tokens, so only its first, {token}, is followed.")
def first_piece(result, word, count, token):
    answers = mlm.compare(typed(result), guesses=[word])
    [guess] = (answers.causal if result.model == "gpt2" else answers.masked).blanks[0].guesses
    return len(guess.pieces) == int(count) > 1 and is_token(token, result.tracked)
