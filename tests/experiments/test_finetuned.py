import pytest
import torch
import transformers
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

import mlm
from mlm.inference.table import DEFAULT_ANSWERING, DEFAULT_SENTIMENT
from tests import plain

pytestmark = pytest.mark.fine_tuned
TEXT = "We stayed for three nights. The breakfast was wonderful."
FILLER = "Nothing much happened on the road that day. " * 120


def head_size(model):
    return sum(weights.numel() for name, weights in model.named_parameters() if not name.startswith("distilbert."))


def test_sentiment_matches_transformers():
    model = plain.model(DEFAULT_SENTIMENT, "AutoModelForSequenceClassification")
    expected = model(torch.tensor([plain.tokenizer(DEFAULT_SENTIMENT)("It was fine, I suppose.").input_ids])).logits[0]
    result = mlm.sentiment("It was fine, I suppose.")
    assert list(result.probabilities.values()) == pytest.approx(expected.softmax(-1).tolist(), abs=1e-4)
    assert (result.head_parameters, result.body_parameters) == (head_size(model), model.distilbert.num_parameters())
    assert [mlm.sentiment(text).label for text in (TEXT, "I was bored.")] == ["positive", "negative"]


def test_the_answer_matches_transformers():
    model = plain.model(DEFAULT_ANSWERING, "AutoModelForQuestionAnswering")
    encoded = plain.tokenizer(DEFAULT_ANSWERING)("How long did we stay?", TEXT)
    output = model(torch.tensor([encoded.input_ids]))
    in_text = torch.tensor([segment == 1 for segment in encoded.sequence_ids()])
    starts, ends = (logits[0, in_text].softmax(-1) for logits in (output.start_logits, output.end_logits))
    result = mlm.answer_question("How long did we stay?", TEXT)
    best = result.spans[0]
    assert (best.text, best.start) == ("three nights", TEXT.index("three"))
    assert best.probability == pytest.approx((starts.max() * ends.max()).item(), abs=1e-4)
    assert result.head_parameters == head_size(model) == 2 * 768 + 2


@pytest.mark.parametrize(
    ("architecture", "vocabulary"),
    [("Bert", plain.BERT), pytest.param("Roberta", "roberta-base", marks=pytest.mark.slow)],
)
def test_any_model_reads_the_question_and_the_text_as_its_tokenizer_pairs_them(tmp_path, architecture, vocabulary):
    plain.save_small(tmp_path, f"{architecture}ForQuestionAnswering")
    plain.tokenizer(vocabulary).save_pretrained(tmp_path)
    encoded = plain.tokenizer(vocabulary)("How long?", TEXT, return_tensors="pt")
    output = transformers.AutoModelForQuestionAnswering.from_pretrained(tmp_path).requires_grad_(False)(**encoded)
    in_text = torch.tensor([segment == 1 for segment in encoded.sequence_ids()])
    starts, ends = (logits[0, in_text].softmax(-1) for logits in (output.start_logits, output.end_logits))
    found = [span.probability for span in mlm.answer_question("How long?", TEXT, tmp_path).spans]
    assert found == pytest.approx(torch.outer(starts, ends).triu().flatten().topk(3).values.tolist(), abs=1e-4)


@pytest.mark.slow
def test_a_bert_with_segments_finds_berlin_in_a_short_text_and_a_long_one():
    model, text = "deepset/bert-base-cased-squad2", "My name is Sam and I live in Berlin."
    try:
        hf_hub_download(model, "model.safetensors")
    except (HfHubHTTPError, LocalEntryNotFoundError):
        pytest.skip("This model is not in the lab's table, so a mirror of the Hub may lack it.")
    best = mlm.answer_question("Where do I live?", text, model).spans[0]
    assert (best.text, best.probability) == ("Berlin", pytest.approx(0.791, abs=1e-3))
    assert mlm.answer_question("Where do I live?", FILLER[:2640] + text, model).spans[0].text == "Berlin"


@pytest.mark.slow
def test_a_long_text_is_read_in_windows():
    result = mlm.answer_question("How long did we stay?", FILLER + TEXT)
    assert (result.spans[0].text, result.spans[0].start) == ("three nights", len(FILLER) + TEXT.index("three"))
    assert "windows" in result.notes[0]
    assert "window of the first 512" in mlm.sentiment(FILLER).notes[0]


def test_a_model_without_that_head_is_refused():
    with pytest.raises(mlm.InputError, match="must be one of"):
        mlm.sentiment(TEXT, model="bert-base-uncased")
    with pytest.raises(mlm.InputError, match="no trained sentiment head"):
        mlm.sentiment(TEXT, model=str(plain.folder(plain.BERT)))
