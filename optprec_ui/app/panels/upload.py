"""The user's own data: from a file or pasted text, through a preview, to a scene."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from optprec_core.bundled import BUNDLED, load_bundled

from ...scene.model import scene_of
from ...scene.storage import from_json, is_scene_file
from ...scene.workspace import Workspace
from ..dialogs import close_dialog, is_open, open_dialog
from ..uploads import release_upload
from ..widgets import problem
from .roles import Choice, choose_roles, choose_view

if TYPE_CHECKING:
    from optprec_core.reading import Table

_FILE, _PASTE, _BUNDLED = "File", "Paste", "scikit-learn's data"


@dataclass
class _Source:
    """Bytes, the user's answers on how to read them, and a name for its controls' keys."""

    name: str
    content: bytes
    answers: dict[str, Any] = field(default_factory=dict)
    token: str = field(default_factory=lambda: secrets.token_hex(4))

    @cached_property
    def table(self) -> "Table | ValueError":
        # The readers bring pandas with them, which the first plot does without.
        from optprec_core.reading import read_table

        try:
            return read_table(self.content, **self.answers)
        except ValueError as error:
            return error.with_traceback(None)


def upload_controls(space: Workspace) -> None:
    """A place to drop a file, and the dialog in which its columns get their roles."""
    _uploader(space, "Your own file", "sidebar")
    st.button(
        "Change columns, or paste…" if _FILE in st.session_state else "Paste or more data…",
        on_click=lambda: _open(_FILE if _FILE in st.session_state else _PASTE),
        width="stretch",
        help="Paste a table, choose other columns of your last file, or take a real dataset.",
    )
    data_dialog(space)


def data_dialog(space: Workspace) -> None:
    """Show the dialog, if it is open."""
    if is_open("data"):
        _dialog(space)


def _open(tab: str) -> None:
    st.session_state.source_tab = tab
    open_dialog("data")


def _replace(tab: str, source: _Source) -> None:
    if old := st.session_state.get(tab):
        for key in [key for key in st.session_state if str(key).startswith(old.token)]:
            del st.session_state[key]
    st.session_state[tab] = source


def _uploader(space: Workspace, label: str, place: str) -> None:
    # A new key empties the control, so that the same file can be dropped again.
    key = f"upload-{place}-{st.session_state.get('uploads', 0)}"

    def take() -> None:
        # A run that was cut short can leave the control behind, to report its file as deleted.
        if not isinstance(file := st.session_state[key], UploadedFile):
            return
        st.session_state.uploads = st.session_state.get("uploads", 0) + 1
        content = file.getvalue()
        release_upload(file)
        if not is_scene_file(content):
            _replace(_FILE, _Source(file.name, content))
            _open(_FILE)
            return
        close_dialog()
        try:
            space.load(from_json(content))
        except ValueError as error:
            space.notice = str(error)

    st.file_uploader(
        label,
        key=key,
        on_change=take,
        help="CSV or other delimited text, Excel, ARFF, KEEL, LIBSVM, MATLAB, NumPy, Parquet or "
        "JSON, with one row for each object. A saved scene opens here too.",
    )


@st.dialog("Choose your data", width="large", on_dismiss=close_dialog)
def _dialog(space: Workspace) -> None:
    if not is_open("data"):
        st.rerun()
    st.session_state.setdefault("source_tab", _FILE)
    tab = st.segmented_control(
        "Source",
        (_FILE, _PASTE, _BUNDLED),
        key="source_tab",
        required=True,
        label_visibility="collapsed",
    )
    if tab == _BUNDLED:
        name = st.selectbox("Dataset and class to retrieve", BUNDLED)
        data = load_bundled(name)
        choice = choose_view(name, name, data.feature_names, data.feature_names, data.columns)
    else:
        choice = _own_data(space, tab or _FILE)
    if choice:
        space.load(scene_of(*choice, like=space.scene))
        close_dialog()
        st.rerun()


def _own_data(space: Workspace, tab: str) -> Choice | None:
    if tab == _PASTE:
        _paste_box()
    elif _FILE not in st.session_state:
        _uploader(space, "Drop a file", "dialog")
    source = st.session_state.get(tab)
    table = source and _read(tab)
    return choose_roles(source.name, source.token, table) if source and table else None


def _paste_box() -> None:
    with st.form("paste", border=False):
        text = st.text_area(
            "Rows from a spreadsheet or a text file", key="pasted", persist_state="session"
        )
        if st.form_submit_button("Read"):
            _replace(
                _PASTE, _Source("Pasted data", text.encode(errors="replace"), {"encoding": "utf-8"})
            )


def _read(tab: str) -> "Table | None":
    """Return the source's table, or else show why not, or ask what the reader needs to know."""
    from optprec_core.reading import AmbiguousFileError

    source: _Source = st.session_state[tab]

    def answer(argument: str, key: str, choices: dict[str, Any]) -> None:
        answers = source.answers | {argument: choices[st.session_state[key]]}
        _replace(tab, _Source(source.name, source.content, answers))

    with st.spinner("Reading…"):
        table = source.table
    key = f"answer-{source.token}"
    if isinstance(table, AmbiguousFileError):
        st.text(table.question)
        st.selectbox(
            "Your answer",
            table.choices,
            None,
            key=key,
            on_change=answer,
            args=(table.argument, key, table.choices),
        )
    elif isinstance(table, ValueError):
        problem(f"{source.name} cannot be used. {table} Your present data stays as it is.")
        if tab == _FILE and "sheet" in source.answers:
            st.button(
                "Back to the first sheet",
                on_click=st.session_state.update,
                args=({tab: _Source(source.name, source.content)},),
            )
    else:
        if len(table.sheets) > 1:
            sheets = {sheet: sheet for sheet in table.sheets}
            at = table.sheets.index(table.sheet)
            st.selectbox(
                "Sheet", sheets, at, key=key, on_change=answer, args=("sheet", key, sheets)
            )
        return table
    return None
