"""Thirty users at once on one server, each uploading, stepping and drawing without a pause."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from tests.support import harness
from tests.support.visitor import Visitor, connect, take_turn

USERS = 30
ROUNDS = 30
ROWS = 10_000


def main() -> None:
    with ExitStack() as stack:
        log = Path(stack.enter_context(tempfile.TemporaryDirectory()), "log")
        server = stack.enter_context(harness.serving(log))
        pool = stack.enter_context(ThreadPoolExecutor(USERS))
        sockets = [stack.enter_context(connect(server.address)) for _ in range(USERS)]
        visitors = list(pool.map(partial(Visitor, server.address), sockets))
        alone = median(take_turn(visitors[0], 0, ROUNDS + turn, ROWS) for turn in range(5))
        print("| Round | Server's memory | A turn, median | Against one user alone |")
        print("|---|---|---|---|")
        for turn in range(1, ROUNDS + 1):
            times = list(pool.map(partial(take_turn, turn=turn, rows=ROWS), visitors, range(USERS)))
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
