"""An explorer on a page: its player, and the dialogs that the player asks for."""

from functools import partial
from typing import Any, Literal

import streamlit as st

from optprec_ui.session.panel import Panel
from optprec_ui.views.dialogs.sharing import share_panel
from optprec_ui.views.explorer import exports

from . import component, dialogs, keeping, progress, session
from .sections.blocks import draw
from .sections.ranking import rank_dialog


def receive(slot: session.Slot) -> None:
    """Carry out what the player has sent."""

    def apply(operation: dict[str, Any]) -> None:
        if operation["type"] == "open":
            dialogs.open_dialog(operation["dialog"])
        else:
            session.explorer(slot).apply([operation])

    component.receive(f"{slot}-player", apply, slot)


def show(slot: session.Slot) -> None:
    """Wait for the view, and draw it. Call `receive` earlier in the run."""
    explorer = session.explorer(slot)
    with st.container(key="offscreen-fit"):
        view = explorer.view(progress.follow)
    # Before the player is told that its edits have arrived, and lets go of them.
    keeping.save()
    component.mount(
        "views/explorer/view",
        f"{slot}-player",
        view.filming,
        {**view.live, "slot": slot, "restored": session.is_restored()},
    )
    with st.container(key="offscreen-dialog"):
        if dialogs.is_open("share"):
            _dialog(share_panel(explorer, view, keeping.link_here), "medium")
        elif dialogs.is_open("export"):
            panel = exports.export_panel(explorer, view)
            if view.run and view.scene.has_own_data:
                panel.button("Rank another file", partial(dialogs.open_dialog, "rank"))
            _dialog(panel, "small")
        elif dialogs.is_open("rank"):
            rank_dialog(explorer, view)


def _dialog(panel: Panel, width: Literal["small", "medium"]) -> None:
    st.dialog(panel.title, width=width, on_dismiss=dialogs.close_dialog)(draw)(panel)
