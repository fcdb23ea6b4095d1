"""Frees a visitor's data soon after they leave.

Streamlit keeps a closed tab's session so that it can reconnect, and drops an expired one only when
the next tab closes. On a quiet server that may be never.
"""

import asyncio
import gc

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

_timers: dict[str, asyncio.TimerHandle] = {}


def _close_later(session_id: str) -> None:
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        # Not on the server's thread: the cache was cleared, and nobody has left.
        return
    if earlier := _timers.get(session_id):
        earlier.cancel()
    # Before the session expires, since Streamlit cannot find it to close it after that.
    seconds = st.get_option("server.disconnectedSessionTTL") / 2
    _timers[session_id] = loop.call_later(seconds, _close, session_id)


def _close(session_id: str) -> None:
    del _timers[session_id]
    if (server := runtime.get_instance()).is_active_session(session_id):
        return
    server.close_session(session_id)
    # The loop that sends messages still holds the last session that it served, and what it sent.
    # So it is woken to serve an empty one.
    empty = server.connect_session(_Nobody(), {})
    server._enqueued_some_message()
    asyncio.get_running_loop().call_later(1, _collect, empty)


def _collect(empty: str) -> None:
    runtime.get_instance().close_session(empty)
    # A session refers to itself, and an idle server never collects such cycles.
    gc.collect()


class _Nobody(runtime.SessionClient):
    def write_forward_msg(self, msg: object) -> None:
        pass


@st.cache_resource(scope="session", on_release=_close_later, show_spinner=False)
def close_after_leaving() -> str:
    """Call this in every run. Streamlit releases what it returns when the connection ends."""
    context = get_script_run_ctx()
    return context.session_id if context else ""
