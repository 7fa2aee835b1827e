import itertools
import random

import pytest

PAIRS = [
    ("dog", "barked"),
    ("cat", "purred"),
    ("cow", "mooed"),
    ("owl", "hooted"),
    ("bee", "buzzed"),
    ("pig", "grunted"),
]
PLACES = itertools.product(["near", "behind", "inside"], ["old", "red", "small"], ["barn", "house", "gate", "wall"])
SENTENCES = [f"The {who} {did} {' '.join([at, 'the', *place])}." for at, *place in PLACES for who, did in PAIRS]


@pytest.fixture(scope="session")
def documents():
    """Twenty documents, each with a word of its own."""
    dice = random.Random(0)
    return [" ".join([*dice.sample(SENTENCES, 30), f"It was day{number}."]) for number in range(20)]


@pytest.fixture(scope="session")
def corpus_file(documents, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "farm.txt"
    path.write_text("\n\n".join(documents))
    return path
