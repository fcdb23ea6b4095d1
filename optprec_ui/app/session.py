"""What Streamlit keeps for each user, and the fitting of their scene with progress shown."""

import time

import streamlit as st

from optprec_core.explain.run import Run
from optprec_core.program import SolverError

from ..scene.model import Scene, gallery_scene
from ..scene.runs import Runs
from ..scene.workspace import Workspace

_QUIET_SECONDS = 0.6
_PROGRESS_SECONDS = 0.15


def workspace() -> Workspace:
    """This user's scene and its history."""
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace(gallery_scene())
    space: Workspace = st.session_state.workspace
    return space


def runs() -> Runs:
    """This user's fits."""
    cache: Runs = st.session_state.setdefault("runs", Runs())
    return cache


def fitted(scene: Scene) -> tuple[Run | None, str | None]:
    """Return the scene's run, or else what to tell the user instead.

    A fit that takes a while shows its progress and a button to stop it.
    """
    if hint := scene.points.lacking:
        return None, hint
    slot, bar = st.empty(), None
    due = time.monotonic() + _QUIET_SECONDS

    def progress(n_solved: int) -> None:
        nonlocal bar, due
        if time.monotonic() < due:
            return
        if bar is None:
            row = slot.container(
                horizontal=True,
                wrap=False,
                vertical_alignment="center",
                key=f"floating-progress-{len(scene.forced)}",
            )
            bar = row.progress(0)
            row.button(
                "Stop",
                on_click=runs().stop,
                key=f"stop-{len(scene.forced)}",
                help="Keep the stages solved so far.",
            )
        most = scene.settings.max_stages
        bar.progress(n_solved / most, f"Solved {n_solved} of at most {most} stages")
        due = time.monotonic() + _PROGRESS_SECONDS

    try:
        outcome: tuple[Run | None, str | None] = runs().of(scene, progress), None
    except (SolverError, ValueError) as error:
        outcome = None, str(error)
    slot.empty()
    return outcome
