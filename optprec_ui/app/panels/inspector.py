"""Draws the inspector."""

import streamlit as st

from ...explorer import Explorer, View
from ...explorer.inspection import MAX_ROWS, STAGE_HELP, Inspection
from ...notation import counted, subscripted
from ..widgets import problem
from .point_table import point_table

_LABELS = {
    "recall": "training recall",
    "mean precision": "training mean precision",
    "held out": "held-out mean precision",
}
_COLLAPSED = (
    "This stage has collapsed to w = 0, so no line rests on any negative. Its duals are one "
    "arbitrary choice of many, and say nothing about which to remove."
)
_FORMATS = dict.fromkeys(("recall", "mean precision", "held out", "guaranteed"), "%.3f")
_FORMATS |= {"objective": "%.5g", "dual": "%.3g", "removed": "%d"}


def inspector(explorer: Explorer, view: View) -> None:
    """Show the inspector, collapsed. Nothing in it is computed until it is opened."""
    panel = st.expander("Inspector", key="inspector", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if stage := view.inspection:
            _stepper(explorer, stage)
        contents = {
            "Stages": _stages,
            "This program": _program,
            "Duals and slacks": _duals,
            "What if": lambda stage: _what_if(explorer, view, stage),
        }
        *tabs, points = st.tabs([*contents, "Points"], key="inspector-tab", on_change="rerun")
        for tab, draw in zip(tabs, contents.values(), strict=True):
            if tab.open and stage:
                with tab:
                    draw(stage)
            elif tab.open:
                tab.caption(
                    "There is no run to inspect yet. The Points tab takes points by keyboard."
                )
        if points.open:
            with points:
                point_table(explorer.workspace)


def _stepper(explorer: Explorer, stage: Inspection) -> None:
    """The player's own controls are out of sight while the inspector is being read."""
    with st.container(
        horizontal=True, vertical_alignment="center", key="inspector-stepper", width="content"
    ):
        st.button(
            "Earlier",
            on_click=explorer.apply,
            args=([{"type": "seek", "stage": stage.k - 1}],),
            disabled=stage.k == 0,
            type="tertiary",
            icon=":material/chevron_left:",
        )
        st.markdown(f"**stage {stage.k}**", width="content")
        st.button(
            "Later",
            on_click=explorer.apply,
            args=([{"type": "seek", "stage": stage.k + 1}],),
            disabled=stage.k + 1 == len(stage.run.stages),
            type="tertiary",
            icon=":material/chevron_right:",
            icon_position="right",
        )


def _stages(stage: Inspection) -> None:
    rows = stage.stages()
    columns = {
        name: st.column_config.NumberColumn(
            _LABELS.get(name), format=_FORMATS[name], help=STAGE_HELP.get(name)
        )
        if name in _FORMATS
        else st.column_config.Column(help=STAGE_HELP.get(name))
        for name in rows[0]
    }
    st.dataframe(rows, hide_index=True, column_config=columns, placeholder="")


def _program(stage: Inspection) -> None:
    row = st.container(horizontal=True)
    left, right = row.container(width=530), row.container(width=430)
    with left:
        st.caption(
            f"Stage {stage.k}. z is a point's features, standardised to mean 0 and variance 1."
        )
        st.latex(stage.program())
        with st.container(horizontal=True):
            for figure in stage.proof():
                st.metric(figure["name"], figure["value"], help=figure["help"])
    with right:
        threshold = stage.run.stages[stage.k].threshold
        st.caption(f"In the data's own units, it accepts x when weights · x < {threshold!r}.")
        digits = st.column_config.NumberColumn(format="%.6g")
        st.dataframe(stage.weights(), hide_index=True, column_config={"standardised w": digits})


def _duals(stage: Inspection) -> None:
    if stage.run.stages[stage.k].collapsed:
        st.caption(_COLLAPSED)
    cut = stage.certificate.in_program.sum() > MAX_ROWS
    st.caption(
        f"Stage {stage.k}. A point's dual is how fast the objective would fall if its constraint "
        "gave way. A positive's slack is how far it is from clearing the margin; below 1 it is "
        f"still accepted.{f' Only the first {MAX_ROWS:,} rows are listed.' if cut else ''}"
    )
    st.dataframe(stage.duals(), hide_index=True, placeholder="")


def _what_if(explorer: Explorer, view: View, stage: Inspection) -> None:
    removed = stage.run.stages[stage.k].removed
    if removed is None:
        st.caption("The last stage removes nothing. Step back to try another negative.")
    else:
        st.caption(
            f"Stage {stage.k} removes negative {stage.run.id(removed)}. Click another negative in "
            "the scatter, or give its id here. The greedy run stays in the plots, dotted."
        )
        _force_by_id(explorer, stage)
        if stage.run.stages[stage.k].collapsed:
            st.caption(_COLLAPSED)
        else:
            _alternatives(explorer, view, stage.k)
    if view.scene.frame:
        _probe_by_keyboard(explorer)
    if forced := view.scene.forced:
        st.text("Forced: " + ", ".join(f"negative {i} at stage {at}" for at, i in forced))
        st.button(
            "Return to the greedy run", on_click=explorer.apply, args=([{"type": "unforce"}],)
        )


def _force_by_id(explorer: Explorer, stage: Inspection) -> None:
    with st.form("force", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        point = st.number_input("Id of the negative", min_value=1, value=None, width=180)
        asked = st.form_submit_button("Remove it instead")
    if not asked:
        return
    if stage.can_remove(point):
        explorer.apply([{"type": "force", "stage": stage.k, "id": point}])
        st.rerun()
    problem(
        f"That is not a training negative that remains at stage {stage.k}. Point at one to see "
        "its id."
    )


def _probe_by_keyboard(explorer: Explorer) -> None:
    with st.form("probe", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        spot = [
            st.number_input(side, value=0.0, format="%g", width=180)
            for side in ("A spot, across", "and up")
        ]
        if st.form_submit_button(
            "Probe it", help="Mark it in the scatter, with each stage's verdict."
        ):
            explorer.apply([{"type": "probe", "spot": spot}])
            st.rerun()


def _alternatives(explorer: Explorer, view: View, k: int) -> None:
    st.button(
        "Try each support negative",
        help="Solve the next stage once without each of them.",
        on_click=explorer.apply,
        args=([{"type": "alternatives", "stage": k}],),
    )
    for point, dual, n_captured in view.alternatives:
        with st.container(horizontal=True, vertical_alignment="center"):
            force = {"type": "force", "stage": k, "id": point}
            st.button(f"Remove {point}", on_click=explorer.apply, args=([force],), width=130)
            st.text(
                f"dual {dual:.3g}: without it, {subscripted('S', k + 1)} would hold "
                f"{counted(n_captured, 'positive')}"
            )
