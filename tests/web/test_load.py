"""Many visitors at once, on the real server. Speed is measured in `benchmarks/`."""

import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import gradio as gr
import httpx
import numpy as np
import pytest

from mlm.errors import CallerLeftError
from mlm.inference.caller import Progress, current_caller
from mlm.web import api, boundary, gate, tuning
from mlm.web.server import Lab
from tests import plain

NOUNS = ["dog", "king", "river", "doctor", "train", "violin", "garden", "storm"]


def test_everyone_in_a_mixed_crowd_gets_their_own_answer(server):
    requests = []
    for index, noun in enumerate(NOUNS * 3):
        text = f"The {noun} was {'very ' * (index % 7)}[MASK] on day {index}."
        model = [plain.BERT, "roberta-base", "ModernBERT-base"][index % 3]
        requests += [("fill_mask", text, model), ("compare", text, model), ("fill_mask", f"No blank {index}", model)]
    random.Random(0).shuffle(requests)
    with ThreadPoolExecutor(len(requests)) as pool:
        replies = list(pool.map(lambda asked: server.call(asked[0], {"text": asked[1], "model": asked[2]}), requests))
    for (endpoint, text, model), (event, data) in zip(requests, replies, strict=True):
        if "[MASK]" not in text:
            assert (event, data["error"][:11]) == ("error", "Add a blank")
            continue
        expected = [(data[0].get("masked", data[0]), plain.at_blank(text, model))]
        if endpoint == "compare":
            prefix = plain.tokenizer("gpt2")(text.partition(" [MASK]")[0]).input_ids
            expected.append((data[0]["causal"], np.exp(plain.log_probabilities(prefix, "gpt2")[-1])))
        for prediction, probabilities in expected:
            found = [candidate["probability"] for candidate in prediction["blanks"][0]["candidates"]]
            assert found == pytest.approx(np.sort(probabilities)[:-6:-1], abs=1e-4)


class Endless:
    """A server with one experiment that runs until it is released or its visitor leaves."""

    def __init__(self, monkeypatch):
        self.started, self.abandoned, self.release = threading.Semaphore(0), threading.Event(), threading.Event()

        def endless(text: str):
            self.started.release()
            try:
                current_caller().wait(self.release.wait, lambda: Progress("Working"))
            except CallerLeftError:
                self.abandoned.set()
            raise RuntimeError(text)

        monkeypatch.setattr(api, "EXPERIMENTS", [endless])
        monkeypatch.setattr(boundary, "_places", threading.BoundedSemaphore(2))
        with Lab(analytics_enabled=False) as self.demo:
            api.add_endpoints()
        self.demo.queue(default_concurrency_limit=None)
        monkeypatch.setattr(gate, "MAX_REQUESTS", 2)
        self.address = gr.Blocks.launch(self.demo, prevent_thread_lock=True, quiet=True)[1] + "gradio_api/call/endless"

    def join(self):
        return f"{self.address}/{httpx.post(self.address, json={'data': ['zebracrossing']}).json()['event_id']}"

    def error(self, stream):
        return json.loads(httpx.get(stream, timeout=60).text.split("data: ")[-1])["error"]


@pytest.fixture
def endless(monkeypatch):
    running = Endless(monkeypatch)
    yield running
    running.release.set()
    running.demo.close()


def test_work_stops_when_its_visitor_leaves(endless):
    with httpx.stream("GET", endless.join()):
        assert endless.started.acquire(timeout=60)
    assert endless.abandoned.wait(60)


def test_the_excess_hears_busy_and_a_fault_logs_no_text(endless, caplog):
    admitted = [endless.join(), endless.join()]
    assert all(endless.started.acquire(timeout=60) for _ in admitted)
    assert "busy" in endless.error(endless.join())
    tuning.tune_running(endless.demo)
    refused = httpx.post(endless.address, json={"data": ["text"]})
    assert (refused.status_code, "busy" in refused.json()["error"]) == (503, True)
    endless.release.set()
    assert all("RuntimeError" in endless.error(stream) for stream in admitted)
    assert "RuntimeError" in endless.error(endless.join())
    assert "RuntimeError" in caplog.text
    assert "zebracrossing" not in caplog.text
