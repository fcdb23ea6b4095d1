"""Draws the inspector."""

import streamlit as st

from optprec_ui.views.dialogs.inspector import inspector_tab, tabs_of
from optprec_ui.views.explorer import Explorer, View
from optprec_ui.views.explorer.inspection import Inspection

from .. import progress
from .blocks import draw


def inspector(explorer: Explorer, view: View) -> None:
    """Show the inspector, collapsed. Nothing in it is computed until it is opened."""
    panel = st.expander("Inspector", key="inspector", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if stage := view.inspection:
            _stepper(explorer, stage)
        names = tabs_of(view)
        tabs = st.tabs(names, key="inspector-tab", on_change="rerun")
        for name, tab in zip(names, tabs, strict=True):
            if tab.open:
                with tab:
                    draw(inspector_tab(explorer, view, name, progress.follow))


def _stepper(explorer: Explorer, stage: Inspection) -> None:
    """The player's own controls are out of sight while the inspector is being read."""
    with st.container(
        horizontal=True, vertical_alignment="center", key="inspector-stepper", width="content"
    ):
        st.button(
            "Earlier",
            on_click=explorer.apply,
            args=([{"type": "seek", "stage": stage.k - 1}],),
            disabled=stage.k == 0,
            type="tertiary",
            icon=":material/chevron_left:",
        )
        st.markdown(f"**stage {stage.k}**", width="content")
        st.button(
            "Later",
            on_click=explorer.apply,
            args=([{"type": "seek", "stage": stage.k + 1}],),
            disabled=stage.k + 1 == len(stage.run.stages),
            type="tertiary",
            icon=":material/chevron_right:",
            icon_position="right",
        )
