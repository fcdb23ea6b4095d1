"""The dialog that ranks another file."""

from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import streamlit as st

from optprec_core.explain.run import Run
from optprec_core.ranking.cut import Cut
from optprec_ui.notation import counted
from optprec_ui.session.panel import Panel
from optprec_ui.session.work import Progress, Work, call
from optprec_ui.views.dialogs.open_file import OpenFile, ask
from optprec_ui.views.explorer import Explorer, View

from .. import dialogs, progress
from ..uploads import uploader
from ..widgets import remarks
from .blocks import draw

if TYPE_CHECKING:
    from optprec_core.reading import Table

_FILE, _TITLE = "file_to_rank", "Rank another file"


def _close() -> None:
    st.session_state.pop(_FILE, None)
    dialogs.close_dialog()


@st.dialog(_TITLE, width="medium", on_dismiss=_close)
def rank_dialog(explorer: Explorer, view: View) -> None:
    run, cut = view.run, view.scene.cut
    if run is None:
        st.text("There is no run to rank with.")
        return
    if run.training.feature_names[0].startswith("PC1 ("):
        st.text("This run sees principal components, which a file lacks. Fit on its own columns.")
        return
    models = (f"The cascade at its last stage, {run.stages[-1].index}", "Our ensemble")
    by_ensemble = st.radio("Rank by", models, horizontal=True) == models[1]
    st.text(f"It is fitted to {counted(len(run.training), 'training row')}. {_flagging(cut)}")

    def take(name: str, content: bytes) -> None:
        st.session_state[_FILE] = OpenFile(name, content, run.training)

    uploader("A file with the same columns. It needs no label.", "rank", take)
    file: OpenFile | None = st.session_state.get(_FILE)
    if file is None or file.like is not run.training:
        return
    progress.result_of(file.reading, "The reading")
    table = file.describe(panel := Panel(_TITLE))
    draw(panel)
    if table is None:
        return
    scale = file.chosen.get("scale", ())
    ranking = explorer.jobs.start(call(_ranked, run, table, cut, by_ensemble, scale))

    def answer(argument: str, value: Any) -> None:
        if argument == "scale":
            file.chosen["scale"] = (*scale, value)
        else:
            file.answer(argument, value)

    match progress.result_of(ranking, "The ranking"):
        case ValueError() as question:
            ask(panel := Panel(_TITLE), question, answer)
            draw(panel)
        case content, said, notes:
            st.text(f"{file.name}: {said}")
            remarks(notes)
            is_other_stage = not by_ensemble and view.scene.stage < run.stages[-1].index
            label = "Save the ranked file" + " of the last stage" * is_other_stage
            name = f"{PurePath(file.name).stem}-ranked.csv"
            st.download_button(label, content, name, on_click="ignore", type="primary")


def _flagging(cut: Cut | None) -> str:
    if cut is None:
        return "What it accepts is flagged."
    if cut.kind == "budget":
        return f"At most its best {cut.value:,.0f} are flagged."
    return f"What passes your cut, for a {cut.kind} of {cut.value:g} in training, is flagged."


def _ranked(
    run: Run, table: "Table", cut: Cut | None, by_ensemble: bool, scale: tuple[str, ...]
) -> Work[tuple[bytes, str, list[str]] | ValueError]:
    """Return the ranked file, its summary and its notes, or else a question."""
    yield Progress(0, "Scoring")
    from optprec_core.estimators.ensemble import ensemble_scorer
    from optprec_core.explain.new_rows import rank_rows
    from optprec_core.reading import AmbiguousFileError
    from optprec_core.reading.matching import match_features
    from optprec_ui.views.explorer.ranked_file import ranked_csv, summary

    try:
        features = match_features(table, run.training, scale)
    except AmbiguousFileError as question:
        return question.with_traceback(None)
    scorer = ensemble_scorer(run.training) if by_ensemble else None
    ranked = rank_rows(run, table, features, cut, scorer)
    yield Progress(0.5, "Writing")
    return ranked_csv(run, table, ranked), summary(ranked), ranked.notes
