"""The scheduler runs a failed batch again pass by pass, which would hide a fault and only be slow."""

import random
from concurrent.futures import ThreadPoolExecutor

NOUNS = ["dog", "king", "river", "doctor"]


def test_every_kind_of_pass_can_share_the_workers_and_no_batch_fails(server, caplog, small_weights):
    def asked(number):
        text = f"The {NOUNS[number]} was {'very ' * number}[MASK] in the end."
        whole = text.replace("[MASK]", "old")
        return [
            *((name, {"text": text}) for name in ("fill_mask", "compare", "attention", "heads", "layers", "anatomy")),
            ("next_sentence", {"first": "Hi.", "second": f"{number}."}),
            ("heads", {"text": f"Hi. [SEP] {number}."}),
            ("score", {"text": whole}),
            ("write", {"text": whole, "length": 3}),
            ("meanings", {"word": "end", "sentences": [whole, "The end."], "layer": 1}),
        ]

    requests = [request for number in range(4) for request in asked(number)]
    random.Random(0).shuffle(requests)
    with ThreadPoolExecutor(len(requests)) as pool:
        replies = pool.map(lambda request: server.call(*request), requests)
        assert [data for event, data in replies if event != "complete"] == []
    assert "one by one" not in caplog.text
