"""The inspector: the numbers behind the stage on show."""

import time
from dataclasses import replace

import numpy as np
import streamlit as st

from optprec_core.certificate import Certificate, certify, remaining_rows
from optprec_core.explain.fates import alternatives
from optprec_core.explain.run import Run

from ...explorer.tables import dual_columns, stage_rows
from ...figures.plane import weight_names
from ...limits import MAX_FIT_SECONDS
from ...notation import counted, subscripted
from ...scene import edits
from ...scene.runs import fit_key
from ...scene.workspace import Workspace
from ..widgets import problem
from .point_table import point_table

_MAX_ROWS = 5_000
_MAX_TERMS = 4
_STAGE_HELP = {
    "captured": "|Sₖ|: the positives that this stage is the first to accept.",
    "held out": "Mean precision on the held-out points.",
    "guaranteed": "The part of the mean precision that the captured positives are sure of.",
    "objective": "‖w‖₁ + C Σ ξ, on standardised features.",
    "anchor": "Whether the anchor joins the classes' means or their medians.",
    "removed": "The id of the negative that goes.",
    "dual": "That negative's dual.",
}


def inspector(space: Workspace, run: Run | None) -> None:
    """Show the inspector, collapsed. Nothing in it is computed until it is opened."""
    panel = st.expander("Inspector", key="inspector", on_change="rerun")
    if not panel.open:
        return
    k = min(space.scene.stage, len(run.stages) - 1) if run else 0
    with panel:
        if run:
            _stepper(space, run, k)
        views = {
            "Stages": _stages,
            "This program": _program,
            "Duals and slacks": _duals,
            "What if": _what_if,
        }
        *tabs, points = st.tabs([*views, "Points"], key="inspector-tab", on_change="rerun")
        for tab, view in zip(tabs, views.values(), strict=True):
            if tab.open and run:
                with tab:
                    view(space, run, k)
            elif tab.open:
                tab.caption(
                    "There is no run to inspect yet. The Points tab takes points by keyboard."
                )
        if points.open:
            with points:
                point_table(space)


def _stepper(space: Workspace, run: Run, k: int) -> None:
    """The player's own controls are out of sight while the inspector is being read."""
    with st.container(
        horizontal=True, vertical_alignment="center", key="inspector-stepper", width="content"
    ):
        st.button(
            "Earlier",
            on_click=space.seek,
            args=(k - 1,),
            disabled=k == 0,
            type="tertiary",
            icon=":material/chevron_left:",
        )
        st.markdown(f"**stage {k}**", width="content")
        st.button(
            "Later",
            on_click=space.seek,
            args=(k + 1,),
            disabled=k + 1 == len(run.stages),
            type="tertiary",
            icon=":material/chevron_right:",
            icon_position="right",
        )


def _stages(space: Workspace, run: Run, k: int) -> None:
    rows = [{"": "▶" if row["stage"] == k else "", **row} for row in stage_rows(run)]
    formats = dict.fromkeys(("recall", "mean precision", "held out", "guaranteed"), "%.3f")
    formats |= {"objective": "%.5g", "dual": "%.3g", "removed": "%d"}
    columns = {
        name: st.column_config.NumberColumn(format=formats[name], help=_STAGE_HELP.get(name))
        if name in formats
        else st.column_config.Column(help=_STAGE_HELP.get(name))
        for name in rows[0]
    }
    st.dataframe(rows, hide_index=True, column_config=columns, placeholder="")


def _certificate(run: Run, k: int) -> Certificate:
    return certify(run.stages, k, run.features(run.training.X), run.training.y, run.settings.C)


def _program(space: Workspace, run: Run, k: int) -> None:
    stage, certificate = run.stages[k], _certificate(run, k)
    solution = stage.solution
    row = st.container(horizontal=True)
    left, right = row.container(width=530), row.container(width=430)
    with left:
        st.caption(f"Stage {k}. z is a point's features, standardised to mean 0 and variance 1.")
        st.latex(_program_tex(run, k))
        with st.container(horizontal=True):
            for label, value, explanation in (
                (
                    "Primal objective",
                    f"{certificate.primal_objective:.8g}",
                    "‖w‖₁ + C Σ ξ, computed again from the points.",
                ),
                (
                    "Dual objective",
                    f"{certificate.dual_objective:.8g}",
                    "The positives' duals and the anchor's, summed. No line can cost less, "
                    "so if the two agree this one is optimal.",
                ),
                (
                    "Worst violation",
                    f"{certificate.violation:.1e}",
                    "The most by which any primal or dual constraint is broken.",
                ),
                (
                    "Anchor's dual",
                    f"{solution.anchor_dual:.4g}",
                    "Above 0, the anchor is what holds the line up.",
                ),
            ):
                st.metric(label, value, help=explanation)
    with right:
        st.caption(f"In the data's own units, it accepts x when weights · x < {stage.threshold!r}.")
        table = {
            "feature": weight_names(run),
            "weight": list(map(repr, stage.weights.tolist())),
            "standardised w": solution.w,
        }
        digits = st.column_config.NumberColumn(format="%.6g")
        st.dataframe(table, hide_index=True, column_config={"standardised w": digits})


def _duals(space: Workspace, run: Run, k: int) -> None:
    certificate = _certificate(run, k)
    cut = (
        f" Only the first {_MAX_ROWS:,} rows are listed."
        if certificate.in_program.sum() > _MAX_ROWS
        else ""
    )
    st.caption(
        f"Stage {k}. A point's dual is how fast the objective would fall if its constraint gave "
        "way. A positive's slack is how far it is from clearing the margin; below 1 it is still "
        f"accepted.{cut}"
    )
    st.dataframe(dual_columns(run, certificate, _MAX_ROWS), hide_index=True, placeholder="")


def _what_if(space: Workspace, run: Run, k: int) -> None:
    removed = run.stages[k].removed
    if removed is None:
        st.caption("The last stage removes nothing. Step back to try another negative.")
    else:
        st.caption(
            f"Stage {k} removes negative {run.id(removed)}. Click another negative in the scatter, "
            "or give its id here. The greedy run stays in the plots, dotted."
        )
        _force_by_id(space, run, k)
        _previews(space, run, k)
    if space.scene.frame:
        _probe_by_keyboard(space)
    if space.scene.forced:
        st.text(
            "Forced: " + ", ".join(f"negative {i} at stage {at}" for at, i in space.scene.forced)
        )
        st.button(
            "Return to the greedy run",
            on_click=lambda: space.commit(replace(space.scene, forced=())),
        )


def _force_by_id(space: Workspace, run: Run, k: int) -> None:
    with st.form("force", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        point = st.number_input("Id of the negative", min_value=1, value=None, width=180)
        asked = st.form_submit_button("Remove it instead")
    if not asked:
        return
    data = run.training
    if point in data.row_ids[remaining_rows(run.stages, k, len(data)) & ~data.y]:
        space.commit(edits.force(space.scene, k, int(point or 0)))
        st.rerun()
    problem(
        f"That is not a training negative that remains at stage {k}. Hover over one to see its id."
    )


def _probe_by_keyboard(space: Workspace) -> None:
    with st.form("probe", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        x, y = (
            st.number_input(side, value=0.0, format="%g", width=180)
            for side in ("A spot, across", "and up")
        )
        if st.form_submit_button(
            "Probe it", help="Mark it in the scatter, with each stage's verdict."
        ):
            space.probe = (x, y)
            st.rerun()


def _previews(space: Workspace, run: Run, k: int) -> None:
    question = (fit_key(space.scene), k)
    if st.button(
        "Try each support negative", help="Solve the next stage once without each of them."
    ):
        with st.spinner("Solving…"):
            st.session_state.previews = (
                question,
                alternatives(run, k, time.monotonic() + MAX_FIT_SECONDS),
            )
    asked, answers = st.session_state.get("previews", (None, []))
    if asked != question:
        return
    for point, dual, n_captured in answers:
        with st.container(horizontal=True, vertical_alignment="center"):
            forced = edits.force(space.scene, k, point)
            st.button(f"Remove {point}", on_click=space.commit, args=(forced,), width=130)
            st.text(
                f"dual {dual:.3g}: without it, {subscripted('S', k + 1)} would hold "
                f"{counted(n_captured, 'positive')}"
            )
    if len(answers) < len(run.stages[k].duals):
        st.caption(f"The others did not fit into {MAX_FIT_SECONDS} s.")


def _program_tex(run: Run, k: int) -> str:
    stage, solution = run.stages[k], run.stages[k].solution
    negatives = counted(len(run.training) - run.n_positives - k, "negative")
    positives = counted(run.n_positives, "positive")
    rows = [
        ("minimise", r"\|w\|_1 + C \textstyle\sum_i \xi_i", f"with $C = {_tex(run.settings.C)}$"),
        ("subject to", r"w \cdot z_j \ge \theta", f"for {negatives}"),
        ("", r"w \cdot z_i \le \theta - 1 + \xi_i,\ \xi_i \ge 0", f"for {positives}"),
    ]
    if solution.anchor is not None:
        rows.append(("", r"w \cdot a \ge 1", f"the anchor, on {stage.centres}"))
        rows.append(("with", rf"\mathrlap{{a = {_vector(solution.anchor)}}}", ""))
    rows.append(("solved by", rf"\mathrlap{{w = {_vector(solution.w)}}}", ""))
    rows.append(("", rf"\theta = {_tex(solution.theta)}", ""))
    lines = (rf"\text{{{lead}}}\quad & {body} && \text{{{remark}}}" for lead, body, remark in rows)
    return r"\begin{aligned}" + r"\\".join(lines) + r"\end{aligned}"


def _tex(value: float) -> str:
    mantissa, _, exponent = f"{value:.4g}".partition("e")
    return rf"{mantissa} \cdot 10^{{{int(exponent)}}}" if exponent else mantissa


def _vector(values: np.ndarray) -> str:
    more = r",\ \dots" if len(values) > _MAX_TERMS else ""
    return "(" + r",\ ".join(map(_tex, values[:_MAX_TERMS])) + more + ")"
