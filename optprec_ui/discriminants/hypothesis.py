"""The experiment on the text's hypothesis: its controls, its plots and its result in words."""

import time

import numpy as np
import streamlit as st

from optprec_core.bundled import BUNDLED, load_bundled
from optprec_core.discriminants.experiment import (
    ALIKE,
    N_FOLDS,
    PENALTIES,
    VARIANTS,
    Experiment,
    Gaps,
    Measure,
    run_experiment,
)
from optprec_core.discriminants.problem import Penalty

from ..app import component
from ..app.panels.discriminants import LOSS_NAMES, kept
from ..app.widgets import problem
from ..figures import style
from ..figures.style import Json, plot
from ..limits import MAX_FIT_SECONDS
from ..scene.model import Points
from .contenders import CONTENDERS
from .state import PageState

_VIEW = "discriminants-experiment"
_OWN = "The explorer's data"
_MEASURES: tuple[Measure, ...] = ("mean precision", "AUC")


def experiment_panel(state: PageState, points: Points, alpha: float) -> None:
    """Offer the experiment, and show its result for as long as its data and α stand."""
    component.receive(_VIEW)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = st.selectbox(
            "Data for the experiment",
            [_OWN, *BUNDLED],
            width=300,
            help="All the explorer's points, held out or not, or a real dataset.",
            **kept("source"),
        )
        measure = st.segmented_control(
            "Measure",
            _MEASURES,
            default=_MEASURES[0],
            required=True,
            help="Mean precision rewards a clean top of the list. AUC counts all pairs alike.",
            **kept("measure"),
        )
        asked = st.button("Run the experiment", type="primary")
    key = (points.digest if source == _OWN else source, alpha)
    slot = st.empty()
    if asked:
        deadline = time.monotonic() + MAX_FIT_SECONDS

        def progress(share: float) -> None:
            if share < 1 and time.monotonic() > deadline:
                raise ValueError(
                    f"The experiment was not done after {MAX_FIT_SECONDS} seconds. Raise α, or "
                    "choose fewer features."
                )
            slot.progress(share, "Cross-validating")

        try:
            data = points.data if source == _OWN else load_bundled(source)
            state.experiment = key, run_experiment(data, alpha, progress)
            slot.empty()
        except ValueError as error:
            with slot:
                problem(str(error))
    if state.experiment and state.experiment[0] == key:
        experiment = state.experiment[1]
        component.mount(
            "discriminants/experiment", _VIEW, (key, measure), lambda: _result(experiment, measure)
        )
        unconverged = f" {experiment.n_unconverged} of the fits had not converged."
        credit = f" Data by {BUNDLED[source].credit}." if source in BUNDLED else ""
        st.caption(
            f"{N_FOLDS} stratified folds of {experiment.n_rows:,} points, standardised, at "
            f"α = {alpha:g}. Small marks are folds and large ones their mean. A gap is the mean "
            "absolute difference of two methods on the same fold, and “alike” is a gap of at most "
            f"{ALIKE}. This is one dataset at one α, which restrains each loss differently: it is "
            f"no test of significance.{unconverged if experiment.n_unconverged else ''}{credit}"
        )


def finding(gaps: Gaps) -> str:
    """Say what the gaps show."""
    losses, settings, nearest = (round(gap, 4) for gap in gaps[:3])
    alike = "perform alike" if losses <= ALIKE else "do not perform alike"
    ties = N_FOLDS - gaps.folds_for - gaps.folds_against
    if max(losses, settings) <= ALIKE:
        verdict = "The settings perform alike too, so here neither matters much"
    elif losses < settings and gaps.folds_for > N_FOLDS / 2:
        verdict = "Here the setting matters more"
        if nearest <= losses:
            verdict += ", but only through Fisher and density"
    elif losses > settings and gaps.folds_against > N_FOLDS / 2:
        verdict = "Here the loss matters more, against the hypothesis"
    else:
        verdict = "That does not decide which matters more"
    return (
        f"Hinge and logistic {alike}: their gap is {losses:.4f}. Between settings it is "
        f"{settings:.4f}, and between class and pairwise alone {nearest:.4f}. The losses are "
        f"closer than the settings in {gaps.folds_for} of {N_FOLDS} folds"
        f"{f', with {ties} tied' if ties else ''}. {verdict}."
    )


def _result(experiment: Experiment, measure: Measure) -> list[Json]:
    values = np.array([list(experiment.results[measure, p].values()) for p in PENALTIES])
    room = max(0.05 * np.ptp(values), 0.002)
    span = [values.min() - room, values.max() + room]
    return [
        {
            "plot": _folds(experiment, measure, penalty, span),
            "finding": finding(experiment.gaps(measure, penalty)),
        }
        for penalty in PENALTIES
    ]


def _folds(experiment: Experiment, measure: Measure, penalty: Penalty, span: list[float]) -> Json:
    traces, names = [], []
    for place, ((setting, loss), folds) in enumerate(experiment.results[measure, penalty].items()):
        who, symbol = CONTENDERS[setting], "square" if loss == "hinge" else "circle"
        both = (setting, "hinge") in VARIANTS
        name = f"{who.name}, {LOSS_NAMES[loss].lower()}" if both else who.name
        names.append(f"{name}  <b>{folds.mean():.3f}</b>")
        for x, size, opacity in ((folds, 6, 0.45), (folds.mean(keepdims=True), 13, 1)):
            marker = {"color": who.colour, "size": size, "opacity": opacity, "symbol": symbol}
            dots = {"x": x, "y": np.full(len(x), place), "mode": "markers", "marker": marker}
            traces.append(dots | {"hovertemplate": f"{name}: %{{x:.4f}}<extra></extra>"})
    across = style.axis(f"held-out {measure}", range=span, fixedrange=True)
    down = style.axis(range=[len(names) - 0.5, -0.5], fixedrange=True)
    down |= {"tickvals": np.arange(len(names)), "ticktext": names}
    figure = style.figure(traces, across, down, margin={"l": 140, "r": 12, "t": 4, "b": 36})
    return plot(f"{penalty.upper()} penalty", "Every method meets the same folds.", figure)
