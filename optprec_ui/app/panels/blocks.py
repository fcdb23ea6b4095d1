"""Draws a panel's blocks with Streamlit's widgets."""

import html
from collections.abc import Iterable
from typing import Any

import streamlit as st

from ...panels.blocks import Block, ButtonBlock, CodeBlock, FormBlock, TableBlock
from ...panels.panel import Panel
from ..widgets import problem
from .point_table import point_table


def draw(panel: Panel, blocks: Iterable[Block] | None = None) -> None:
    """Draw a panel. The app has a data dialog of its own, and so lacks that one's blocks."""
    for block in panel.blocks if blocks is None else blocks:
        match block["kind"]:
            case "text" if block["tone"] == "problem":
                problem(block["text"])
            case "text" if block["tone"] == "note":
                st.html(f'<p class="op-note">{html.escape(block["text"])}</p>')
            case "text":
                st.text(block["text"])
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
                if (rows := point_table(block)) is not None:
                    _act(panel, block["key"], rows)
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
        if block["file"]:
            content = panel.actions[key]
            st.download_button(label, content, block["file"], on_click="ignore", width=width)
        elif st.button(label, help=block["help"] or None, width=width):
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
