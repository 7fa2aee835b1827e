"""A fill, while a class of 100 works through a live room as its pages would."""

import json
import random
import statistics
import threading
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
PULSE_SECONDS = 1.5, 2.5


def room() -> Iterator[Row]:
    key, over = uuid.uuid4().hex, threading.Event()
    with harness.warm(LAB) as server, ThreadPoolExecutor(CLASS_SIZE + 1) as pool:
        idle = statistics.median(short_request(server) for _ in range(30))
        code = server.view("room.begin", sheet="\n".join(new_sentences(SENTENCES)), key=key)["result"]["code"]
        students = [pool.submit(_take_part, server, code, random.Random(seed), over) for seed in range(CLASS_SIZE)]
        teacher, waits = pool.submit(_teach, server, code, key), []
        while not teacher.done():
            waits.append(short_request(server))
        over.set()
        teacher.result()
        guesses = sum(student.result() for student in students)
    yield harness.slow_down("One fill beside a room of 100, median", idle, statistics.median(waits), 2)
    slowest = percentile_95(waits)
    yield Row(
        f"The same, 95th percentile, over {guesses} guesses", "", duration(slowest), f"{slowest / idle:.1f}× idle"
    )


def _teach(server: Server, code: str, key: str) -> None:
    for at in range(SENTENCES):
        for move, seconds in STAGE_SECONDS.items():
            time.sleep(seconds)
            server.view("room.act", code=code, key=key, move=move, at=str(at))


def _take_part(server: Server, code: str, dice: random.Random, over: threading.Event) -> int:
    ask = partial(server.view, session=Session(), code=code, student=uuid.uuid4().hex)
    turn, due, guesses, at = None, None, 0, 0
    while not over.wait(dice.uniform(*PULSE_SECONDS)):
        if has_guessed := due is not None and time.monotonic() > due:
            ask("room.act", move="guess", at=str(at), word=dice.choice(["box", "key", "cat", "letter"]))
            due, guesses = None, guesses + 1
        with server.connect() as connection:
            heard = json.loads(harness.fetch(connection, f"/lab-rooms/{code}"))["turn"]
        if heard != turn or has_guessed:
            turn, scene = heard, ask("room.answer")["result"]
            is_asked, at = scene["stage"] == "guessing" and not scene["guess"], scene["number"] - 1
            due = time.monotonic() + dice.uniform(*THINKING_SECONDS) if is_asked else None
    return guesses
