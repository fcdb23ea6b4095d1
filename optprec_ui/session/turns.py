"""Lets the threads of a server do their short work one after another.

NumPy lets go of Python's lock in nearly every call. Threads that compute at once hand it back and
forth thousands of times a second, which costs half as much again as their work.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """A turn that lasts more than `patience` seconds goes on beside the next, and holds none up."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._head_of_queue = threading.Lock()
        self._ended, self._overdue = threading.Event(), 0.0
        self._own = threading.local()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Wait for this thread's turn."""
        self._begin()
        try:
            yield
        finally:
            self._end()

    @contextmanager
    def given_up(self) -> Iterator[None]:
        """Let others go first while this thread waits for something, and then queue again."""
        had_turn = self._end()
        yield
        if had_turn:
            self._begin()

    def _begin(self) -> None:
        with self._head_of_queue:
            self._ended.wait(self._overdue - time.monotonic())
            self._ended = self._own.ended = threading.Event()
            self._overdue = time.monotonic() + self._patience

    def _end(self) -> bool:
        if ended := vars(self._own).pop("ended", None):
            ended.set()
        return ended is not None


turns = Turns(patience=0.5)
