"""The parts of the page on the four discriminants that Streamlit draws itself."""

from html import escape
from typing import get_args

import streamlit as st

from optprec_core.data.bundled import BUNDLED
from optprec_core.discriminants.experiment import ALIKE, N_FOLDS, Measure
from optprec_core.discriminants.lineup import Lineup, Options
from optprec_ui.scene.model import Points
from optprec_ui.session.work import Jobs, call
from optprec_ui.views.discriminants.contenders import CONTENDERS, LOSS_NAMES
from optprec_ui.views.discriminants.figure_board import PageState
from optprec_ui.views.discriminants.fits import fit_experiment
from optprec_ui.views.discriminants.hypothesis import result

from .. import component, progress
from ..widgets import bound, kept, switch

_ALPHAS = (0.0001, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 10.0)
_OWN = "The explorer's data"


def page_state() -> PageState:
    """What this user has set on the page, outside its Streamlit controls."""
    return st.session_state.setdefault("discriminants-state", PageState())


def fit_controls() -> Options:
    """Ask what the four fits minimise."""
    loss = switch(
        "Loss of class and pairwise",
        LOSS_NAMES,
        "discriminants-loss",
        width="stretch",
        help="The price of a mistake. The logistic (maximum-entropy) loss fades but never ends. "
        "The hinge, as in an SVM, ignores whatever is right by a margin. Fisher and density have "
        "one loss each.",
    )
    penalty = switch(
        "Penalty",
        {"l2": "L2", "l1": "L1"},
        "discriminants-penalty",
        width="stretch",
        help="The price of large weights. L2 shrinks them all. L1 sets some to exactly 0.",
    )
    alpha = st.select_slider(
        "Strength of the penalty, α",
        _ALPHAS,
        Options().alpha,
        format_func="{:g}".format,
        help="The larger, the smaller the weights. The explorer's data are standardised first; "
        "the two figures are fitted as drawn.",
        **kept("discriminants-alpha"),
    )
    return Options(loss, penalty, alpha)


def prior_control(state: PageState, share: float) -> None:
    """Ask for the prior. Until it is moved, it follows the data's `share` of positives."""

    def choose(percent: int | None) -> None:
        state.prior = None if percent is None else percent / 100

    shown = min(max(round(100 * (state.prior or share)), 1), 99)
    st.slider(
        "Prior: share of positives",
        1,
        99,
        format="%d%%",
        help="Pairwise and density learn a direction but no threshold. They accept this share of "
        "the training points, so their lines slide and never turn. Class and Fisher learn their "
        "own threshold, and stay.",
        **bound("discriminants-prior", shown, choose),
    )
    st.button(
        "Use the data's own share",
        on_click=choose,
        args=(None,),
        disabled=state.prior is None,
        width="stretch",
    )


def experiment_panel(jobs: Jobs, points: Points, alpha: float) -> None:
    """Offer the experiment, and show its result for as long as its data and α stand."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = st.selectbox(
            "Data for the experiment",
            [_OWN, *BUNDLED],
            width=300,
            help="All the explorer's points, held out or not, or a real dataset.",
            **kept("discriminants-source"),
        )
        help = "Mean precision rewards a clean top of the list. AUC counts all pairs alike."
        measures = {name: name for name in get_args(Measure)}
        measure = switch("Measure", measures, "discriminants-measure", help=help)
        asked = st.button("Run the experiment", type="primary")
    work = call(fit_experiment, points if source == _OWN else source, alpha)
    job = jobs.start(work) if asked else jobs.find(work)
    if job and asked:
        job.resume()
    if job and (experiment := progress.result_of(job, "The experiment")):
        component.mount(
            "views/plots", "discriminants-experiment", call(result, experiment, measure)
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


def balance_table(lineup: Lineup) -> None:
    """List each maximum-entropy fit's heaviest feature."""
    rows = ""
    for setting in lineup.fits:
        if found := lineup.balance(setting):
            feature, (observed, expected, slope) = found
            numbers = (f"{x:.4f}" for x in (observed, expected, observed - expected, slope))
            name = lineup.data.feature_names[feature]
            rows += _row("td", CONTENDERS[setting].name, name, *numbers)
    if rows:
        st.markdown(
            "Here is each maximum-entropy fit's heaviest feature, with its mean in the data and "
            "under the model. Their difference should equal the slope of the penalty."
        )
        head = _row("th", "Setting", "Feature", "Data", "Model", "Difference", "Slope")
        region = 'role="region" tabindex="0" aria-label="Means in the data and under the model"'
        st.html(f'<div class="op-root op-rows" {region}><table>{head}{rows}</table></div>')


def _row(tag: str, *cells: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
