"""Thirty users at once on one server, each uploading, stepping and drawing without a pause."""

import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from . import harness
from .visitor import Visitor, connect

USERS = 30
ROUNDS = 30
ROWS = 10_000


def take_turn(visitor: Visitor, user: int, turn: int, rows: int = ROWS) -> float:
    """Upload a new file, step, and draw; raise if anything is amiss. Return the time taken."""
    name, rng = f"user{user}x", np.random.default_rng([user, turn])
    y = np.arange(rows) % 10 == 0
    points = zip(rng.normal(size=(rows, 2)) + 2 * y[:, None], y, strict=True)
    lines = [f"{name}a,{name}b,label", *(f"{a:.4f},{b:.4f},{label}" for (a, b), label in points)]
    start = time.perf_counter()
    for act in (
        lambda: visitor.upload(f"{name}.csv", "\n".join(lines).encode()),
        lambda: visitor.press("Explore"),
        lambda: visitor.post(type="stage", stage=user % 5, cue=visitor.player["live"]["cue"]),
        lambda: visitor.post(type="add", stroke=str(turn), positive=False, spots=[[0, 0]]),
    ):
        act()
        if any(element.HasField("exception") for element in visitor.elements):
            raise RuntimeError(f"User {user} met an error.")
        page = b"".join(element.SerializeToString() for element in visitor.elements)
        # Names are followed by a full stop or a quote, which base64 never holds.
        if (seen := set(re.findall(rb'user(\d+)x[ab]?[."\\]', page))) != {b"%d" % user}:
            raise RuntimeError(f"User {user} saw the data of {seen}.")
    if visitor.player["live"]["stage"] != user % 5 or not visitor.player["parcel"]["frames"]:
        raise RuntimeError(f"User {user} lost their stage or their fit.")
    return time.perf_counter() - start


def main() -> None:
    with ExitStack() as stack:
        log = Path(stack.enter_context(tempfile.TemporaryDirectory()), "log")
        server = stack.enter_context(harness.serving(log))
        pool = stack.enter_context(ThreadPoolExecutor(USERS))
        sockets = [stack.enter_context(connect(server.address)) for _ in range(USERS)]
        visitors = list(pool.map(partial(Visitor, server.address), sockets))
        alone = median(take_turn(visitors[0], 0, ROUNDS + turn) for turn in range(5))
        print("| Round | Server's memory | A turn, median | Against one user alone |")
        print("|---|---|---|---|")
        for turn in range(1, ROUNDS + 1):
            times = list(pool.map(partial(take_turn, turn=turn), visitors, range(USERS)))
            if turn == 1 or turn % 5 == 0:
                memory, typical = psutil.Process(server.pid).memory_info().rss / 1e6, median(times)
                print(
                    f"| {turn} | {memory:,.0f} MB | {typical:.1f} s | {typical / alone:.0f}× |",
                    flush=True,
                )
        if "Traceback" in log.read_text():
            raise RuntimeError(log.read_text())


if __name__ == "__main__":
    main()
