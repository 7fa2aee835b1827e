"""What has to be true of the sentences about odd input: a missing word, another script, a lopsided set of examples."""

import re
from collections import Counter

import mlm
from tests import plain
from tests.findings.claims import finding
from tests.findings.notes import note, typed
from tests.findings.patterns import is_model

# A note is checked against one model's answer, which has its tokens and not its sentences.
SENSES = [
    ("car", ["Be careful with the cars.", "A car, and a car.", "She cared.", "A _ car."]),
    ("US", ["They told us about the US.", "Tell us."]),
    ("bank", ["Bank staff counted the money.", "The bank staff counted the money."]),
]
DAYS = [f"I love day {number}." for number in range(8)]
LABELLED = [
    {"most": DAYS[:3] + DAYS[5:], "few": DAYS[3:5]},
    {"days": DAYS[:3], "rain": ["It rained hard.", "Heavy rain fell.", "The rain poured."]},
]


def sweep(model):
    for word, sentences in SENSES:
        yield mlm.meanings(word, sentences, model=model)
    for text in "ฉันชอบกิน _ มาก.", "我喜欢吃_。":
        yield mlm.fill_mask(text, model)


def right_by_label(result):
    """By label: how many were right, and how many there are."""
    counts = Counter(each.given for each in result.held_out)
    right = Counter(e.given for e in result.held_out if e.probabilities[e.given] == max(e.probabilities.values()))
    return {label: (right[label], count) for label, count in counts.items()}


def margin_over_baseline(result, label, score):
    counts = right_by_label(result)
    assert counts[label][1] == int(score) == max(count for _, count in counts.values())
    return sum(right for right, _ in counts.values()) - int(score)


@finding("Always answering “{text}” would get {number}.")
def beats_baseline(result, label, score):
    return margin_over_baseline(result, label, score) > 0


@finding("But always answering “{text}” would get {number}, so this test does not show that it has learned anything.")
def no_better(result, label, score):
    return margin_over_baseline(result, label, score) <= 0


@finding("It recognises {number} of the {number} examples of “{text}”, so give it more of those.")
def weak_label(result, right, count, label):
    return right_by_label(result)[label] == (int(right), int(count)) and 2 * int(right) < int(count)


@note(
    "The model cannot read at least half of the letters in this text, so its answer means little. Try a multilingual "
    "model, one that was trained on many languages: bert-base-multilingual-cased or xlm-roberta-base."
)
def mostly_unknown(result):
    if hasattr(result, "continuation"):  # it holds only what was written, so the start is out of sight
        return result.model.startswith("bert")
    if hasattr(draw := getattr(result, "draw", result), "outcomes"):  # it holds the tokens, and not the text
        return 2 * draw.tokens.count("[UNK]") >= len(draw.tokens) - 2
    text, tokenizer = typed(result).replace("[MASK]", " "), plain.tokenizer(result.model)
    encoded = tokenizer(text)
    unknown = [at for at, id_ in enumerate(encoded.input_ids) if id_ == tokenizer.unk_token_id]
    unread = [encoded.char_to_token(at) in unknown for at, character in enumerate(text) if character.isalpha()]
    return sum(unread) >= len(unread) / 2 > 0


def as_read(senses, number):
    """What the model read before the word that was followed, that word, and what it read after it."""
    ids, positions = senses.ids[int(number) - 1], senses.positions[int(number) - 1]
    parts = ids[: positions[0]], ids[positions[0] : positions[-1] + 1], ids[positions[-1] + 1 :]
    return [plain.tokenizer(senses.model).decode(part).strip().lower() for part in parts]


@note("In sentence {number}, the word that is followed is “{text}”.")
def another_form(senses, number, word):
    return as_read(senses, number)[1] == word.lower()


@note("In sentence {number}, “{text}” is followed, as it has the capitals that you typed.")
def exact_capitals(senses, number, word):
    before, followed, _ = as_read(senses, number)
    return word in dict(SENSES) and followed == word.lower() and followed in re.findall(r"\w+", before)


@note("Sentence {number} has the word more than once, and the first is followed.")
def first_of_several(senses, number):
    before, followed, after = as_read(senses, number)
    return followed in re.findall(r"\w+", after) and followed not in re.findall(r"\w+", before)


def was_read(senses, text):
    return plain.tokenizer(senses.model)(text).input_ids in senses.ids


@note("“{text}” is left out, because it does not have the word “{text}”.")
def lacks_the_word(senses, text, word):
    return not was_read(senses, text) and word.lower() not in re.findall(r"\w+", text.lower())


@note("“{text}” is left out, because it has a blank.")
def has_a_blank(senses, text):
    return not was_read(senses, text) and "_" in text.split()


@note(
    "A sentence starts with the word, and {model} gives almost the same vector to any word that comes first. So it "
    "was given its start token, a special token, before every sentence."
)
def start_token(senses, model):
    starts = {ids[0] for ids in senses.ids} == {plain.tokenizer(senses.model).bos_token_id}
    return is_model(model, senses) and starts and min(each[0] for each in senses.positions) == 1
