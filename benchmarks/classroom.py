"""Thirty users at once on one server, each uploading, stepping and drawing without a pause.

`--beside FOLDER` also serves another checkout. The two servers then take turns, a round each.
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from tests.support import harness
from tests.support.visitor import Visitor, connect, take_turn

ROWS = 10_000


class Classroom:
    """A server of the checkout in `folder`, with its users."""

    def __init__(self, stack: ExitStack, folder: Path, users: int) -> None:
        self._log = Path(stack.enter_context(tempfile.TemporaryDirectory()), "log")
        command = harness.streamlit_command(folder / "app.py")
        server = stack.enter_context(harness.serving(self._log, command, folder))
        self._process = psutil.Process(server.pid)
        self._pool = stack.enter_context(ThreadPoolExecutor(users))
        sockets = [stack.enter_context(connect(server.address)) for _ in range(users)]
        self._visitors = list(self._pool.map(partial(Visitor, server.address), sockets))
        # The first upload also imports the reader.
        take_turn(self._visitors[0], 0, 0, ROWS)
        self._turns: list[float] = []
        self._work: list[float] = []

    def play(self, turn: int) -> None:
        """Have every user take a turn."""
        before, act = self._cpu_seconds(), partial(take_turn, turn=turn, rows=ROWS)
        self._turns += self._pool.map(act, self._visitors, range(len(self._visitors)))
        self._work.append(self._cpu_seconds() - before)
        if "Traceback" in self._log.read_text():
            raise RuntimeError(self._log.read_text())

    def figures(self) -> tuple[float, float, float]:
        """Megabytes now, and the median seconds so far of a user's turn and of a round's CPU."""
        return self._process.memory_info().rss / 1e6, median(self._turns), median(self._work)

    def _cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="FOLDER", type=Path)
    parser.add_argument("--users", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    folders = [harness.ROOT, *([options.beside.resolve()] if options.beside else [])]
    with ExitStack() as stack:
        rooms = [Classroom(stack, folder, options.users) for folder in folders]
        print("| Round | Memory, MB | A turn, s | A round's CPU, s |\n|---|---|---|---|")
        for turn in range(1, options.rounds + 1):
            for room in rooms if turn % 2 else reversed(rooms):
                room.play(turn)
            if turn in (1, options.rounds) or turn % 5 == 0:
                columns = zip(*(room.figures() for room in rooms), strict=True)
                cells = map(_cell, columns, (",.0f", ".1f", ".1f"))
                print(f"| {turn} | {' | '.join(cells)} |", flush=True)


def _cell(figures: tuple[float, ...], form: str) -> str:
    ours, *others = figures
    return f"{ours:{form}}" + "".join(f" / {each:{form}} = {ours / each:.2f}" for each in others)


if __name__ == "__main__":
    main()
