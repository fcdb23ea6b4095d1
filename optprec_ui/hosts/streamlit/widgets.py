"""Ways to show a user's text safely, and to tie a control to a value of the scene."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st


def bound(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Make a control show `value`, and call `change` with what the user sets it to.

    The scene is the only truth, so the control follows an undo, a link or a change of page. Pass
    the result to the control as keyword arguments.
    """
    # A control that is new on the screen shows its first option unless it is told again. One that
    # stands there already is left alone, or a run would pull a slider from under the user's hand.
    st.session_state.bound_now.add(key)
    if key not in st.session_state.bound_before or st.session_state.get(key) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


@contextmanager
def binding(page: str) -> Iterator[None]:
    """Surround a run of a page, to note which `bound` controls it leaves on the screen."""
    last_page, keys = st.session_state.get("bound_last", (None, set()))
    before = keys if page == last_page else set()
    st.session_state.update(bound_before=before, bound_now=set(), bound_last=(page, before))
    yield
    st.session_state.bound_last = page, st.session_state.bound_now


def kept(key: str) -> dict[str, Any]:
    """The arguments that let a control which is not `bound` outlast a change of page."""
    return {"key": key, "persist_state": "session"}


def switch(label: str, names: Mapping[Any, str], key: str, **more: Any) -> Any:
    """A `kept` choice of one of these values, each with its name. It opens on the first."""
    given = {"default": next(iter(names)), "format_func": names.get, **kept(key), **more}
    return st.segmented_control(label, list(names), required=True, **given)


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
