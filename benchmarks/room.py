"""A fill, while a class of 100 works through a live room as its pages would."""

import json
import random
import statistics
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks import harness
from benchmarks.harness import CLASS_SIZE, LAB, Row, Server, Session, duration, new_sentences, percentile_95
from benchmarks.latency import short_request

SENTENCES = 3
THINKING_SECONDS = 1, 8
STAGE_SECONDS = {"reveal": 16, "next": 8}  # how long the teacher waits before each
IDLE_SECONDS = 60


def room() -> Iterator[Row]:
    key, moved = uuid.uuid4().hex, dict[tuple[str, int], float]()
    with harness.warm(LAB) as server, ThreadPoolExecutor(CLASS_SIZE + 2) as pool:
        idle = statistics.median(short_request(server) for _ in range(30))
        code = server.view("room.begin", sheet="\n".join(new_sentences(SENTENCES)), key=key)["result"]["code"]
        students = [pool.submit(_take_part, server, code, random.Random(seed)) for seed in range(CLASS_SIZE)]
        teacher, waits, requests = pool.submit(_teach, server, code, key, moved), [], pool.submit(_sit_idle, server)
        while not teacher.done():
            waits.append(short_request(server))
        teacher.result()
        delays = [seen - moved["reveal", at] for student in students for at, seen in student.result().items()]
    yield harness.slow_down("One fill beside a room of 100, median", idle, statistics.median(waits), 2)
    slowest = percentile_95(waits)
    yield Row("The same, 95th percentile", "", duration(slowest), f"{slowest / idle:.1f}× idle")
    seen = f"median {duration(statistics.median(delays))}, last {duration(max(delays))}"
    yield Row(f"From Reveal until a student has it, over {len(delays)}", "", seen, "", "2 s", max(delays) <= 2)
    count = requests.result()
    yield Row("An idle student's requests in a minute", "", str(count), "", "3", count <= 3)


def _teach(server: Server, code: str, key: str, moved: dict[tuple[str, int], float]) -> None:
    for at in range(SENTENCES):
        for move, seconds in STAGE_SECONDS.items():
            server.view("room.answer", code=code, key=key)
            time.sleep(seconds)
            moved[move, at] = time.monotonic()
            server.view("room.act", code=code, key=key, move=move, at=str(at))
    server.view("room.act", code=code, key=key, move="close")


def _next_turn(server: Server, code: str, turn: str) -> str:
    with server.connect() as connection:
        return str(json.loads(harness.fetch(connection, f"/lab-rooms/{code}?turn={turn}"))["turn"])


def _sit_idle(server: Server) -> int:
    code = server.view("room.begin", sheet="A _.", key=uuid.uuid4().hex)["result"]["code"]
    turn, count, end = _next_turn(server, code, ""), 0, time.monotonic() + IDLE_SECONDS
    while time.monotonic() < end:
        turn, count = _next_turn(server, code, turn), count + 1
    return count


def _take_part(server: Server, code: str, dice: random.Random) -> dict[int, float]:
    """When each sentence's answers arrived."""
    ask = partial(server.view, session=Session(), code=code, student=uuid.uuid4().hex)
    revealed: dict[int, float] = {}
    while "stage" in (scene := ask("room.answer")["result"]):
        at = scene["number"] - 1
        if scene["stage"] == "revealed":
            revealed.setdefault(at, time.monotonic())
        elif not scene["guess"]:
            time.sleep(dice.uniform(*THINKING_SECONDS))
            ask("room.act", move="guess", at=str(at), word=dice.choice(["box", "key", "cat", "letter"]))
            continue
        while _next_turn(server, code, scene["turn"]) == scene["turn"]:
            pass
    return revealed
