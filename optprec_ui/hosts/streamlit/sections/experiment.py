"""The controls of the experiment on Haffner's hypothesis."""

import streamlit as st

from optprec_core.data.bundled import BUNDLED
from optprec_core.discriminants.experiment import ALIKE, N_FOLDS, Measure
from optprec_ui.scene.model import Points
from optprec_ui.session.work import Jobs, call
from optprec_ui.views.discriminants.fits import fit_experiment
from optprec_ui.views.discriminants.hypothesis import result

from .. import component, progress
from .discriminants import kept

_VIEW = "discriminants-experiment"
_OWN = "The explorer's data"
_MEASURES: tuple[Measure, ...] = ("mean precision", "AUC")


def experiment_panel(jobs: Jobs, points: Points, alpha: float) -> None:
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
    work = call(fit_experiment, points if source == _OWN else source, alpha)
    job = jobs.start(work) if asked else jobs.find(work)
    if job and asked:
        job.resume()
    if job and (experiment := progress.result_of(job, "The experiment")):
        component.mount("views/discriminants/experiment", _VIEW, call(result, experiment, measure))
        unconverged = f" {experiment.n_unconverged} of the fits had not converged."
        credit = f" Data by {BUNDLED[source].credit}." if source in BUNDLED else ""
        st.caption(
            f"{N_FOLDS} stratified folds of {experiment.n_rows:,} points, standardised, at "
            f"α = {alpha:g}. Small marks are folds and large ones their mean. A gap is the mean "
            "absolute difference of two methods on the same fold, and “alike” is a gap of at most "
            f"{ALIKE}. This is one dataset at one α, which restrains each loss differently: it is "
            f"no test of significance.{unconverged if experiment.n_unconverged else ''}{credit}"
        )
