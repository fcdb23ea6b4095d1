"""Which dialog is open. Streamlit allows one at a time, so opening one closes any other."""

import streamlit as st


def open_dialog(name: str) -> None:
    st.session_state.dialog, st.session_state.pressed = name, None


def close_dialog() -> None:
    st.session_state.dialog = None


def is_open(name: str) -> bool:
    return bool(st.session_state.get("dialog") == name)
