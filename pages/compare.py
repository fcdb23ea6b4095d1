"""The paper's Table 1: recorded, run again, or run on the user's data."""

import time
from collections.abc import Sequence

import streamlit as st

from optprec_core.comparison.datasets import PAPER_SETS
from optprec_core.comparison.methods import METHODS, N_FOLDS, ROWS, TIE_RULES, TieRule
from optprec_core.comparison.paper import CLAIMS
from optprec_core.comparison.results import Column
from optprec_ui.assets import STATIC
from optprec_ui.hosts.streamlit import comparisons, component, progress, session, shell
from optprec_ui.hosts.streamlit.sections import comparison as controls
from optprec_ui.hosts.streamlit.widgets import heading, kept, problem, remarks, switch
from optprec_ui.notation import counted
from optprec_ui.scene.model import Scene
from optprec_ui.session.work import call
from optprec_ui.views.comparison import figures, markup, report
from optprec_ui.views.comparison.keeping import Table
from optprec_ui.views.comparison.recording import recorded
from optprec_ui.views.comparison.running import Plan

REDRAW_SECONDS = 1.5


def render() -> None:
    st.html(STATIC / "views/comparison/page.css")
    explorer = session.explorer()
    if kept := comparisons.restore(explorer):
        controls.show_choices(kept)
    with st.sidebar:
        source, plan = controls.sidebar(explorer)
    own = comparisons.Comparisons(explorer, source)
    job, scene, paper = own.job, own.scene, source == comparisons.PAPER
    running, failure = (job.running, job.problem) if job else (False, None)
    table = own.table()
    if failure and table and not table.columns:
        table = None
    stopped = table is not None and not (running or table.finished)
    columns = table.columns if table else recorded().columns if paper else []
    with st.container(key="offscreen-comparison"):
        own.keep_in_tab()

    with st.container(key="comparison-page", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            title = "The paper's Table 1" if paper else scene.title
            heading(title, provenance(table, running, scene, plan, paper))
            with st.container(horizontal=True, width="content"):
                controls.run_buttons(own, plan, running, stopped)
                st.download_button(
                    "CSV",
                    lambda: report.folds_csv(columns),
                    "optprec-comparison.csv",
                    "text/csv",
                    on_click="ignore",
                    disabled=not report.methods_in(columns),
                    help="The mean precision of every fold, under each tie rule.",
                )
        # What comes and goes has one place, so that the plots below it stay mounted.
        with st.container():
            bar = st.empty()
            if obstacle := controls.obstacle(source, scene, plan):
                st.info(obstacle)
            elif not columns and not table:
                st.markdown(
                    f"Press **Run** to see how {counted(len(plan.rows), 'method')} would rank "
                    f"points that they were not trained on, over {plan.n_folds} folds."
                )
            if failure and paper:
                controls.download_offer(own, plan, failure)
            elif failure:
                problem(str(failure))
            elif table and not running:
                controls.discard_buttons(own, plan, stopped)
        with st.container(gap="xsmall"):
            if columns:
                listed = {*report.methods_in(columns), *(table.plan.rows if table else ())}
                results(columns, [method for method in ROWS if method in listed], paper)
        protocol()

    if job and running:
        # Draw the page again once there is something new for the table.
        due, shown = time.monotonic() + REDRAW_SECONDS, columns
        progress.show_until(
            job,
            bar,
            lambda: (job.result or shown) != shown and (not shown or time.monotonic() > due),
        )
        st.rerun()


def provenance(table: Table | None, running: bool, scene: Scene, plan: Plan, paper: bool) -> str:
    if table is None and paper:
        return f"Recorded on {recorded().date} with {N_FOLDS} folds, not computed now."
    if table is None:
        data = scene.points.data
        return f"{counted(int(data.y.sum()), 'positive')} among {counted(len(data), 'row')}."
    if running:
        state = "Running here"
    else:
        state = "Run here" if table.finished else f"Stopped at {table.share:.0%}"
    changed = " The sidebar has changed since." if table.plan != plan else ""
    if changed and table.plan.rows == plan.rows and table.plan.settings != plan.settings:
        changed = " The explorer's settings have changed since."
    return f"{state}, with {table.plan.n_folds} folds and seed {table.plan.seed}.{changed}"


def results(columns: Sequence[Column], methods: Sequence[str], paper: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Tie rule", help=TIE_HELP, width="content")
        titles = {name: rule.title for name, rule in TIE_RULES.items()}
        rule = switch(
            "Tie rule", titles, "comparison-rule", wrap=True, label_visibility="collapsed"
        )
        verdicts = [v.holds for claim in CLAIMS if paper and (v := claim.judge(columns, rule))]
        if verdicts:
            st.markdown(
                f"[The paper's claims](#claims): **{sum(verdicts)} of {len(verdicts)}** "
                f"{'holds' if sum(verdicts) == 1 else 'hold'} under this rule.",
                width="content",
            )
        top = None
        if not paper and rule == "distance" and (sizes := columns[0].top_sizes()):
            top = st.selectbox(
                "Top of each fold",
                sorted(sizes),
                sorted(sizes).index(sizes[0]),
                format_func="Precision in the top {:,} of each fold".format,
                label_visibility="collapsed",
                width=290,
            )
    st.html(markup.results_table(columns, methods, rule, paper, top))
    remarks(
        [
            f"Mean precision × 100 on held-out rows: mean (standard deviation). {report.BOLD}",
            "M is the number of stages, and QD the quadratic discriminant. The test is fold by "
            "fold, so a steady small loss can be significant where an erratic large one is not.",
            *([TIE_RULES[rule].help] if rule != "distance" else []),
            *report.footnotes(columns),
        ]
    )
    with st.container(gap="xsmall"):
        if paper:
            claims(columns)
    plots([column for column in columns if column.measured()], rule, paper)


def claims(columns: Sequence[Column]) -> None:
    st.subheader("Which of the paper's claims hold?", anchor="claims")
    st.html(markup.claims_table(columns))
    st.markdown(
        "A cascade that ranks by stage alone leaves many objects tied, and the paper does not say "
        "how its experiments ranked them. Putting the positives first rewards a model for "
        "telling nothing apart: one that has collapsed (†) then scores 100. **Ties may thus "
        "explain the highest printed figures. That is a guess**: we have neither the authors' "
        "code nor their folds, and even plain LDA comes out differently."
    )


def plots(columns: Sequence[Column], rule: TieRule, paper: bool) -> None:
    if not columns:
        return
    st.subheader("Behind the means", anchor=False)
    by_name = {column.name: column for column in columns}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = columns[0]
        if paper:
            name = switch("Dataset", {name: name for name in PAPER_SETS}, "comparison-dataset")
            column = by_name.get(name, column)
        chosen = st.multiselect(
            "Curves",
            [row for row in ROWS if row in METHODS or row in column.cells],
            format_func=lambda method: ROWS[method].title,
            placeholder="The best of each group",
            select_all=False,
            help="The methods whose curves of precision and recall are drawn.",
            **kept("comparison-curves"),
        )
    if paper and name not in by_name:
        st.caption(f"{name} has no figures yet.")
        return
    curves = chosen or figures.best_of_each_family(column, rule)
    both = call(figures.both_plots, column, rule, curves, paper)
    component.mount("views/plots", "comparison-plots", both)


def protocol() -> None:
    with st.expander("How it is measured"):
        st.markdown(
            "The rows are dealt into folds that keep the classes' shares, and each fold is held "
            "out once. Every method meets the same folds. Features are standardised, and every "
            "setting is chosen, on the training rows alone. Nothing was tuned towards the printed "
            "figures, though the ensemble's defaults were chosen on datasets that include these "
            "three.\n\n"
            + "\n".join(f"- **{about.title}.** {about.help}" for about in ROWS.values())
            + "\n\nThe three datasets are from the UCI repository (CC BY 4.0). The paper names the "
            "positive class for Glass only; the other two are our choice, as are C and the coding "
            "of Imports85's words as numbers in sorted order.\n\n"
            + "\n".join(
                f"- **{name}**, by {source.creator}. Positive: {source.positive_name}."
                for name, source in PAPER_SETS.items()
            )
            + f"\n\nThe recording was made with {recorded().versions}."
        )


TIE_HELP = "\n\n".join(f"**{rule.title}.** {rule.help}" for rule in TIE_RULES.values())

shell.show(render)
