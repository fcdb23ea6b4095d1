"""Draws a panel's blocks with Streamlit's widgets."""

import html
from collections.abc import Iterable
from functools import partial
from typing import Any

import streamlit as st

from optprec_ui.session.blocks import (
    Block,
    ButtonBlock,
    CodeBlock,
    ControlsBlock,
    FormBlock,
    PointsBlock,
    TableBlock,
)
from optprec_ui.session.contract import Control
from optprec_ui.session.panel import Action, Panel

from ..widgets import bound, problem, remarks


def draw(panel: Panel, blocks: Iterable[Block] | None = None) -> None:
    """Draw a panel. The app has its own place for a file, and so lacks that block."""
    for block in panel.blocks if blocks is None else blocks:
        match block["kind"]:
            case "text" if block["tone"] == "problem":
                problem(block["text"])
            case "text" if block["tone"] == "note":
                st.html(f'<p class="op-note">{html.escape(block["text"])}</p>')
            case "text":
                st.text(block["text"])
            case "remarks":
                remarks(block["sentences"])
            case "controls":
                _controls(panel, block)
            case "table":
                _table(block)
            case "figures":
                row = st.container(horizontal=True)
                for figure in block["figures"]:
                    row.metric(figure["name"], figure["value"], help=figure["help"])
            case "program":
                parts = (html.escape(part) for line in block["lines"] for part in line)
                cells = (f"<span>{part}</span>" for part in parts)
                st.html(f'<div class="op-formulas">{"".join(cells)}</div>')
            case "button":
                _button(panel, block)
            case "form":
                _form(panel, block)
            case "code":
                _code(block)
            case "points":
                _points(panel, block)
            case "sideBySide":
                row = st.container(horizontal=True)
                for part, width in zip(block["parts"], (530, 430), strict=True):
                    with row.container(width=width):
                        draw(panel, part)


def _act(panel: Panel, key: str, *arguments: Any) -> None:
    try:
        panel.actions[key](*arguments)
    except ValueError as error:
        problem(str(error))
    else:
        st.rerun()


def _controls(panel: Panel, block: ControlsBlock) -> None:
    controls, act, key = block["controls"], panel.actions[block["key"]], f"panel-{block['key']}"
    if block["layout"] == "several":
        labels = {box["name"]: box["label"] for box in controls}
        ticked = [box["name"] for box in controls if box["value"]]

        def change(names: list[str]) -> None:
            for name in labels:
                act(name, name in names)

        named = labels.__getitem__
        st.multiselect(block["label"], labels, format_func=named, **bound(key, ticked, change))
        return
    is_row = block["layout"] == "row"
    with st.container() if is_row else st.expander(block["label"]):
        for column, each in zip(st.columns(len(controls)), controls, strict=True):
            with column:
                draw_control(each, f"{key}-{each['name']}", act)


def draw_control(control: Control, key: str, act: Action) -> None:
    """`act` takes the control's name and its new value."""
    options, change = dict(control["options"]), partial(act, control["name"])
    common: dict[str, Any] = {"help": control["help"] or None, "disabled": not control["enabled"]}
    if control["kind"] == "button":
        st.button(control["label"], on_click=change, args=(None,), width="stretch", **common)
        return
    choice: dict[str, Any] = {"options": list(options), "format_func": options.get}
    widgets: dict[str, Any] = {
        "select": partial(st.selectbox, index=None if control["value"] is None else 0, **choice),
        "slider": partial(st.select_slider, **choice),
        "switch": partial(st.radio, horizontal=True, **choice),
        "checkbox": st.checkbox,
    }
    widgets[control["kind"]](control["label"], **common, **bound(key, control["value"], change))
    if control["note"]:
        st.caption(control["note"])


def _table(block: TableBlock) -> None:
    config = {
        column["name"]: st.column_config.NumberColumn(
            format=column["format"], help=column["help"] or None
        )
        if column["format"]
        else st.column_config.Column(help=column["help"] or None)
        for column in block["columns"]
    }
    values = {column["name"]: column["values"] for column in block["columns"]}
    st.dataframe(values, hide_index=True, column_config=config, placeholder="")


def _button(panel: Panel, block: ButtonBlock) -> None:
    label, key = block["label"], block["key"]
    with st.container(horizontal=True, vertical_alignment="center"):
        # The export dialog is a menu, whose entries are as wide as it.
        width: Any = "stretch" if panel.title == "Export" else "content"
        look: Any = "primary" if block["primary"] else "secondary"
        if block["file"]:
            content = panel.actions[key]
            st.download_button(label, content, block["file"], on_click="ignore", width=width)
        elif st.button(label, help=block["help"] or None, width=width, type=look):
            _act(panel, key)
        if block["remark"]:
            st.text(block["remark"])


def _form(panel: Panel, block: FormBlock) -> None:
    with (
        st.form(block["key"], border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        texts = [st.text_input(label, first, width=180) for label, first in block["fields"]]
        asked = st.form_submit_button(block["label"], help=block["help"] or None)
    if asked:
        _act(panel, block["key"], *texts)


def _code(block: CodeBlock) -> None:
    st.code(block["text"], language=None)
    if block["qr"]:
        picture = html.escape(block["qr"])
        st.html(f'<img class="op-qr" alt="The link as a QR code" src="{picture}">')


def _points(panel: Panel, block: PointsBlock) -> None:
    import pandas as pd

    # As text, since a column of numbers drops what it cannot read without a word.
    # The features go by position here, since a user's may well be called "id".
    features = [f"x{position}" for position in range(len(block["features"]))]
    kinds = {"id": "int64", **dict.fromkeys(features, "object"), "positive": "bool", "held": "bool"}
    rows = [(point, *cells, *flags) for point, cells, *flags in block["rows"]]
    config = st.column_config
    columns: dict[str, Any] = {
        "id": config.NumberColumn(disabled=True, format="%d", help="The row in your file, if any."),
        **dict(zip(features, map(config.TextColumn, block["features"]), strict=True)),
        "positive": config.CheckboxColumn(default=False),
        "held": config.CheckboxColumn("held out", default=False),
    }
    with st.form("points", border=False):
        edited = st.data_editor(
            pd.DataFrame(rows, columns=list(kinds)).astype(kinds),
            num_rows="dynamic",
            hide_index=True,
            height=280,
            column_config=columns,
            key=block["key"],
            placeholder="",
        )
        if not st.form_submit_button("Apply changes"):
            return
    filled = edited.astype(object).where(edited.notna(), None).to_numpy().tolist()
    typed = [
        (point, [cell or "" for cell in cells], bool(positive), bool(held_out))
        for point, *cells, positive, held_out in filled
    ]
    _act(panel, block["key"], typed)
