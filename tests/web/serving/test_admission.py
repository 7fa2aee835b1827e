"""Who gets in, and when their work stops. The work here is scripted, and runs until it is released."""

import json
import threading
import uuid
from collections import deque
from types import SimpleNamespace

import gradio as gr
import httpx
import pytest

import mlm
from mlm.errors import CallerLeftError
from mlm.experiments import EXPERIMENTS, Experiment
from mlm.inference.scheduling.caller import Progress, current_caller
from mlm.web import Lab, panel
from mlm.web.serving import jobs, listeners
from tests.serving import PATIENCE, eventually


class Work:
    def __init__(self):
        self.started, self.abandoned, self.release = [], [], threading.Event()

    def __call__(self, text, *rest):
        self.started.append(text)
        self.arguments = [text, *rest]
        try:
            current_caller().wait(self.release.wait, lambda: Progress("Working"))
        except CallerLeftError:
            self.abandoned.append(text)
            raise
        raise RuntimeError(text)


@pytest.fixture(scope="module")
def lab(launched):
    def endless(text: str, times: int = 3):
        return mlm.fill_mask(text, times)

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(EXPERIMENTS, "endless", Experiment(endless, "endless", {}))
        with Lab() as demo, gr.Tab("Fill"):
            panel("fill")
        with launched(demo) as calls:
            yield calls


@pytest.fixture
def work(monkeypatch):
    work = Work()
    monkeypatch.setattr(mlm, "fill_mask", work)
    monkeypatch.setattr(jobs, "_on_the_way", deque())
    monkeypatch.setattr(listeners, "OPENING_SECONDS", 10 * PATIENCE)
    monkeypatch.setattr(listeners, "GRACE_SECONDS", 0.3)
    yield work
    work.release.set()
    eventually(lambda: not jobs._running)


@pytest.fixture
def session():
    return uuid.uuid4().hex


def call(lab, *data):
    """The address of the answer's stream."""
    return f"{lab.url}/gradio_api/call/endless/{lab.post('call/endless', {'data': data}).json()['event_id']}"


def error(stream):
    return json.loads(httpx.get(stream, timeout=60).text.split("data: ")[-1])["error"]


def test_the_excess_hears_busy_and_a_fault_logs_no_text(lab, work, monkeypatch, caplog):
    monkeypatch.setattr(jobs, "MAX_REQUESTS", 2)
    admitted = []
    for count in 1, 2:
        admitted.append(call(lab, "zebracrossing"))
        eventually(lambda count=count: len(work.started) == len(jobs._running) == count)
    for refused in (
        lab.post("call/endless", {"data": ["text"]}),
        lab.post("call/v2/endless", {"text": "text"}),
        lab.join("endless", "a-client", ["text"]),
    ):
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "5")
        assert "busy" in refused.json()["error"]
    assert "busy" in lab.view("fill.answer")["failed"]
    work.release.set()
    assert all("RuntimeError" in error(stream) for stream in admitted)
    assert "RuntimeError" in error(call(lab, "zebracrossing"))
    assert "RuntimeError" in caplog.text
    assert "zebracrossing" not in caplog.text


@pytest.mark.parametrize(("given", "passed"), [([], [None, 3]), (["a"], ["a", 3]), (["a", 1, "spare"], ["a", 1])])
def test_a_list_of_arguments_is_brought_to_length(lab, work, given, passed):
    work.release.set()
    error(call(lab, *given))
    assert work.arguments == passed


@pytest.mark.parametrize("asker", ["program", "page"])
def test_work_stops_when_its_stream_closes(lab, work, session, monkeypatch, asker):
    if asker == "page":
        lab.ask("fill.answer", {"text": "mine _."}, session)
    stream = f"{lab.url}/gradio_api/queue/data?session_hash={session}" if asker == "page" else call(lab, "mine _.")
    with httpx.stream("GET", stream, timeout=PATIENCE):
        eventually(lambda: work.started)
        lab.ask("fill.answer", {"text": "unheard _."}, "never-listens")
        eventually(lambda: "unheard _." in work.started)
        monkeypatch.setattr(listeners, "OPENING_SECONDS", 0.3)
        assert eventually(lambda: work.abandoned) == ["unheard _."]
    eventually(lambda: "mine _." in work.abandoned)


def test_a_caller_has_longer_to_start_listening_than_to_come_back(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(listeners, "time", clock)
    now, streams = 0, listeners.Listeners()
    late, gone, absent = map(streams.watch, ["late", "gone", "absent"])
    now = 1
    with streams.listening("gone"):  # too briefly for any check to see
        pass
    now = 30
    assert (late(), gone(), absent()) == (False, True, False)
    assert not streams.watch("gone")()  # a new request of a session whose stream had ended
    with streams.listening("late"):
        now = 100
        assert (late(), absent()) == (False, True)
    assert not late()


@pytest.mark.parametrize("order", [(1, 2), (2, 1)], ids=["in order", "overtaken"])
def test_a_newer_ask_stops_the_older_one_in_its_place_alone(lab, work, session, order):
    lab.ask("fill.answer", {"text": "another visitor _."}, f"other-{session}", 0)
    lab.ask("fill.details", {"text": "another view _."}, session, 0)
    lab.ask("fill.answer", {"text": "another purpose _."}, session, 0, "record")
    for number in order:
        lab.ask("fill.answer", {"text": f"ask {number} _."}, session, number)
        eventually(lambda number=number: f"ask {number} _." in work.started)
    stopped = json.loads(lab.output(session)[0])
    assert (stopped["id"], stopped["reply"]["failed"]) == (1, "The request was cancelled.")
    assert (len(work.started), work.abandoned) == (5, ["ask 1 _."])
