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
    TableBlock,
)
from optprec_ui.session.contract import Control
from optprec_ui.session.panel import Action, Panel
from optprec_ui.session.work import call

from .. import component
from ..widgets import bound, problem, remarks


def draw(panel: Panel, blocks: Iterable[Block] | None = None) -> None:
    """Draw a dialog. It lacks the inspector's blocks, and has its own place for a file."""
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
            case "button":
                _button(panel, block)
            case "code":
                _code(block)
            case "copy":
                component.mount("session/copying", "copy-step", call(str), block)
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
    if block["layout"] == "row":
        place = st.container()
    else:
        # It is filled only when open: a control costs the server a millisecond or two in each run.
        place = st.expander(block["label"], key=f"drawer-{block['key']}", on_change="rerun")
        if not place.open:
            return
    for column, each in zip(place.columns(len(controls)), controls, strict=True):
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
        else:
            # A callback notes the press, which a run that is ended above this line would lose.
            note = partial(st.session_state.update, pressed=key)
            st.button(label, help=block["help"] or None, width=width, type=look, on_click=note)
            if st.session_state.get("pressed") == key:
                st.session_state.pressed = None
                _act(panel, key)
        if block["remark"]:
            st.text(block["remark"])


def _code(block: CodeBlock) -> None:
    st.code(block["text"], language=None)
    if block["qr"]:
        picture = html.escape(block["qr"])
        st.html(f'<img class="op-qr" alt="The link as a QR code" src="{picture}">')
