"""The sidebar of the Compare page, and the buttons that start and stop a run."""

import streamlit as st

from optprec_core.comparison.datasets import (
    FOLDER_VARIABLE,
    MissingDataError,
)
from optprec_core.comparison.methods import MAX_ROWS, METHODS, N_FOLDS

from ...comparison import running
from ...comparison.running import ComparisonJob, Plan
from ...explorer import Explorer
from ...scene.model import Scene
from ...work import Jobs, call
from ..widgets import problem
from .data import data_controls

PAPER, OWN = "paper", "own"
_SOURCES = {PAPER: "The paper's three sets", OWN: "The explorer's data, or a file"}
_ROW_LIMITS = (250, 500, 1_000, MAX_ROWS, 5_000)


def sidebar(explorer: Explorer) -> tuple[str, Plan]:
    """Ask what to compare on, and how."""
    source = st.radio(
        "Compare on",
        _SOURCES,
        format_func=_SOURCES.__getitem__,
        key="comparison-source",
        persist_state="session",
        help="Imports85, Glass and Sonar, as in the paper; or whatever the explorer has now, "
        "held-out points included. A file that you open here opens in the explorer too.",
    )
    if source == OWN:
        data_controls(explorer)
    st.divider()
    methods = st.pills(
        "Methods of the next run",
        METHODS,
        selection_mode="multi",
        default=list(METHODS),
        format_func=lambda method: METHODS[method].title,
        key="comparison-methods",
        persist_state="session",
        help="“How it is measured”, at the foot of the page, explains each.",
    )
    left, right = st.columns(2)
    n_folds = left.number_input(
        "Folds",
        2,
        20,
        N_FOLDS,
        key="comparison-folds",
        persist_state="session",
        help="The rows are split into this many parts, and each is held out once. The paper "
        "uses 10.",
    )
    seed = right.number_input(
        "Seed",
        0,
        9999,
        0,
        key="comparison-seed",
        persist_state="session",
        help="Another number deals the rows into other folds. Try it, to see how much is luck.",
    )
    max_rows = MAX_ROWS
    if source == OWN and len(explorer.workspace.scene.points.data) > _ROW_LIMITS[0]:
        max_rows = st.select_slider(
            "Most rows",
            _ROW_LIMITS,
            MAX_ROWS,
            format_func="{:,}".format,
            key="comparison-rows",
            persist_state="session",
            help="Larger data is compared on a stratified sample, because Parzen takes time "
            "and memory that grow with the square of the rows.",
        )
    return source, Plan(tuple(m for m in METHODS if m in methods), n_folds, seed, max_rows)


def obstacle(source: str, scene: Scene, plan: Plan) -> str | None:
    """Say why no run can start, if none can."""
    y = scene.points.data.y
    if source == OWN and (y.all() or not y.any()):
        state = "only one class" if len(y) else "no points"
        return (
            f"The explorer has {state}, and a comparison needs positives and negatives. Draw "
            "them there, or choose a dataset or a file in the sidebar."
        )
    return None if plan.methods else "Choose at least one method in the sidebar."


def current_job(jobs: Jobs, source: str, scene: Scene) -> ComparisonJob | None:
    """This user's latest comparison on the data that the page shows."""
    if source == PAPER:
        return jobs.latest(running.on_paper_sets)
    job = jobs.latest(running.on_own_data)
    return job if job and job.work.arguments[-1] == scene.points else None


def run_buttons(
    jobs: Jobs, source: str, scene: Scene, plan: Plan, job: ComparisonJob | None
) -> None:
    """Offer Stop during a run; else Run, and whatever else applies."""
    if job and job.running:
        st.button("Stop", on_click=job.stop, help="Keep the cells that are finished.")
        return
    if job and source == PAPER:
        st.button("Back to the recording", on_click=jobs.forget, args=(job,))
    stopped = job is not None and job.state == "stopped"
    if job and stopped:
        st.button("Go on", type="primary", on_click=job.resume)
    st.button(
        "Start again" if stopped else "Run it here" if source == PAPER else "Run",
        type="secondary" if stopped else "primary",
        disabled=obstacle(source, scene, plan) is not None,
        help="Cross-validate the methods chosen in the sidebar. The table fills as it goes.",
        on_click=_start,
        args=(jobs, source, scene, plan),
    )


def download_offer(jobs: Jobs, scene: Scene, plan: Plan, failed: ComparisonJob) -> None:
    """A run could not read the three files: say why, and ask before fetching them."""
    with st.container(border=True, key="comparison-offer"):
        if isinstance(failed.problem, MissingDataError):
            st.markdown(
                "**The three files are not on this computer.** They come to about 125 kB, and are "
                "kept in a cache once fetched. Or start the app with "
                f"`{FOLDER_VARIABLE}` naming the folder that holds them."
            )
        else:
            problem(str(failed.problem))
        with st.container(horizontal=True):
            st.button(
                "Download from UCI and run",
                type="primary",
                disabled=not plan.methods,
                on_click=_start,
                args=(jobs, PAPER, scene, plan, True),
            )
            st.button("Not now", on_click=jobs.forget, args=(failed,))


def _start(jobs: Jobs, source: str, scene: Scene, plan: Plan, download: bool = False) -> None:
    if source == PAPER:
        work = call(running.on_paper_sets, plan, download)
    else:
        work = call(running.on_own_data, plan, scene.title, scene.points)
    if earlier := jobs.find(work):
        jobs.forget(earlier)
    jobs.start(work, limit=None)
