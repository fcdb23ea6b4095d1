"""Four kinds of linear discrimination, side by side."""

from functools import partial
from typing import Any

import streamlit as st

from optprec_core.discriminants.lineup import Lineup, Options
from optprec_core.discriminants.reconstruction import TEST_POINTS, Figure
from optprec_ui.assets import STATIC
from optprec_ui.hosts.streamlit import component, keeping, progress, session, shell
from optprec_ui.hosts.streamlit.sections import discriminants as sections
from optprec_ui.hosts.streamlit.sections.upload import data_controls
from optprec_ui.hosts.streamlit.widgets import heading, kept, problem, switch
from optprec_ui.limits import MAX_TABLE_CELLS
from optprec_ui.scene.edits import resplit
from optprec_ui.scene.runs import fit_job
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.work import Jobs, call
from optprec_ui.views.discriminants.contenders import CONTENDERS
from optprec_ui.views.discriminants.data_board import data_board, unfitted_board
from optprec_ui.views.discriminants.figure_board import PageState, figure_board, verdict_table
from optprec_ui.views.discriminants.fits import fit_lineup
from optprec_ui.views.explorer.inspector.points import point_table, retype
from optprec_ui.views.explorer.tools import tool_state

FIGURE_VIEW, DATA_VIEW = "discriminants-figure", "discriminants-data"
EDITOR = "discriminants-editor"
FIGURES: dict[str, Figure] = {"Figure 1": 1, "Figure 2": 2}
OWN = "Explorer's data"
CAPTIONS = {
    1: "Four lines through the same points, each with another aim (Haffner's Figure 1, "
    "reconstructed). A and B are new points: drag them, and see who takes them for positives.",
    2: "Our reconstruction of Haffner's Figure 2: which class does each setting squeeze?",
}

HYPOTHESIS = """
Haffner expects two algorithms with the same setting and penalty to perform very much alike, whether
their loss is the hinge or the logistic. Do they, and are they closer than different settings are?
"""

GUIDE = """
| If you want | choose | because | but |
|---|---|---|---|
| a class for each object, or P(c∣x) | **Class** | it spends its effort near the boundary \
| its threshold assumes the training share of positives |
| precision at the top of a list | **Pairwise**, says Haffner | it learns the order and nothing \
else | it aims at the AUC, where a mistake at the top costs no more than one at the bottom |
| to use the shape of each class | **Fisher** | every point counts, even far from the boundary \
| so does every outlier |
| P(i∣c), or a likelihood ratio | **Density** | it models where the positives are among all \
objects | one high-scoring negative can turn it |

For the top of a list, start with pairwise and hold it against **OptPrec**, which aims at mean
precision itself. No setting always wins: judge them on your own held-out points, under
*Explorer's data* above.
"""

FRAMEWORK = r"""
**This is our reconstruction:** Haffner's text announces the framework, but gives no formulas. Each
setting gives an object $x$ the score $s = w \cdot x + b$, and makes an outcome likelier as $e^s$
grows. They differ in which outcomes must share a total probability of 1.

| Setting | normalises over | its model | its loss |
|---|---|---|---|
| **Class** | the two labels $y = \pm 1$ of one object | $P(+ \mid x) = e^s / (e^s + 1)$ \
| $\log(1 + e^{-ys})$ |
| **Fisher** | a real target $t$, with fixed variance | $P(t \mid x) \propto e^{-(t - s)^2}$ \
| $(s - y)^2$ |
| **Pairwise** | the two orders of a positive and a negative \
| $P(+ \text{ first}) = e^{s^+} / (e^{s^+} + e^{s^-})$ | $\log(1 + e^{s^- - s^+})$ |
| **Density** | all objects $i$, for the positive class $c$ \
| $P(i \mid c) = e^{s_i} / \sum_j e^{s_j}$ | $\log \sum_j e^{s_j} - \text{mean } s^+$ |

In the last two $b$ cancels, which is why they need a prior. And the view can be checked: at the
optimum, each feature has the same mean under the model as in the data, up to the penalty.
""".replace("\\\n", "")


def render() -> None:
    explorer, own = session.explorer(), sections.page_state()
    space, jobs = explorer.workspace, explorer.jobs
    component.receive(DATA_VIEW, lambda operation: explorer.apply([operation]))
    component.receive(EDITOR, partial(take_edits, explorer.workspace))
    component.receive(FIGURE_VIEW, own.receive)
    st.html(STATIC / "views/discriminants/page.css")
    with st.sidebar:
        options = sections.fit_controls()
        prior_slot = st.container()
        st.divider()
        data_slot = st.container()

    top = st.container(horizontal=True, vertical_alignment="center", key="discriminants-top")
    title_slot, judge_slot = top.container(), top.container(width="content")
    with top:
        names = {name: name for name in (*FIGURES, OWN)}
        shown = switch("Points", names, "discriminants-points", label_visibility="collapsed")
    if shown in FIGURES:
        with title_slot:
            heading("Four discriminants", CAPTIONS[FIGURES[shown]])
        lineup = show_figure(FIGURES[shown], jobs, own, options)
        data_slot.caption("To draw, or to load a file, choose *Explorer's data* above the plot.")
    else:
        with data_slot:
            data_controls(explorer)
        with title_slot:
            heading(space.scene.title, "The four discriminants, and OptPrec.")
        held_out = judge_slot.toggle(
            "Judge on held-out points",
            help="Compute the table and the curves on the points that no fit has seen, and draw "
            "those too. The explorer sets how many are held out.",
            **kept("discriminants-held-out"),
        )
        lineup = show_data(space, jobs, own, options, held_out)
    with prior_slot:
        sections.prior_control(own, float(lineup.data.y.mean()) if lineup else 0.5)

    with st.container(key="discriminants-prose"):
        st.subheader("Does the setting matter more than the loss?", anchor="experiment")
        st.markdown(HYPOTHESIS)
        sections.experiment_panel(jobs, resplit(space.scene, 0).points, options.alpha)
        st.subheader("Which to choose", anchor="guide")
        st.markdown(GUIDE)
        st.subheader("One framework, four normalisations", anchor="framework")
        st.markdown(FRAMEWORK)
        if lineup:
            sections.balance_table(lineup)
        st.caption("After Patrick Haffner, “A nomenclature for linear discriminant algorithms”.")


def show_figure(figure: Figure, jobs: Jobs, own: PageState, options: Options) -> Lineup | None:
    lineup = progress.result_of(jobs.start(call(fit_lineup, figure, options)), "The fit")
    if lineup is None:
        return None
    live = {
        "spots": own.spots,
        "moved": own.spots != TEST_POINTS,
        "table": verdict_table(lineup.at_prior(own.prior), own.spots),
    }
    caveats(lineup)
    board = call(figure_board, figure, lineup, own.prior)
    component.mount("views/discriminants/figure", FIGURE_VIEW, board, live)
    return lineup


def show_data(
    space: Workspace, jobs: Jobs, own: PageState, options: Options, held_out: bool
) -> Lineup | None:
    scene, points, run, lineup = space.scene, space.scene.points, None, None
    hint = (points.lacking or "").replace("the cascade", "the fits")
    with st.container():
        if not hint:
            run = progress.result_of(fit_job(jobs, scene), "OptPrec's fit")
            lineup = progress.result_of(jobs.start(call(fit_lineup, points, options)), "The fit")
    caveats(lineup, "OptPrec is left out." if lineup and not run else "")
    if lineup:
        board = call(data_board, scene, lineup, run, own.prior, held_out)
    else:
        board = call(unfitted_board, scene, hint or "There are no lines to show: see above.")
    keeping.save()
    component.mount("views/discriminants/data", DATA_VIEW, board, {"tools": tool_state(space)})
    table = st.expander("Edit the points by keyboard", key="discriminants-table", on_change="rerun")
    if table.open:
        with table:
            editor(space)
    return lineup


def editor(space: Workspace) -> None:
    if space.scene.points.data.text_name:
        st.text("The words of a text cannot be edited here. Edit your file instead.")
    elif space.scene.points.cells > MAX_TABLE_CELLS:
        st.text(f"The table takes at most {MAX_TABLE_CELLS:,} numbers. Edit your file instead.")
    else:
        component.mount("views/discriminants/editor", EDITOR, call(point_table, space.scene, None))


def take_edits(space: Workspace, edits: dict[str, Any]) -> None:
    try:
        retype(space, edits["changed"], edits["deleted"])
    except ValueError as error:
        space.notice = str(error)


def caveats(lineup: Lineup | None, *more: str) -> None:
    """Say which fits are not to be trusted, in a slot that is there either way."""
    fits, sentences = lineup.fits.items() if lineup else (), [*filter(None, more)]
    if names := [CONTENDERS[setting].name for setting, fit in fits if not fit.converged]:
        sentences.append(f"Not converged: {', '.join(names)}. Raise α.")
    by_cure: dict[str, list[str]] = {}
    for setting, fit in fits:
        if fit.converged and not fit.weights.any():
            by_cure.setdefault(fit.objective.cure_for_zero, []).append(CONTENDERS[setting].name)
    for cure, names in by_cure.items():
        sentences.append(f"Every weight is 0, so there is no line: {', '.join(names)}. {cure}")
    with st.empty():
        if sentences:
            problem(" ".join(sentences))


shell.show(render)
