"""An explorer on a page: its player, and the dialogs that the player asks for."""

from typing import Any

import streamlit as st

from ..explorer import View
from . import component, dialogs, progress, session
from .panels.export import export_dialog
from .panels.share import hand_in_dialog, share_dialog


def receive(slot: session.Slot) -> None:
    """Carry out what the player has sent."""

    def apply(operations: list[dict[str, Any]]) -> None:
        for operation in operations:
            if operation["type"] == "open":
                dialogs.open_dialog(operation["dialog"])
            else:
                session.explorer(slot).apply([operation])

    component.receive(f"{slot}-player", apply, slot)


def show(slot: session.Slot) -> View:
    """Wait for the view, and draw it. Call `receive` earlier in the run."""
    explorer = session.explorer(slot)
    with st.container(key="offscreen-fit"):
        view = explorer.view(progress.follow)
    component.mount("explorer/view", f"{slot}-player", view.filming, {**view.live, "slot": slot})
    with st.container(key="offscreen-dialog"):
        if dialogs.is_open("share") and (challenge := view.live["challenge"]):
            hand_in_dialog(view.scene, challenge["solved"])
        elif dialogs.is_open("share"):
            share_dialog(explorer)
        elif dialogs.is_open("export"):
            export_dialog(explorer, view)
    return view
