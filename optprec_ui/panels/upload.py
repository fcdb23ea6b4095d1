"""The user's own data: from a file or pasted text, through a preview, to a scene."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from optprec_core.bundled import BUNDLED, load_bundled
from optprec_core.dataset import Dataset
from optprec_core.explain.projection import principal_components

from ..notation import counted
from ..scene.model import scene_of
from ..scene.storage import from_json, is_scene_file
from ..scene.workspace import Workspace
from ..widgets import problem, remarks

if TYPE_CHECKING:
    from optprec_core.reading import Table

_FILE, _PASTE, _BUNDLED = "File", "Paste", "scikit-learn's data"
_ALL, _COLUMNS, _COMPONENTS = "All features", "Two columns", "Two principal components"
_MAX_CLASSES = 200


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
    if st.session_state.get("choosing"):
        _dialog(space)


def _open(tab: str) -> None:
    st.session_state.update(choosing=True, source_tab=tab)


def _close() -> None:
    st.session_state.choosing = False


def _kept(token: str, name: str) -> dict[str, Any]:
    """Have a control remember its choice when the dialog is opened again."""
    return {"key": f"{token}-{name}", "persist_state": "session"}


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
        # Streamlit would hold on to the file of an emptied control until the user leaves.
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
        if not is_scene_file(content):
            _replace(_FILE, _Source(file.name, content))
            _open(_FILE)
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
    if not st.session_state.choosing:
        st.rerun()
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
        _choose_view(space, name, name, data.feature_names, data.feature_names, data.columns)
        return
    if tab == _PASTE:
        _paste_box()
    elif _FILE not in st.session_state:
        _uploader(space, "Drop a file", "dialog")
    if tab and tab in st.session_state and (table := _read(tab)):
        _choose_roles(space, st.session_state[tab], table)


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


def _choose_roles(space: Workspace, source: _Source, table: "Table") -> None:
    from optprec_core import reading

    names = table.column_names
    st.text(f"{source.name}: {counted(len(table), 'row')}, {counted(len(names), 'column')}")
    st.dataframe(table.preview(50), height=145, row_height=26, placeholder="")
    left, right = st.columns(2)
    label = left.selectbox(
        "Label column",
        names,
        names.index(reading.guess_label(table)),
        **_kept(source.token, "label"),
        help="The column that says which class each row belongs to.",
    )
    token, counts = f"{source.token}-{names.index(label)}", table.classes(label)
    if len(counts) > _MAX_CLASSES:
        problem(f"That column has {len(counts):,} different values. Choose one that holds classes.")
        return
    guess = _guessed(reading.guess_positive, table, label)
    positive = right.multiselect(
        "Positive class",
        counts,
        [guess] if guess else list(counts)[:1],
        format_func=lambda name: f"{name} ({counted(counts[name], 'row')})",
        **_kept(token, "positive"),
        help="The class to retrieve, or several. Every other class counts as negative.",
    )
    if not positive:
        problem("Choose the class to retrieve.")
        return
    guessed = _guessed(reading.guess_features, table, label) or ()

    def select(features: Sequence[str]) -> Dataset:
        # Left to guess them again, the reader notes which columns it left out, and why.
        chosen = None if tuple(features) == guessed else features
        return reading.select_dataset(
            table, label=label, positive=positive, features=chosen, code_text=True
        )

    offered = [name for name in dict.fromkeys(table.numeric_columns + names) if name != label]
    _choose_view(space, source.name, token, offered, guessed, select)


def _guessed(guess: Callable[..., Any], *arguments: Any) -> Any:
    """A guess that fails leaves its control for the user to fill in."""
    try:
        return guess(*arguments)
    except ValueError:
        return None


def _choose_view(
    space: Workspace,
    title: str,
    token: str,
    offered: Sequence[str],
    guessed: Sequence[str],
    select: Callable[[Sequence[str]], Dataset],
) -> None:
    view = None
    if len(offered) > 2:
        view = st.radio(
            "Fit on",
            (_ALL, _COLUMNS, _COMPONENTS),
            index=1 if len(guessed) == 2 else 0,
            horizontal=True,
            **_kept(token, "view"),
            help="With all features, each stage is shown in a plane of its own. With two, you see "
            "the points as they are, and can draw on them.",
        )
    if view == _COLUMNS:
        ranked = [*guessed, *(name for name in offered if name not in guessed)]
        features = [
            column.selectbox(side, offered, offered.index(name), **_kept(token, side))
            for column, side, name in zip(st.columns(2), ("Across", "Up"), ranked, strict=False)
        ]
    else:
        features = st.multiselect(
            "Features",
            offered,
            guessed,
            **_kept(token, "features"),
            help="A column of words is coded 0, 1, … in sorted order.",
        )
    if len(set(features)) < (1 if view in (None, _ALL) else 2) and offered:
        problem("Choose a feature." if view in (None, _ALL) else "Choose two different features.")
        return
    try:
        data = select(features)
    except ValueError as error:
        problem(f"{error} Your present data stays as it is.")
        return

    sizes = f"{counted(int(data.y.sum()), 'positive')} among {counted(len(data), 'row')}"
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = st.button("Explore", type="primary")
        st.text(f"{sizes}, {counted(len(features), 'feature')}")
    remarks(data.notes)
    if chosen:
        if view == _COMPONENTS:
            data, kind = (
                principal_components(data),
                f"two principal components of {len(features)} features",
            )
        elif len(features) == 2:
            kind = "two columns"
        else:
            kind = f"{counted(len(features), 'feature')}, with each stage shown in its own plane"
        space.load(scene_of(data, title, f"{sizes}, fitted on {kind}.", like=space.scene))
        _close()
        st.rerun()
