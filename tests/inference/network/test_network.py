import numpy as np
import pytest

from mlm.inference.passes import AllHeads, Pass, Read
from mlm.inference.registry import get_model
from tests import plain


def test_a_short_pair_shares_a_batch_with_a_longer_text():
    model = get_model(plain.BERT, "masked")
    ids, segments = model.tokenizer.encode_pair("It rained.", "We left.")
    longer = model.tokenizer.wrap(model.tokenizer.encode("The old farmer fed his dog and closed the gate.").ids)

    def together_and_apart(*passes):
        return model.network.run(passes), [model.network.run([one])[0] for one in passes]

    (pair, text), apart = together_and_apart(Pass(ids, segments=segments), Pass(longer, (Read(2, 1),)))
    assert pair.verdict == pytest.approx(apart[0].verdict, abs=1e-3)
    assert text.readings[0].top[0].logit == pytest.approx(apart[1].readings[0].top[0].logit, abs=1e-3)
    inspected = Pass(ids, segments=segments, inspection=AllHeads()), Pass(longer, inspection=AllHeads())
    for shared, alone in zip(*together_and_apart(*inspected), strict=True):
        np.testing.assert_allclose(shared.numbers, alone.numbers, atol=1e-4)


def test_a_pair_is_watched_in_a_model_with_no_next_sentence_head(small_model):
    model = get_model(small_model, "masked")
    ids, segments = model.tokenizer.encode_pair("It rained.", "We left.")
    [output] = model.run([Pass(ids, segments=segments, watch=(0, 0))])
    assert np.sum(output.attention.weights, axis=-1) == pytest.approx([1] * len(ids))
