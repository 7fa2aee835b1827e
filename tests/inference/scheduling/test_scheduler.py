"""The scheduler's rules, on a scripted network. `tests/web/serving/test_load.py` checks them on the real server."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlm.errors import BusyError, CallerLeftError
from mlm.inference.passes import Output, Pass
from mlm.inference.scheduling import scheduler as scheduling
from mlm.inference.scheduling.batching import CPU_LIMITS, choose_batch
from mlm.inference.scheduling.caller import Caller, Progress, calling_as
from mlm.inference.scheduling.scheduler import PassFailedError, Scheduler
from tests.serving import eventually

POISON = -1


class Echo:
    """Answers with the pass's first id. It stops in each batch until `gate` opens."""

    device = "cpu"

    def skips_padding(self, _one):
        return False

    def __init__(self):
        self.gate, self.entered, self.finished = threading.Event(), threading.Event(), []
        self.threads = set()

    def run(self, passes, between_layers):
        self.threads.add(threading.current_thread().name)
        self.entered.set()
        self.gate.wait(60)
        between_layers()
        if any(POISON in one.ids for one in passes):
            raise RuntimeError("poisoned")
        self.finished.append([one.ids[0] for one in passes])
        return [Output(str(one.ids[0]), ()) for one in passes]


class Bench:
    def __init__(self, pool):
        self.pool, self.scheduler, self.network = pool, Scheduler(), Echo()

    def ask(self, *numbers, length=10, **caller):
        """Returns once the request is waiting in a lane, or has ended."""
        visitor = Caller(served=True, **caller)

        def run():
            with calling_as(visitor):
                outputs = self.scheduler.run(self.network, [Pass((number,) * length) for number in numbers])
            return [int(output.device) for output in outputs]

        future = self.pool.submit(run)
        eventually(lambda: visitor.admitted or future.done(), 0.001)
        assert self.network.entered.wait(60)
        return future

    def slice(self, work):
        """Returns once the slice is waiting behind the batch in hand."""
        waiting = len(self.scheduler._slices)
        future = self.pool.submit(self.scheduler.run_slice, work, self.network.finished)
        eventually(lambda: len(self.scheduler._slices) > waiting, 0.001)
        return future


@pytest.fixture
def bench():
    with ThreadPoolExecutor(40) as pool:
        bench = Bench(pool)
        yield bench
        bench.network.gate.set()
    bench.scheduler.close()


def test_waiting_requests_share_a_batch_by_length_and_twins_share_a_pass(bench):
    asked = [bench.ask(0), bench.ask(1), bench.ask(2, length=100), bench.ask(3), bench.ask(1), bench.ask(0)]
    bench.network.gate.set()
    assert [future.result(60) for future in asked] == [[0], [1], [2], [3], [1], [0]]
    assert bench.ask(3, 1).result(60) == [3, 1]
    assert bench.network.finished == [[0], [1, 3], [2]]


def test_a_bad_pass_fails_alone_and_the_scheduler_goes_on(bench, caplog):
    asked = [bench.ask(number) for number in (0, 1, POISON, 2)]
    bench.network.gate.set()
    with pytest.raises(PassFailedError):
        asked.pop(2).result(60)
    assert [future.result(60) for future in asked] == [[0], [1], [2]]
    assert bench.ask(5).result(60) == [5]
    assert caplog.messages == ["A batch of 3 failed (RuntimeError), so its passes run one by one."]


def test_a_short_request_overtakes_a_long_batch_between_its_layers(bench):
    long, short = bench.ask(1, 2, length=500), bench.ask(3)
    bench.network.gate.set()
    assert (long.result(60), short.result(60)) == ([1, 2], [3])
    assert bench.network.finished == [[3], [1], [2]]


def test_long_jobs_finish_in_turn_and_know_their_place(bench):
    places = []
    jobs = [bench.ask(n, n + 1, length=500, session=str(n), on_progress=places.append) for n in (1, 3, 5)]
    eventually(lambda: Progress("Waiting: you are number 3 in line", is_in_line=True) in places)
    bench.network.gate.set()
    assert [job.result(60) for job in jobs] == [[1, 2], [3, 4], [5, 6]]
    assert bench.network.finished == [[1], [2], [3], [4], [5], [6]]


def test_a_queue_of_long_jobs_takes_smaller_batches_than_one_job_alone(bench):
    jobs = [bench.ask(number, length=200, session=str(number)) for number in (1, 2, 3)]
    bench.network.gate.set()
    assert [job.result(60) for job in jobs] == [[1], [2], [3]]
    assert bench.ask(4, 5, length=200).result(60) == [4, 5]
    assert bench.network.finished == [[1], [2], [3], [4, 5]]


def test_a_small_step_of_a_planned_long_job_waits_for_short_requests(bench):
    asked = [bench.ask(1), bench.ask(2, planned_tokens=500), bench.ask(3)]
    bench.network.gate.set()
    assert [each.result(60) for each in asked] == [[1], [2], [3]]
    assert bench.network.finished == [[1], [3], [2]]


def test_a_gpu_takes_larger_batches(bench):
    bench.network.device = "cuda"
    bench.network.gate.set()
    bench.ask(1, 2, 3, 4, length=500).result(60)
    assert bench.network.finished == [[1, 2, 3, 4]]


def test_slices_take_turns_with_a_long_job(bench):
    long = bench.ask(1, 2, 3, length=500)
    slices = [bench.slice(lambda finished: finished.append("slice") or len(finished)) for _ in range(2)]
    bench.network.gate.set()
    assert (long.result(60), [each.result(60) for each in slices]) == ([1, 2, 3], [2, 4])
    assert bench.network.finished == [[1], "slice", [2], "slice", [3]]


def test_a_short_request_goes_before_a_slice_that_came_first(bench):
    bench.ask(1)
    seen, short = bench.slice(list), bench.ask(2)
    bench.network.gate.set()
    assert (short.result(60), seen.result(60)) == ([2], [[1], [2]])


def test_a_slice_fails_in_its_caller_and_the_scheduler_goes_on(bench):
    bench.ask(1)
    failing, following = bench.slice(lambda _: 1 / 0), bench.slice(len)
    bench.network.gate.set()
    with pytest.raises(ZeroDivisionError):
        failing.result(60)
    assert (following.result(60), bench.ask(2).result(60)) == (1, [2])


def test_a_job_runs_only_as_long_as_someone_waits_for_it(bench):
    left, progress = threading.Event(), []
    leaver = bench.ask(
        1, 2, 3, length=500, has_left=left.is_set, on_progress=lambda p: (progress.append(p), left.set())
    )
    stayer = bench.ask(3, length=500)
    with pytest.raises(CallerLeftError):
        leaver.result(60)
    bench.network.gate.set()
    assert stayer.result(60) == [3]
    assert bench.network.finished == [[1], [3]]
    assert progress[0].message == "Reading"


def test_a_full_lane_refuses_new_work_and_then_recovers(bench):
    bench.scheduler._short.max_tokens = 20
    admitted = [bench.ask(1, session="a"), bench.ask(2, session="b"), bench.ask(2, session="c")]
    with pytest.raises(BusyError):
        bench.ask(3).result(60)
    bench.network.gate.set()
    assert [future.result(60) for future in admitted] == [[1], [2], [2]]
    assert bench.ask(3).result(60) == [3]


def test_a_second_worker_takes_the_queue_and_each_then_has_one_share_of_the_cores(bench, monkeypatch):
    shares = []
    monkeypatch.setattr(scheduling.CORES, "share", shares.append)
    bench.scheduler = Scheduler(workers=2)
    asked = [bench.ask(1, length=500), bench.ask(2)]
    eventually(lambda: len(bench.network.threads) == 2)
    bench.network.gate.set()
    assert [each.result(60) for each in asked] == [[1], [2]]
    assert 2 in shares
    eventually(lambda: not bench.scheduler._busy)
    shares.clear()
    assert bench.ask(3).result(60) == [3]
    assert set(shares) == {1}


def test_a_gpu_and_the_slices_keep_to_one_thread(bench):
    bench.scheduler, bench.network.device = Scheduler(workers=3), "mps"
    asked = [bench.ask(number, length=500) for number in range(6)]
    where = bench.slice(lambda _: threading.current_thread().name)
    bench.network.gate.set()
    assert [each.result(60) for each in asked] == [[number] for number in range(6)]
    assert bench.network.threads == {where.result(60)} == {"mlm-worker-0"}


def test_the_cache_forgets_the_oldest(bench):
    bench.network.gate.set()
    passes = [Pass((number,) * 100) for number in range(scheduling.CACHE_SIZE // 100)]
    bench.scheduler.run(bench.network, passes)
    remembered = bench.scheduler.cached(bench.network, passes)
    assert passes[-1] in remembered
    assert passes[0] not in remembered


@given(st.lists(st.integers(1, 512), min_size=1))
def test_a_batch_holds_the_first_pass_and_stays_within_its_size(lengths):
    chosen = choose_batch([Pass((0,) * length) for length in lengths])
    assert chosen[0] == 0
    assert len(set(chosen)) == len(chosen)
    assert max(lengths[index] for index in chosen) * len(chosen) <= CPU_LIMITS.tokens


@given(st.lists(st.integers(1, 512), min_size=1))
def test_a_batch_that_skips_its_padding_takes_the_line_in_order(lengths):
    chosen = choose_batch([Pass((0,) * length) for length in lengths], skips_padding=True)
    assert chosen == list(range(max(1, len(chosen))))
    assert sum(lengths[: len(chosen)]) <= CPU_LIMITS.tokens
    assert max(lengths[: len(chosen)]) * len(chosen) <= 2 * CPU_LIMITS.tokens
