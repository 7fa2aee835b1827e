import math
import zipfile
from collections import Counter

import pytest

from mlm.errors import InputError
from mlm.masking import IGNORED_LABEL, Recipe
from mlm.training.corpus import Corpus, read_corpus
from mlm.training.data import Dataset
from mlm.training.vocabulary import MASK, SPECIAL_TOKENS, UNKNOWN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_and_a_folder_give_the_same_documents(tmp_path, documents, encoding):
    documents = [f"Café {text}" for text in documents]
    (tmp_path / "one.text").write_bytes("\r\n\r\n".join(documents * 2).encode(encoding))
    for number, text in enumerate(documents * 2):
        (tmp_path / f"{number:02}.TXT").write_bytes(text.encode(encoding))
    (tmp_path / "._00.txt").write_bytes(b"\0\5\x16\7")
    assert read_corpus(tmp_path / "one.text").documents == read_corpus(tmp_path).documents == documents


def test_brown_loses_its_tags(tmp_path, documents):
    with zipfile.ZipFile(tmp_path / "brown.zip", "w") as archive:
        archive.writestr("brown/README", "not text/of the corpus")
        archive.writestr("brown/ca00", "\t``/`` 1/2/cd ''/'' ?/. ?/.")
        for number, text in enumerate(documents, start=1):
            archive.writestr(f"brown/ca{number:02}", " ".join(f"{word}/nn" for word in text.split()))
    assert read_corpus(tmp_path / "brown.zip").documents == ['" 1/2 " ?', *documents]


def test_the_default_corpus_is_the_addresses():
    corpus = read_corpus(None)
    assert len(corpus.documents) > 200
    assert "Fellow-Citizens of the Senate" in corpus.documents[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("short.txt", b"Too few words.", "has 3 words"),
        ("empty.txt", b"", "has 0 words"),
        ("repeats.txt", b"The same old line.\n" * 5000, "not counting repeats"),
        ("picture.txt", b"\x89PNG\0\0\0\r" + bytes(range(256)), "not a text file"),
        ("cut.zip", b"PK\x03\x04", "damaged"),
        ("absent.txt", None, "cannot be read"),
        (".", None, "holds no .txt"),
    ],
)
def test_a_bad_corpus_gets_a_clear_error(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_corpus(tmp_path / name)


def test_held_out_documents_are_never_trained_on():
    # Every document is one word over and over, and that word is a lesson word, so it is in the vocabulary either way.
    words = ["capital", "france", "paris", "door", "bank", "bridge", "river", "dog", "cat", "fish", "tail", "lake"]
    data = Dataset(Corpus("test", [f"{word} " * 300 for word in words]))
    spelt = dict(map(reversed, data.vocabulary.items()))
    tested = {spelt[id_] for row in data.test_rows for id_ in row[1:-1]}
    batches = data.batches(Recipe(rate=1), seed=0)
    trained = {spelt[id_] for _ in range(6) for row in next(batches).labels for id_ in row[1:-1]}
    assert (tested, trained) == ({"lake", "france"}, set(words) - tested)


def test_the_test_is_fixed_and_the_baseline_scores_its_targets(documents):
    data = Dataset(Corpus("test", documents))
    assert data.test == Dataset(Corpus("test", documents)).test
    assert "day19" not in data.vocabulary
    pairs = [pair for row in zip(data.test.inputs, data.test.labels, strict=True) for pair in zip(*row, strict=True)]
    targets = [label for _, label in pairs if label != IGNORED_LABEL]
    assert all((given == MASK) == (label != IGNORED_LABEL) for given, label in pairs)
    assert UNKNOWN not in targets
    training = " ".join(documents[:9] + documents[10:19]).lower().replace(".", " .").split()
    counts, size = Counter(data.vocabulary[word] for word in training), len(data.vocabulary) - len(SPECIAL_TOKENS)
    losses = [-math.log((counts[target] + 1) / (len(training) + size)) for target in targets]
    assert data.unigram_perplexity == pytest.approx(math.exp(sum(losses) / len(losses)))
