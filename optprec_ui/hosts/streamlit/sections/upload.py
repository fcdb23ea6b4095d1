"""The data dialog, and the sidebar's way into it. Only the choice of a source is the app's own."""

import streamlit as st

from optprec_core.data.bundled import BUNDLED
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.panel import Panel
from optprec_ui.views.dialogs.data import TITLE, DataDialog
from optprec_ui.views.explorer import Explorer

from .. import progress
from ..dialogs import close_dialog, is_open, open_dialog
from ..uploads import uploader
from ..widgets import problem
from .blocks import draw, draw_control

_FILE, _PASTE, _BUNDLED = _TABS = "File", "Paste", "scikit-learn's data"


def data_controls(explorer: Explorer) -> None:
    """Offer every source of points. Any page may show this in its sidebar."""
    space, controls = explorer.workspace, explorer.controls.described()

    def change(name: str, value: object) -> None:
        explorer.apply([{"type": "set", "name": name, "value": value}])

    for control in (each for each in controls if each["group"] == "dataset"):
        draw_control(control, control["name"], change)
    if sample := [each for each in controls if each["group"] == "sample"]:
        # It is filled only once it is open.
        drawer = st.expander("Size, imbalance, noise", key="sample-drawer", on_change="rerun")
        with drawer:
            for control in sample if drawer.open else ():
                draw_control(control, control["name"], change)
    _uploader(space, "Your own file", "sidebar")
    has_file = _of_tab(space, _FILE).file is not None
    st.button(
        "Change columns, or paste…" if has_file else "Paste or more data…",
        on_click=_show,
        args=(_FILE if has_file else _PASTE,),
        width="stretch",
        help="Paste a table, choose other columns of your last file, or take a real dataset.",
    )
    data_dialog(space)


def data_dialog(space: Workspace) -> None:
    """Show the dialog, if it is open."""
    if is_open("data"):
        _dialog(space)


def _of_tab(space: Workspace, tab: str) -> DataDialog:
    return st.session_state.setdefault(tab, DataDialog(space, close_dialog, False))


def _show(tab: str) -> None:
    st.session_state.source_tab = tab
    open_dialog("data")


def _close() -> None:
    if dialog := st.session_state.get(_FILE):
        dialog.drop_unusable_file()
    close_dialog()


def _uploader(space: Workspace, label: str, place: str) -> None:
    def take(name: str, content: bytes) -> None:
        _show(_FILE)
        try:
            _of_tab(space, _FILE).take(name, content)
        except ValueError as error:
            space.notice = str(error)
            _close()

    help = (
        "CSV or other delimited text, Excel, ARFF, KEEL, LIBSVM, MATLAB, NumPy, Parquet, Stata, "
        "SPSS, SAS or JSON, with one row for each object. A saved scene opens here too."
    )
    uploader(label, place, take, help)


@st.dialog(TITLE, width="large", on_dismiss=_close)
def _dialog(space: Workspace) -> None:
    if not is_open("data"):
        st.rerun()
    st.session_state.setdefault("source_tab", _FILE)
    tab = st.segmented_control(
        "Source", _TABS, key="source_tab", required=True, label_visibility="collapsed"
    )
    dialog = _of_tab(space, tab or _FILE)
    if tab == _BUNDLED:
        dialog.bundled = st.selectbox("Dataset and class to retrieve", BUNDLED)
    elif tab == _PASTE:
        _paste_box(dialog)
    # In a container, so that the drop zone below keeps its place whatever is shown here.
    with st.container():
        if dialog.file:
            progress.result_of(dialog.file.reading, "The reading")
        _draw(dialog.describe(Panel(TITLE)))
    if tab == _FILE:
        _uploader(space, "Drop another file" if dialog.file else "Drop a file", "dialog")


def _draw(panel: Panel) -> None:
    blocks, above = panel.blocks, st.container()
    # Explore comes first, since a press on it ends the run.
    end = next((i for i, block in enumerate(blocks) if block.get("primary")), len(blocks))
    draw(panel, blocks[end:])
    with above:
        draw(panel, blocks[:end])
    # A press on a button that is gone must not wait for it to return.
    st.session_state.pressed = None


def _paste_box(dialog: DataDialog) -> None:
    label = "Rows from a spreadsheet or a text file, or a link"
    content = st.text_area(label, key="pasted", persist_state="session").encode(errors="replace")
    # The box sends its text when it loses the focus, so any press reads it, that of Explore too.
    is_new = content != (dialog.file.content if dialog.file else b"")
    is_link = content.lstrip().startswith((b"http://", b"https://"))
    if st.button("Read") or (is_new and not is_link):
        try:
            dialog.take("Pasted data", content)
        except ValueError as error:
            problem(str(error))
    if not is_open("data"):
        st.rerun()
