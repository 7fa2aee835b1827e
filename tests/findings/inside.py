"""What has to be true for each finding about a model's inside, a search or a trained head to be true."""

import re
from itertools import combinations

import numpy as np

import mlm
from tests.findings.claims import finding
from tests.findings.notes import note
from tests.findings.patterns import MARKERS, NAMES, is_model, is_number, is_token, sides, words

SENSES = [
    ("bank", ["The bank lent me money.", "The bank was muddy.", "The bank shut at noon."]),
    ("bank", ["The bank lent.", "The bank was muddy.", "We sat on the bank.", "The bank shut."]),
    ("Bat", ["He swung the bat.", "A bat flew by."]),
    ("spring", ["Spring came early.", "The spring in my bed broke.", "We drank from a spring.", "I love spring."]),
    ("mouse", ["Click the mouse."]),
]
LINES = ["The vet gave our puppy an injection.", "Rates rose again.", "It rained all day.", "A hot dog costs a pound."]
QUERIES = ["sick dog", "money", "bad weather", "The", "Rates rose again."]
LABELLED = {"glad": ["What a day!", "I love it.", "Wonderful news."], "sad": ["I miss her.", "It all went wrong."]}


@finding("Before the first layer, {token} is {model}’s choice number {number}.")
def first_rank(result, token, model, rank):
    return is_token(token, result.tracked) and is_model(model, result) and is_number(rank, result.readouts[0].rank)


@finding("From layer {number} on, it is the top choice.")
def first_from(result, layer):
    is_first = [each.best.token == result.tracked for each in result.readouts]
    return all(is_first[int(layer) :]) and not any(is_first[: int(layer)])


@finding("It takes the lead at layer {number}, loses it, and ends up first.")
def first_again(result, layer):
    is_first = [each.best.token == result.tracked for each in result.readouts]
    return is_first.index(True) == int(layer) and not all(is_first[int(layer) :]) and is_first[-1]


@finding("After the last it is number {number}.")
def last_rank(result, rank):
    return is_number(rank, result.readouts[-1].rank)


@finding("No words follow the blank, so there are none to hide.")
def nothing_to_shut(result):
    return not words(sides(result)[1])


@finding("If no layer may read the {text} on the right, {token} has {share}. If every layer may, it has {share}.")
def both_ends(result, things, token, none, every):
    told = is_number(none, result.openings[0].probability) and is_number(every, result.openings[-1].probability)
    return told and is_token(token, result.tracked) and (things == "tokens" or words(sides(result)[1]))


def gains(result):
    return [each.probability - result.openings[0].probability for each in result.openings]


@finding("So reading them changes its probability by less than {number} percentage points.")
def no_change(result, points):
    low, high = sorted(result.openings[at].probability for at in (0, -1))
    return (high - low) * 100 < int(points) and high < 3 * low


@finding("So reading them makes it {number} times as likely, but it stays unlikely.")
def small_gain(result, factor):
    first, last = (result.openings[at].probability for at in (0, -1))
    return is_number(factor, last / first) and first < last < 0.1


@finding("So here, reading them makes that answer less likely.")
def loss(result):
    return gains(result)[-1] < -min(0.03, result.openings[-1].probability / 2)


@finding("The clue gets through {text}: half of that gain is there once layer {number} of {number} has read it.")
def half_gain(result, when, layer, last):
    if when != ("early" if int(layer) <= int(last) / 3 else "late" if int(layer) > 2 * int(last) / 3 else "midway"):
        return False
    *earlier, reached = gains(result)[: int(layer) + 1]
    return int(last) + 1 == len(result.openings) and max(earlier) < gains(result)[-1] / 2 <= reached


def weights_of(result):
    """The page's views hold only what they draw."""
    return mlm.heads(result.text, result.model).array


def active(result):
    is_causal = result.model == "gpt2"
    return [at for at, token in enumerate(result.tokens) if (at if is_causal else token not in MARKERS)]


@finding("{model}’s head {number}-{number} looks most at the {text} token ({share} on average).")
def neighbour(result, model, layer, head, which, share):
    step, weights = {"next": 1, "previous": -1}[which], weights_of(result)
    means = np.mean([weights[:, :, at, at + step] for at in active(result) if at + step in active(result)], axis=0)
    told = means[int(layer) - 1, int(head) - 1]
    return is_model(model, result) and told == means.max() and is_number(share, told)


@finding("No head of {model} can look at a later token.")
def never_ahead(result, model):
    return is_model(model, result) and not np.triu(weights_of(result), 1).any()


@finding("Over all heads, {share} of the other tokens’ attention goes to {text}, where heads idle.")
def resting(result, share, place):
    rests = (
        [0]
        if place == "the first token"
        else [at for at, token in enumerate(result.tokens) if token in place.split(" and ")]
    )
    others = [at for at in range(len(result.tokens)) if at not in rests]
    return is_number(share, weights_of(result)[:, :, others][..., rests].sum(-1).mean())


@note(
    "The text was read as a pair of sentences, as in BERT’s training: each token is also marked as part of the first "
    "(segment A) or of the second (segment B)."
)
def read_as_a_pair(result):
    whole = mlm.heads(result.text, result.model)
    return whole.segments.index(1) == whole.tokens.index("[SEP]") + 1 and whole.segments == sorted(whole.segments)


@note("{model} has no blank token, so it read {model}’s answer: {token}.")
def answer_in_place(result, reader, _, token):
    return is_model(reader, result) and "[MASK]" in result.text and "[MASK]" not in "".join(result.tokens)


def pairs(result, model, layer=None):
    [side] = [each for each in (result.masked, result.causal) if is_model(model, each)]
    assert layer is None or int(layer) == side.layer
    return {(a + 1, b + 1): side.similarities[a][b] for a, b in combinations(range(len(result.sentences)), 2)}


@finding("{model} gives the word just one vector: up to that word the sentences are the same, and it reads no further.")
def one_vector(result, model):
    starts = {text.partition(result.word)[0] for text in result.sentences}
    return len(starts) == 1 and min(pairs(result, model).values()) > 0.99999


@finding("At layer {number}, {model} hardly tells them apart: every cosine is {number} or more.")
def alike(result, layer, model, least):
    return min(pairs(result, model, layer).values()) >= float(least)


@finding("At layer {number}, {model} gives the two a cosine of {number}.")
def one_pair(result, layer, model, cosine):
    [found] = pairs(result, model, layer).values()
    return is_number(cosine, found)


@finding(
    "At layer {number}, {model} puts sentences {number} and {number} closest (cosine {number}), and {number} and "
    "{number} furthest apart ({number})."
)
def spread(result, layer, model, a, b, highest, c, d, lowest):
    found = pairs(result, model, layer)
    near, far = found[int(a), int(b)], found[int(c), int(d)]
    are_ends = (near, far) == (max(found.values()), min(found.values()))
    return are_ends and is_number(highest, near) and is_number(lowest, far)


@finding(
    "At layer {number}, {model} gives sentences {text} the same vector. The lowest cosine with another is {number}."
)
def twins(result, layer, model, listed, lowest):
    group, found = set(map(int, re.findall(r"\d+", listed))), pairs(result, model, layer)
    are_equal = all(cosine > 0.9999 for pair, cosine in found.items() if set(pair) <= group)
    return are_equal and is_number(lowest, min(cosine for pair, cosine in found.items() if set(pair) & group))


@finding("For {model}, sentence {number} is nearest to sentence {number} (cosine {number}).")
def landed(result, model, own, other, cosine):
    found = {pair: value for pair, value in pairs(result, model).items() if int(own) in pair}
    return found[int(other), int(own)] == max(found.values()) and is_number(cosine, max(found.values()))


@finding("One sentence makes one point. Add another with “{text}” in it.")
def alone(result, word):
    return (len(result.sentences), word) == (1, result.word)


def best(search):
    return max(search.matches, key=lambda each: each.similarity)


def shares_a_word(search, line):
    return bool(set(re.findall(r"\w+", line.lower())) & set(re.findall(r"\w+", search.query.lower())))


@finding("{model} puts “{text}” first (cosine {number}).")
def first_line(result, model, line, cosine):
    found = best(result.trained)
    return is_model(model, result.trained) and found.text == line and is_number(cosine, found.similarity)


@finding("That line has none of the query’s words.")
def no_word(result):
    return not shares_a_word(result.trained, best(result.trained).text)


@finding("Plain {model} puts the same line first.")
def same_line(result, model):
    return is_model(model, result.plain) and best(result.plain).text == best(result.trained).text


@finding("Plain {model} puts “{text}” first.")
def other_line(result, model, line):
    return is_model(model, result.plain) and best(result.plain).text == line


@finding("A search for the same words finds {text}.")
def by_words(result, told):
    count = sum(shares_a_word(result.trained, each.text) for each in result.trained.matches)
    listed = ", of which the best 5 are listed" if count > 5 else ""
    return told == {0: "nothing", 1: "1 line"}.get(count, f"{count} lines{listed}")


@finding("This classifier calls the {text} “{text}” ({share}).")
def called(result, which, label, share):
    shares = result.predictions[0].probabilities
    is_named = which == ("text" if len(result.predictions) == 1 else "first text")
    return is_named and shares[label] == max(shares.values()) and is_number(share, shares[label])


@finding(
    "As a test, each example is left out in turn, and judged by a head trained on the others. That gets {number} of "
    "the {number} right."
)
def held_out(result, right, count):
    marks = [each.text in LABELLED[max(each.probabilities, key=each.probabilities.get)] for each in result.held_out]
    return (int(right), int(count)) == (sum(marks), sum(map(len, LABELLED.values())))


@finding("Only the head’s {number} numbers were trained. The {number} of {model} did not change.")
def sizes(result, head, body, model):
    return NAMES[result.model] == model and head == "769" and is_number(body, result.body_parameters)
