"""The explorer: step through the cascade."""

import streamlit as st

from optprec_ui.app import component, progress, session, shell
from optprec_ui.app.panels.controls import draw_group, drawer
from optprec_ui.app.panels.data import data_controls
from optprec_ui.app.panels.inspector import inspector
from optprec_ui.app.panels.menus import export_menu, overlay_menu
from optprec_ui.app.panels.share import share_controls
from optprec_ui.app.widgets import heading
from optprec_ui.assets import STATIC

PLAYER = "player"


def render() -> None:
    explorer = session.explorer()
    component.receive(PLAYER, explorer.apply)
    with st.container(key="offscreen-fit"):
        view = explorer.view(progress.follow)
    scene = view.scene
    if scene.presentation:
        st.html(STATIC / "bridge" / "presentation.css")
    else:
        with st.sidebar:
            data_controls(explorer)
            st.divider()
            draw_group(explorer, "method")
            drawer(explorer, "more", "Recall, held out, kernel")
            st.divider()
            draw_group(explorer, "display")
            share_controls(explorer.workspace)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="top-row"):
        heading(scene.title, scene.caption)
        if scene.presentation:
            draw_group(explorer, "display")
            share_controls(explorer.workspace, "Share")
        if view.stopped:
            st.button("Go on", on_click=explorer.apply, args=([{"type": "resume"}],))
        overlay_menu(explorer)
        export_menu(explorer, view)

    component.mount("explorer/view", PLAYER, view.filming, view.live)
    if not scene.presentation:
        inspector(explorer, view)


shell.show(render)
