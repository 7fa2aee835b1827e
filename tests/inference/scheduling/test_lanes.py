import pytest

from mlm.errors import BusyError
from mlm.inference.scheduling.lanes import Lane


def order(lane, *jobs):
    turns = [lane.join(session, tokens, True) for session, tokens in jobs]
    return [lane.ahead_of(turn) for turn in turns]


def test_a_small_job_overtakes_a_large_one_even_of_its_own_session():
    assert order(Lane(100, 10**6), ("a", 5_000), ("b", 200), ("a", 300)) == [2, 0, 1]


def test_a_session_with_many_jobs_delays_only_itself():
    assert order(Lane(100, 10**6), *[("greedy", 500)] * 4, ("other", 600)) == [0, 2, 3, 4, 1]


def test_a_large_job_is_not_overtaken_for_ever():
    lane = Lane(100, 10**6)
    large = lane.join("a", 5_000, True)
    for _ in range(60):
        small = lane.join("b", 200, True)
        lane.served(200)
        lane.leave(small)
    lane.join("b", 200, True)
    assert lane.ahead_of(large) == 0


@pytest.mark.parametrize("limits", [(10, 10**6), (100, 1_050)], ids=["jobs", "tokens"])
def test_one_session_fills_half_the_room_at_most(limits):
    lane = Lane(*limits)
    order(lane, *[("greedy", 100)] * 5)
    with pytest.raises(BusyError):
        lane.join("greedy", 100, True)
    assert len(order(lane, *[(name, 100) for name in "abcde"])) == 5


def test_a_job_keeps_its_place_unless_it_runs_far_over_what_it_announced():
    lane = Lane(100, 10**6)
    first, *_ = [lane.join(name, 500 + number, True) for number, name in enumerate("abc")]
    first.spend(600)
    assert lane.ahead_of(first) == 0
    first.spend(600)
    assert lane.ahead_of(first) == 2
