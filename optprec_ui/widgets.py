"""Ways to show a user's text safely, and to tie a control to a value of the scene."""

import html
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st


def bound(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Make a control show `value`, and call `change` with what the user sets it to.

    The scene is the only truth, so the control follows an undo, a link or a change of page. Pass
    the result to the control as keyword arguments.
    """
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


def including(options: Iterable[float], value: float) -> list[float]:
    """A slider's stops, with the one that a link or a file asks for."""
    return sorted({*options, value})


def problem(message: str) -> None:
    """Show what went wrong. Unlike `st.error` it reads no Markdown, so it may quote a file."""
    st.html(f'<p class="op-problem" role="alert">{html.escape(message)}</p>')


def remarks(sentences: Iterable[str]) -> None:
    """List sentences in small print, as plain text."""
    if items := "".join(f"<li>{html.escape(sentence)}</li>" for sentence in sentences):
        st.html(f'<ul class="op-remarks">{items}</ul>')


def heading(title: str, caption: str) -> None:
    """Name what is on show in one line, as plain text."""
    title, caption = html.escape(title), html.escape(caption)
    st.html(
        f'<div class="op-heading" title="{caption}"><h1>{title}</h1> {caption}</div>',
        width="stretch",
    )
