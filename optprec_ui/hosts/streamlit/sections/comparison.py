"""The sidebar of the Compare page, and the buttons that start and stop a run."""

import streamlit as st

from optprec_core.cascade.settings import Settings
from optprec_core.comparison.datasets import FOLDER_VARIABLE, MissingDataError
from optprec_core.comparison.methods import EXPLORER, MAX_ROWS, METHODS, N_FOLDS, ROWS, listed
from optprec_ui.scene.model import Scene
from optprec_ui.views.comparison.keeping import Kept
from optprec_ui.views.comparison.running import Plan
from optprec_ui.views.explorer import Explorer

from ..comparisons import OWN, PAPER, Comparisons
from ..widgets import kept, problem
from .upload import data_controls

_BUTTON_WIDTH = 104
_SOURCES = {PAPER: "The paper's three sets", OWN: "The explorer's data, or a file"}
_ROW_LIMITS = (250, 500, 1_000, MAX_ROWS, 5_000)


def sidebar(explorer: Explorer) -> tuple[str, Plan]:
    """Ask what to compare on, and how."""
    source = st.radio(
        "Compare on",
        _SOURCES,
        format_func=_SOURCES.__getitem__,
        help="Imports85, Glass and Sonar, as in the paper; or whatever the explorer has now, "
        "held-out points included. A file that you open here opens in the explorer too.",
        **kept("comparison-source"),
    )
    if source == OWN:
        data_controls(explorer)
    st.divider()
    methods = st.pills(
        "Methods of the next run",
        offered := listed(METHODS, Settings()),
        selection_mode="multi",
        default=offered,
        format_func=lambda method: ROWS[method].title,
        help="“How it is measured”, at the foot of the page, explains each.",
        **kept("comparison-methods"),
    )
    left, right = st.columns(2)
    n_folds = left.number_input(
        "Folds",
        2,
        20,
        N_FOLDS,
        help="The rows are split into this many parts, and each is held out once. The paper "
        "uses 10.",
        **kept("comparison-folds"),
    )
    seed = right.number_input(
        "Seed",
        0,
        9999,
        0,
        help="Another number deals the rows into other folds. Try it, to see how much is luck.",
        **kept("comparison-seed"),
    )
    max_rows = MAX_ROWS
    if source == OWN and len(explorer.workspace.scene.points.data) > _ROW_LIMITS[0]:
        max_rows = st.select_slider(
            "Most rows for slow methods",
            _ROW_LIMITS,
            MAX_ROWS,
            format_func="{:,}".format,
            help="Parzen, the SVM and the kernel stage train on a sample of this size. Every "
            "method is scored on all rows.",
            **kept("comparison-rows"),
        )
    chosen, settings = tuple(m for m in METHODS if m in methods), explorer.workspace.scene.settings
    return source, Plan(chosen, n_folds, seed, max_rows, settings if EXPLORER in methods else None)


def obstacle(source: str, scene: Scene, plan: Plan) -> str | None:
    """Say why no run can start, if none can."""
    y = scene.points.data.y
    if source == OWN and (y.all() or not y.any()):
        state = "only one class" if len(y) else "no points"
        return (
            f"The explorer has {state}, and a comparison needs positives and negatives. Draw "
            "them there, or choose a dataset or a file in the sidebar."
        )
    return None if plan.rows else "Choose at least one method in the sidebar."


def show_choices(kept: Kept) -> None:
    """Set the sidebar as it was for the table on show before a reload. Call it before `sidebar`."""
    if kept.source in _SOURCES:
        st.session_state["comparison-source"] = kept.source
    if table := kept.tables.get(kept.source):
        values = table.plan.rows, table.plan.n_folds, table.plan.seed, table.plan.max_rows
        for name, value in zip(("methods", "folds", "seed", "rows"), values, strict=True):
            st.session_state[f"comparison-{name}"] = value


def run_buttons(own: Comparisons, plan: Plan, running: bool, stopped: bool) -> None:
    """Offer Run or Go on, and Stop.

    Both stay in their places, so that a second click, or one just as a run ends, hits a disabled
    button and not one that has moved under the pointer.
    """
    if stopped:
        st.button("Go on", type="primary", on_click=own.go_on, width=_BUTTON_WIDTH)
    else:
        st.button(
            "Run it here" if own.source == PAPER else "Run",
            type="primary",
            disabled=running or obstacle(own.source, own.scene, plan) is not None,
            help="Cross-validate the methods chosen in the sidebar. The table fills as it goes.",
            on_click=own.start,
            args=(plan,),
            width=_BUTTON_WIDTH,
        )
    st.button(
        "Stop",
        disabled=not running,
        on_click=own.stop,
        help="Keep the cells that are finished.",
    )


def discard_buttons(own: Comparisons, plan: Plan, stopped: bool) -> None:
    """Offer the ways to give up a table that is no longer being filled."""
    if not stopped and own.source != PAPER:
        return
    with st.container(horizontal=True):
        if stopped:
            blocked = obstacle(own.source, own.scene, plan) is not None
            st.button("Start again", disabled=blocked, on_click=own.start, args=(plan,))
        if own.source == PAPER:
            st.button("Back to the recording", on_click=own.forget)


def download_offer(own: Comparisons, plan: Plan, failure: Exception) -> None:
    """A run could not read the three files: say why, and ask before fetching them."""
    with st.container(border=True, key="comparison-offer"):
        if isinstance(failure, MissingDataError):
            st.markdown(
                "**The three files are not on this computer.** They come to about 125 kB, and are "
                "kept in a cache once fetched. Or start the app with "
                f"`{FOLDER_VARIABLE}` naming the folder that holds them."
            )
        else:
            problem(str(failure))
        with st.container(horizontal=True):
            st.button(
                "Download from UCI and run",
                type="primary",
                disabled=not plan.rows,
                on_click=own.start,
                args=(plan, True),
            )
            st.button("Not now", on_click=own.forget)
