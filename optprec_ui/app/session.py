"""What Streamlit keeps for each user."""

import streamlit as st

from ..explorer import Explorer


def explorer() -> Explorer:
    """This user's explorer. Every page shares its scene and its jobs."""
    if "explorer" not in st.session_state:
        st.session_state.setdefault("explorer", Explorer())
    own: Explorer = st.session_state.explorer
    return own
