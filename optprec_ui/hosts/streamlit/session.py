"""What Streamlit keeps for each user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import streamlit as st

from optprec_ui.views.explorer import Explorer

Slot = Literal["explorer", "challenge"]
"""The challenges have an explorer of their own, so that they never replace the user's scene."""


def explorer(slot: Slot = "explorer") -> Explorer:
    """This user's explorer. Every page but the challenges shares its scene and its jobs."""
    if slot not in st.session_state:
        st.session_state.setdefault(slot, Explorer())
    own: Explorer = st.session_state[slot]
    return own


def slots() -> list[Slot]:
    """Those that this user has an explorer in."""
    return ["explorer", "challenge"] if "challenge" in st.session_state else ["explorer"]


def is_restored() -> bool:
    """Whether the tab has said what it stored before this session."""
    return bool(st.session_state.get("restored"))


@contextmanager
def on_the_tabs_scene(slot: Slot) -> Iterator[None]:
    """Go back for a moment to the scene that the tab held, if this session began on another."""
    space = explorer(slot).workspace
    if not (space.past and space.past[-1].origin is st.session_state.get(f"{slot}-held")):
        yield
        return
    del st.session_state[f"{slot}-held"]
    scene, origin, notice = space.scene, space.origin, space.notice
    space.undo()
    yield
    space.load(scene, origin)
    space.notice = notice
