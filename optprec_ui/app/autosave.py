"""Brings a scene in from a link or from the tab's own storage, and keeps that storage current."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ..explorer import Explorer
from ..limits import MAX_KEPT_CHARACTERS, MAX_STAGES
from ..scene.model import Scene, gallery_scene
from ..scene.storage import LINK_PARAMETER, from_json, from_link, to_json
from ..scene.workspace import Workspace
from ..work import call
from . import component

_KEY = "autosave"
_REPLACED = "The link has taken the place of what this tab held. Undo brings that back."


def restore(space: Workspace) -> None:
    """Open the scene of the address's link, and take back what the tab held before a reload."""
    if LINK_PARAMETER in st.query_params:
        # Out of the address, so that a reload shows the user's changes and not the link again.
        link = st.query_params.pop(LINK_PARAMETER)
        # The browser's Back brings it again, which is no wish to lose the changes since.
        if link != st.session_state.get("opened_link"):
            st.session_state.opened_link = link
            _open_link(space, link)
    component.receive(_KEY, partial(_apply, space))


def save(explorer: Explorer) -> None:
    """Hand the scene to the tab's storage."""
    space = explorer.workspace
    text = call(_kept_text, replace(explorer.scene_to_save(), stage=0))
    live = {"stage": space.scene.stage, "restored": component.tab_is_restored()}
    if component.mount("bridge/autosave", _KEY, text, live):
        if text.value is None and not st.session_state.get("too_big_to_keep"):
            space.notice = (
                f"This scene is over {MAX_KEPT_CHARACTERS // 10**6} MB, too big to keep in the "
                "tab: after a reload you would have to open your file again."
            )
        st.session_state.too_big_to_keep = text.value is None


def _open_link(space: Workspace, link: str) -> None:
    had_work = not space.untouched
    try:
        space.load(from_link(link))
    except ValueError as error:
        space.notice = str(error)
    else:
        space.notice = _REPLACED if had_work else None


def _apply(space: Workspace, operations: list[dict[str, Any]]) -> None:
    for operation in operations:
        if operation["type"] == "refused":
            space.notice = "This browser lets the app store nothing, so a reload starts afresh."
        elif operation["scene"] and not component.tab_is_restored():
            try:
                _take_back(space, operation)
            except ValueError as error:
                space.notice = str(error)
        component.mark_tab_restored()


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
        # In the place of the example that every session opens on.
        del space.past[:1]
        space.remember(scene)
        space.notice = _REPLACED


def _kept_text(scene: Scene) -> str | None:
    """The scene as the tab stores it, or None if it is too big for that."""
    if 4 * scene.points.cells > MAX_KEPT_CHARACTERS:
        return None
    text = to_json(scene).decode()
    return text if len(text) <= MAX_KEPT_CHARACTERS else None
