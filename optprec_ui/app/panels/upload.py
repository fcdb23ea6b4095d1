"""The user's own data: from a file or pasted text, through a preview, to a scene."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from optprec_core.bundled import BUNDLED, load_bundled

from ...scene.model import scene_of
from ...scene.storage import from_json, from_link, is_scene_file, link_in
from ...scene.workspace import Workspace
from ..dialogs import close_dialog, is_open, open_dialog
from ..uploads import release_upload
from ..widgets import problem
from .file_reading import Source, read_source
from .roles import Choice, choose_roles, choose_view

_FILE, _PASTE, _BUNDLED = "File", "Paste", "scikit-learn's data"
# Holds the last usable file, for as long as a later one may prove unusable.
_EARLIER = "earlier_file"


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
    _drop_unusable_file()
    _show(tab)


def _drop_unusable_file() -> None:
    """Go back to the last usable file, if a later one has proved unusable."""
    if _EARLIER in st.session_state and not st.session_state[_FILE].is_usable():
        _replace(_FILE, st.session_state.pop(_EARLIER))


def _show(tab: str) -> None:
    st.session_state.source_tab = tab
    open_dialog("data")


def _close() -> None:
    _drop_unusable_file()
    close_dialog()


def _replace(key: str, source: Source | None) -> None:
    if old := st.session_state.pop(key, None):
        old.forget_controls()
    if source:
        st.session_state[key] = source


def _take_file(source: Source) -> None:
    if _FILE in st.session_state and st.session_state[_FILE].is_usable():
        _replace(_EARLIER, st.session_state.pop(_FILE))
    _replace(_FILE, source)
    _show(_FILE)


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
            _take_file(Source(file.name, content))
            return
        _close()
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


@st.dialog("Choose your data", width="large", on_dismiss=_close)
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
        data, title, caption, last_id = choice
        space.load(scene_of(data, title, caption, like=space.scene, last_given_id=last_id))
        _close()
        st.rerun()


def _own_data(space: Workspace, tab: str) -> Choice | None:
    if tab == _PASTE:
        _paste_box(space)
    source = st.session_state.get(tab)
    # In a container, so that the drop zone below keeps its place whatever is shown here.
    with st.container():
        table = source and read_source(source)
        choice = choose_roles(source.name, source.token, table) if source and table else None
    if tab == _FILE:
        _uploader(space, "Drop another file" if source else "Drop a file", "dialog")
    if source and choice:
        source.was_explored = True
        if tab == _FILE:
            _replace(_EARLIER, None)
    return choice


def _paste_box(space: Workspace) -> None:
    text = st.text_area(
        "Rows from a spreadsheet or a text file", key="pasted", persist_state="session"
    )
    # The box sends its text when it loses the focus, so any press reads it, that of Explore too.
    is_asked = st.button("Read")
    if (link := link_in(text)) is not None:
        _replace(_PASTE, None)
        if is_asked:
            _open_link(space, link)
        return
    source = st.session_state.get(_PASTE)
    if source is None or text != source.content:
        _replace(_PASTE, Source("Pasted data", text) if text or is_asked else None)


def _open_link(space: Workspace, link: str) -> None:
    """A link to another copy of the app, or to a course site."""
    try:
        space.load(from_link(link))
    except ValueError as error:
        problem(str(error))
    else:
        _close()
        st.rerun()
