"""The sidebar's choice of loss, penalty and prior."""

from typing import Any

import streamlit as st

from optprec_core.discriminants.lineup import Options
from optprec_ui.views.discriminants.contenders import LOSS_NAMES
from optprec_ui.views.discriminants.state import PageState

from ..widgets import bound

_ALPHAS = (0.0001, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 10.0)


def kept(name: str) -> dict[str, Any]:
    """The arguments that let one of this page's controls outlast a change of page."""
    return {"key": f"discriminants-{name}", "persist_state": "session"}


def page_state() -> PageState:
    """What this user has set on the page, outside its Streamlit controls."""
    state: PageState = st.session_state.setdefault("discriminants-state", PageState())
    return state


def fit_controls() -> Options:
    """Ask what the four fits minimise."""
    usual = Options()
    loss = st.segmented_control(
        "Loss of class and pairwise",
        LOSS_NAMES,
        default=usual.loss,
        required=True,
        format_func=LOSS_NAMES.__getitem__,
        width="stretch",
        help="The price of a mistake. The logistic (maximum-entropy) loss fades but never ends. "
        "The hinge, as in an SVM, ignores whatever is right by a margin. Fisher and density have "
        "one loss each.",
        **kept("loss"),
    )
    penalty = st.segmented_control(
        "Penalty",
        ("l2", "l1"),
        default=usual.penalty,
        required=True,
        format_func=str.upper,
        width="stretch",
        help="The price of large weights. L2 shrinks them all. L1 sets some to exactly 0.",
        **kept("penalty"),
    )
    alpha = st.select_slider(
        "Strength of the penalty, α",
        _ALPHAS,
        usual.alpha,
        format_func="{:g}".format,
        help="The larger, the smaller the weights. The explorer's data are standardised first; "
        "the two figures are fitted as drawn.",
        **kept("alpha"),
    )
    return Options._make((loss, penalty, alpha))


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
