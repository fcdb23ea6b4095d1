"""Brings a scene in from a link or from the tab's own storage, and keeps that storage current."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ..limits import MAX_KEPT_CHARACTERS
from ..scene.model import Scene
from ..scene.storage import LINK_PARAMETER, from_json, from_link, to_json
from ..scene.workspace import Workspace
from ..work import call
from . import component

_KEY = "autosave"


def restore(space: Workspace) -> None:
    """Open the scene of the address's link, or else the one that the tab held before a reload."""
    try:
        if LINK_PARAMETER in st.query_params:
            # Out of the address, so that a reload shows the user's changes and not the link again.
            space.load(from_link(st.query_params.pop(LINK_PARAMETER)))
    except ValueError as error:
        space.notice = str(error)

    component.receive(_KEY, partial(_apply, space))


def save(space: Workspace) -> None:
    """Hand the scene to the tab's storage."""
    text = call(_kept_text, replace(space.scene, stage=0))
    live = {"stage": space.scene.stage, "untouched": space.untouched}
    if component.mount("bridge/autosave", _KEY, text, live):
        if text.value is None and not st.session_state.get("too_big_to_keep"):
            space.notice = (
                f"This scene is over {MAX_KEPT_CHARACTERS // 10**6} MB, too big to keep in the "
                "tab: after a reload you would have to open your file again."
            )
        st.session_state.too_big_to_keep = text.value is None


def _apply(space: Workspace, operations: list[dict[str, Any]]) -> None:
    for operation in operations:
        if operation["type"] == "refused":
            space.notice = "This browser lets the app store nothing, so a reload starts afresh."
        elif operation["type"] == "restore" and space.untouched:
            notice, space.untouched = space.notice, False
            try:
                space.load(from_json(operation["scene"], "tab's stored scene"))
            except ValueError as error:
                notice = str(error)
            else:
                space.seek(operation["stage"])
                space.past.clear()
                if operation["outgrown"]:
                    notice = "Your last scene was too big to keep. This is the one before it."
            space.notice = notice


def _kept_text(scene: Scene) -> str | None:
    """The scene as the tab stores it, or None if it is too big for that."""
    if 4 * scene.points.cells > MAX_KEPT_CHARACTERS:
        return None
    text = to_json(scene).decode()
    return text if len(text) <= MAX_KEPT_CHARACTERS else None
