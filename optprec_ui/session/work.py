"""Long work, run in one way: with progress, a stop, and a way to go on.

A piece of work is a generator function. It yields its `Progress` between steps and returns its
result. A `Job` takes those steps on a thread, so that a stop is answered at once however long a
step is. The thread runs only while somebody waits for it, so the work ends when its user leaves,
and goes on when they are back.
"""

import threading
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, ParamSpec, TypeVar

from optprec_core.solver.highs import SolverError

from ..limits import MAX_WORK_SECONDS
from .turns import turns

T = TypeVar("T")
P = ParamSpec("P")


@dataclass(frozen=True)
class Progress(Generic[T]):
    """The share that is done, what is being done, and the result if the work stopped here."""

    share: float
    doing: str
    so_far: T | None = None


Work = Generator[Progress[T], None, T]


@dataclass(frozen=True)
class Call(Generic[T]):
    """A function with its arguments, and so the key of what it computes.

    The function sees nothing but the arguments, so no part of the key can be forgotten.
    """

    function: Callable[..., T]
    arguments: tuple[Any, ...]

    @cached_property
    def value(self) -> T:
        """What the function returns, computed once."""
        return self.function(*self.arguments)


def call(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> Call[T]:
    """Make a `Call` whose arguments the type checker holds against the function."""
    if named:
        raise TypeError(f"Pass {', '.join(named)} by position, so that equal calls are equal.")
    return Call(function, arguments)


def finished(work: Work[T]) -> T:
    """Do a piece of work here and now, where nobody could stop it."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def step_deadline() -> float:
    """When a solver that starts now must give up, since no stop can reach it."""
    return time.monotonic() + MAX_WORK_SECONDS


class Job(Generic[T]):
    """A piece of work on its way. Any number of threads may wait for it, stop it or read it.

    Attributes
    ----------
    state : {"running", "stopped", "finished"}
    progress : Progress
    problem : Exception or None
        Why the work failed. Its message is meant for the user.
    timed_out : bool
        Whether it stopped by itself, after working for `limit` seconds.
    """

    def __init__(self, work: Call[Work[T]], limit: float | None = MAX_WORK_SECONDS) -> None:
        self.work = work
        self.state: Literal["running", "stopped", "finished"] = "running"
        self.progress: Progress[T] = Progress(0, "Starting")
        self.problem: Exception | None = None
        self.timed_out = False
        self._limit, self._worked = limit, 0.0
        self._changed = threading.Condition()
        self._wanted_until = 0.0
        self._has_thread = False
        self._unreported: Progress[T] | Exception | None = None
        self._fault: Exception | None = None

    @classmethod
    def done(cls, work: Call[Work[T]], result: T) -> "Job[T]":
        """A job whose result has come from elsewhere."""
        job = cls(work)
        job.state, job.progress = "finished", Progress(1, "Finished", result)
        return job

    @property
    def running(self) -> bool:
        return self.state == "running"

    @property
    def result(self) -> T | None:
        """What the work returned, or else what it has so far."""
        if self._fault:
            raise self._fault
        return self.progress.so_far

    def wait(self, seconds: float) -> bool:
        """Let the work go on for at most this long, and tell whether it is still running."""
        with self._changed:
            # Twice as long, so that the work does not pause between two waits.
            self._wanted_until = max(self._wanted_until, time.monotonic() + 2 * seconds)
            if self.running and not self._has_thread:
                self._has_thread = True
                # Unlike an executor's, a daemon thread does not hold up the server's exit.
                threading.Thread(target=self._take_steps, daemon=True).start()
            return not self._changed.wait_for(lambda: not self.running, seconds)

    def work_for(self, seconds: float) -> bool:
        """The same as `wait` where there are no threads. A step that has begun is finished."""
        until = time.monotonic() + seconds
        while self.running and time.monotonic() < until:
            self._take_step()
        return self.running

    def complete(self) -> None:
        """Wait until the work is finished or stopped."""
        while self.wait(0.2):
            pass

    def stop(self) -> None:
        """Keep the result so far. A step that is under way is reported only after `resume`."""
        with self._changed:
            if self.running:
                self.state = "stopped"
                self._changed.notify_all()

    def resume(self) -> None:
        """Go on from where the work was stopped."""
        with self._changed:
            if self.state == "stopped":
                self.state, self.timed_out, self._worked = "running", False, 0.0
                self._report()

    def _take_steps(self) -> None:
        with turns.taken():
            while self._is_wanted():
                self._take_step()

    def _take_step(self) -> None:
        start = time.monotonic()
        outcome: Progress[T] | Exception
        try:
            outcome = next(self.work.value)
        except Exception as end:  # noqa: BLE001 (`result` raises a fault again)
            outcome = end
        with self._changed:
            self._unreported = outcome
            self._worked += time.monotonic() - start
            if self.running:
                self._report()
        # Its traceback holds this frame, and that cycle would keep the result in memory.
        del outcome

    def _is_wanted(self) -> bool:
        with self._changed:
            self._has_thread = self.running and time.monotonic() < self._wanted_until
            return self._has_thread

    def _report(self) -> None:
        outcome, self._unreported = self._unreported, None
        if outcome is None:
            return
        if isinstance(outcome, Progress):
            self.progress = outcome
            if self._limit is not None and self._worked > self._limit:
                self.timed_out = True
                self.stop()
            return
        if isinstance(outcome, StopIteration):
            self.progress = Progress(1, "Finished", outcome.value)
        elif isinstance(outcome, ValueError | OSError | SolverError):
            self.problem = outcome.with_traceback(None)
        else:
            self._fault = outcome
        self.state = "finished"
        self._changed.notify_all()


class Jobs:
    """One user's jobs, which are also their cache: the latest few of each kind of work."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kinds: dict[object, list[Job[Any]]] = {}

    def start(
        self, work: Call[Work[T]], keep: int = 1, limit: float | None = MAX_WORK_SECONDS
    ) -> Job[T]:
        """Return the job of this work, new or not, and `keep` so many of its kind."""
        with self._lock:
            job = self.find(work) or Job(work, limit)
            others = [other for other in self._of(work.function) if other is not job]
            self._kinds[work.function] = [job, *others][:keep]
            return job

    def find(self, work: Call[Work[T]]) -> Job[T] | None:
        """Return the job of this work, if it was started and is still kept."""
        return next((job for job in self._of(work.function) if job.work == work), None)

    def latest(self, function: Callable[..., Work[T]]) -> Job[T] | None:
        """Return the last job of this kind, whatever its arguments."""
        return next(iter(self._of(function)), None)

    def forget(self, job: Job[Any]) -> None:
        """Have this work done afresh when it is next started."""
        with self._lock:
            kind = job.work.function
            self._kinds[kind] = [other for other in self._of(kind) if other is not job]

    def _of(self, function: object) -> list[Job[Any]]:
        return self._kinds.get(function, [])
