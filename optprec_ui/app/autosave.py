"""Brings a scene in from a link or from the tab's own storage, and keeps that storage current."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ..limits import MAX_KEPT_CHARACTERS, MAX_STAGES
from ..panels.sharing import link_to
from ..scene.model import Scene, gallery_scene
from ..scene.storage import LINK_PARAMETER, from_json, from_link, to_json
from ..scene.workspace import Workspace
from ..work import call
from . import component, session
from .session import Slot

_REPLACED = "The link has taken the place of what this tab held. Undo brings that back."


def link_here(scene: Scene) -> str | None:
    """The address that opens a scene in this app."""
    page = (st.context.url or "").rstrip("/")
    return link_to(scene, page if scene.challenge else f"{page}/")


def open_link() -> Slot | None:
    """Open the scene of the address's link, if there is one, and tell in which slot."""
    if LINK_PARAMETER not in st.query_params:
        return None
    # Out of the address, so that a reload shows the user's changes and not the link again.
    link = st.query_params.pop(LINK_PARAMETER)
    # The browser's Back brings it again, which is no wish to lose the changes since.
    if link == st.session_state.get("opened_link"):
        return None
    st.session_state.opened_link = link
    try:
        scene = from_link(link)
    except ValueError as error:
        session.explorer().workspace.notice = str(error)
        return None
    slot: Slot = "challenge" if scene.challenge else "explorer"
    space = session.explorer(slot).workspace
    had_work = not space.untouched
    space.load(scene)
    if had_work:
        space.notice = _REPLACED
    else:
        # It holds only the example that every session opens on.
        space.past.clear()
    return slot


def restore(slot: Slot) -> None:
    """Take back what the tab held before a reload."""
    component.receive(f"autosave-{slot}", partial(_apply, slot))


def save(slot: Slot) -> None:
    """Hand the scene to the tab's storage."""
    explorer = session.explorer(slot)
    space = explorer.workspace
    text = call(_kept_text, replace(explorer.scene_to_save(), stage=0))
    live = {"slot": slot, "stage": space.scene.stage, "restored": session.is_restored(slot)}
    if component.mount("bridge/autosave", f"autosave-{slot}", text, live):
        if text.value is None and not st.session_state.get(f"{slot}-too-big"):
            space.notice = (
                f"This scene is over {MAX_KEPT_CHARACTERS // 10**6} MB, too big to keep in the "
                "tab: after a reload you would have to open your file again."
            )
        st.session_state[f"{slot}-too-big"] = text.value is None


def _apply(slot: Slot, operations: list[dict[str, Any]]) -> None:
    space = session.explorer(slot).workspace
    for operation in operations:
        if operation["type"] == "refused":
            space.notice = "This browser lets the app store nothing, so a reload starts afresh."
        elif operation["scene"] and not session.is_restored(slot):
            try:
                _take_back(space, operation)
            except ValueError as error:
                space.notice = str(error)
        session.mark_restored(slot)


def _take_back(space: Workspace, stored: dict[str, Any]) -> None:
    scene = from_json(stored["scene"], "tab's stored scene")
    scene = replace(scene, stage=min(max(stored["stage"], 0), MAX_STAGES - 1))
    if space.untouched:
        notice = space.notice
        space.load(scene)
        space.past.clear()
        too_big = "Your last scene was too big to keep. This is the one before it."
        space.notice = too_big if stored["outgrown"] else notice
    elif replace(scene, stage=0) not in (replace(space.scene, stage=0), gallery_scene()):
        space.remember(scene)
        space.notice = _REPLACED


def _kept_text(scene: Scene) -> str | None:
    """The scene as the tab stores it, or None if it is too big for that."""
    if 4 * scene.points.cells > MAX_KEPT_CHARACTERS:
        return None
    text = to_json(scene).decode()
    return text if len(text) <= MAX_KEPT_CHARACTERS else None
