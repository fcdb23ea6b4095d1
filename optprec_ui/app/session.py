"""What Streamlit keeps for each user."""

from typing import Literal

import streamlit as st

from ..explorer import Explorer

Slot = Literal["explorer", "challenge"]
"""The challenges have an explorer of their own, so that they never replace the user's scene."""


def explorer(slot: Slot = "explorer") -> Explorer:
    """This user's explorer. Every page but the challenges shares its scene and its jobs."""
    if slot not in st.session_state:
        st.session_state.setdefault(slot, Explorer())
    own: Explorer = st.session_state[slot]
    return own


def is_restored(slot: Slot = "explorer") -> bool:
    """Whether the tab has said what it stored for this slot before this session."""
    return bool(st.session_state.get(f"{slot}-restored"))


def mark_restored(slot: Slot) -> None:
    st.session_state[f"{slot}-restored"] = True
