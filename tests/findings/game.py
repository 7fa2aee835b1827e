"""What has to be true of a game of Beat BERT for each of its findings to be true."""

import math
import re

from tests.findings.claims import listed, top
from tests.findings.patterns import Claims, is_number, is_top, letters, sides, words

game_finding = Claims()


def last(game):
    return game.rounds[-1].answers


def finds(row):
    return letters(top(row.prediction).token) in map(letters, row.answers)


def is_cut(answers):
    (left, _), (kept, rest) = sides(answers.masked.prediction), sides(answers.cut.prediction)
    return kept == left and not words(rest)


def score(game, player):
    if player == "your friend":
        return game.to_beat
    if player == "you":
        return sum(letters(each.guess or "") in map(letters, each.answers.masked.answers) for each in game.rounds)
    return sum(finds(getattr(each.answers, {"BERT": "masked", "GPT-2": "causal"}[player])) for each in game.rounds)


@game_finding("GPT-2 reads only the words before the blank, and here they were enough.")
def left_is_enough(game):
    return finds(last(game).causal)


@game_finding("The clue was on the right, which GPT-2 cannot read. Without it BERT misses too, and says {said}.")
def clue_on_the_right(game, said):
    answers = last(game)
    needed_it = finds(answers.masked) and is_cut(answers) and not finds(answers.cut) and not finds(answers.causal)
    return needed_it and words(sides(answers.masked.prediction)[1]) and is_top(said, listed(answers.cut.prediction))


@game_finding("The words before the blank were enough for BERT, but not for GPT-2.")
def enough_for_bert(game):
    answers = last(game)
    return finds(answers.masked) and is_cut(answers) and finds(answers.cut) and not finds(answers.causal)


@game_finding("BERT was fooled: “{text}” was only its choice number {number} ({share}).")
def fooled(game, word, rank, share):
    row = last(game).masked
    [guess] = [each for each in row.prediction.blanks[0].guesses if each.word == word]
    is_its_standing = is_number(rank, guess.rank) and is_number(share, math.exp(guess.log_probability))
    return not finds(row) and word in row.answers and guess.rank > 1 and is_its_standing


@game_finding("BERT repeated a word from the sentence: “{text}” was only its choice number {number} ({share}).")
def repeated(game, *slots):
    prediction = last(game).masked.prediction
    written = re.findall(r"\w+", " ".join(sides(prediction)))
    return fooled(game, *slots) and letters(top(prediction).token) in map(letters, written)


@game_finding("BERT fills a blank from a fixed list of words, and “{text}” is not on it.")
def not_on_the_list(game, word):
    row = last(game).masked
    [guess] = [each for each in row.prediction.blanks[0].guesses if each.word == word]
    return word in row.answers and (len(guess.pieces) > 1 or guess.pieces == ["[UNK]"])


@game_finding("You beat {text}, {number} to {number}.")
def won(game, rival, yours, theirs):
    return int(yours) == score(game, "you") > score(game, rival) == int(theirs)


@game_finding("You lost to {text}, {number} to {number}.")
def lost(game, rival, yours, theirs):
    return int(yours) == score(game, "you") < score(game, rival) == int(theirs)


@game_finding("You tied with {text}, at {number} each.")
def tied(game, rival, each):
    return int(each) == score(game, "you") == score(game, rival)


@game_finding("{model} got {number}.")
def got(game, model, count):
    return int(count) == score(game, model)
