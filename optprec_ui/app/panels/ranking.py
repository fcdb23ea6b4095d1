"""The dialog that ranks another file."""

from pathlib import PurePath
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from optprec_core.cut import Cut
from optprec_core.explain.run import Run

from ...explorer import Explorer, View
from ...notation import counted
from ...work import Progress, Work, call
from .. import dialogs, progress
from ..uploads import release_upload
from ..widgets import remarks
from .file_reading import Source, read_source

if TYPE_CHECKING:
    from optprec_core.reading import Table

_FILE = "file_to_rank"


@st.dialog("Rank another file", width="medium", on_dismiss=dialogs.close_dialog)
def rank_dialog(explorer: Explorer, view: View) -> None:
    run, cut = view.run, view.scene.cut
    if run is None:
        st.text("There is no run to rank with.")
        return
    if run.training.feature_names[0].startswith("PC1 ("):
        st.text("This run sees principal components, which a file lacks. Fit on its own columns.")
        return
    models = (f"The cascade, with all {counted(len(run.stages), 'stage')}", "Our ensemble")
    by_ensemble = st.radio("Rank by", models, horizontal=True) == models[1]
    st.text(f"It is fitted to {counted(len(run.training), 'training row')}. {_flagging(cut)}")
    _uploader()
    source: Source | None = st.session_state.get(_FILE)
    if source is None or (table := read_source(source)) is None:
        return
    ranking = explorer.jobs.start(call(_ranked, run, table, cut, by_ensemble))
    if (outcome := progress.result_of(ranking, "The ranking")) is None:
        return
    content, said, notes = outcome
    st.text(f"{source.name}: {said}")
    remarks(notes)
    name = f"{PurePath(source.name).stem}-ranked.csv"
    st.download_button("Save the ranked file", content, name, on_click="ignore", type="primary")


def _flagging(cut: Cut | None) -> str:
    if cut is None:
        return "What it accepts is flagged."
    if cut.kind == "budget":
        return f"At most its best {cut.value:,.0f} are flagged."
    return f"What passes your cut, for a {cut.kind} of {cut.value:g} in training, is flagged."


def _uploader() -> None:
    # A new key empties the control, so that the same file can be dropped again.
    key = f"to-rank-{st.session_state.get('files_ranked', 0)}"

    def take() -> None:
        if isinstance(file := st.session_state[key], UploadedFile):
            st.session_state.files_ranked = st.session_state.get("files_ranked", 0) + 1
            st.session_state[_FILE] = Source(file.name, file.getvalue())
            release_upload(file)

    st.file_uploader("A file with the same columns. It needs no label.", key=key, on_change=take)


def _ranked(
    run: Run, table: "Table", cut: Cut | None, by_ensemble: bool
) -> Work[tuple[bytes, str, list[str]]]:
    yield Progress(0, "Scoring")
    from optprec_core.explain.ensemble_scorer import ensemble_scorer
    from optprec_core.explain.new_rows import rank_rows

    from ...ranked_file import ranked_csv, summary

    ranked = rank_rows(run, table, cut, ensemble_scorer(run.training) if by_ensemble else None)
    yield Progress(0.5, "Writing")
    return ranked_csv(run, table, ranked), summary(ranked), ranked.notes
