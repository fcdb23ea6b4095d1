"""Shows long work: its progress and Stop while it runs, and a way to go on once it is stopped."""

import time
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakMethod

import streamlit as st

from optprec_ui.limits import MAX_WORK_SECONDS
from optprec_ui.session.turns import turns
from optprec_ui.session.work import Job

from .widgets import problem

T = TypeVar("T")

_QUIET_SECONDS = 0.6
_POLL_SECONDS = 0.15
_LONGEST_PAUSE_SECONDS = 2


@turns.given_up()
def show_until(job: Job[Any], bar: Any, enough: Callable[[], bool] = lambda: False) -> None:
    """Keep a progress bar current, and let Streamlit end the run for new input, such as Stop."""
    start = due = time.monotonic()
    shown = None
    while job.running and not enough():
        # Each message costs the server time, most of all when many users wait for it. So the bar
        # is drawn only when it has moved, and less often the longer the wait is.
        now, progress = time.monotonic(), (job.progress.share, job.progress.doing)
        if progress != shown and now >= due:
            bar.progress(*progress)
            shown, due = progress, now + min((now - start) / 2, _LONGEST_PAUSE_SECONDS)
        # Streamlit looks for new input whenever its state is read.
        st.session_state.get("followed")
        job.wait(_POLL_SECONDS)


@turns.given_up()
def follow(job: Job[Any]) -> None:
    """Wait for a job. If that takes a while, float its progress and a Stop above the page."""
    name = _name(job)
    # Once it is on show, a new run of the script must not make it blink.
    if not job.wait(0 if st.session_state.get("followed") == name else _QUIET_SECONDS):
        return
    st.session_state.followed, slot = name, st.empty()
    row = slot.container(
        horizontal=True, wrap=False, vertical_alignment="center", key=f"floating-progress-{name}"
    )
    bar = row.empty()
    row.button(
        "Stop", on_click=_weakly(job.stop), key=f"stop-{name}", help="Keep what is done so far."
    )
    show_until(job, bar)
    slot.empty()


def result_of(job: Job[T], what: str) -> T | None:
    """Follow a job and return its result. If it has none, say why, and offer to go on."""
    with st.container(key=f"offscreen-{_name(job)}"):
        follow(job)
    # One slot either way, so that what stands below it stays mounted.
    with st.empty():
        if job.problem:
            problem(str(job.problem))
        elif job.state == "stopped":
            when = f" after {MAX_WORK_SECONDS} s" if job.timed_out else ""
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"{what} was stopped{when}.")
                st.button("Go on", on_click=_weakly(job.resume), key=f"resume-{_name(job)}")
    return job.result


def _weakly(method: Callable[[], None]) -> Callable[[], None]:
    """Streamlit keeps a button's callback for the whole visit, which must not keep its job."""
    reference = WeakMethod(method)

    def call() -> None:
        if alive := reference():
            alive()

    return call


def _name(job: Job[Any]) -> str:
    return f"{id(job):x}"
