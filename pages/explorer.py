"""The explorer: step through the cascade."""

import secrets
from dataclasses import replace
from functools import partial

import streamlit as st

from optprec_ui.app import component, session, shell
from optprec_ui.app.panels.data import data_controls
from optprec_ui.app.panels.inspector import inspector
from optprec_ui.app.panels.menus import export_menu, overlay_menu
from optprec_ui.app.panels.method import method_controls
from optprec_ui.app.panels.share import share_controls
from optprec_ui.app.widgets import heading
from optprec_ui.assets import STATIC
from optprec_ui.explorer.film import make_film
from optprec_ui.explorer.tools import tool_state
from optprec_ui.scene.runs import fit_key

PLAYER = "player"


def render() -> None:
    space = session.workspace()
    space.receive(component.receive(PLAYER))
    if space.scene.presentation:
        st.html(STATIC / "bridge" / "presentation.css")
    else:
        with st.sidebar:
            data_controls(space)
            st.divider()
            method_controls(space)
            st.divider()
            share_controls(space)

    with st.container(key="offscreen-fit"):
        run, hint = session.fitted(space.scene)
        space.drop_impossible_removals(run)
        scene = space.scene
        greedy = session.fitted(replace(scene, forced=()))[0] if scene.forced else None
    sweep = run and scene.frame and "best_line" in scene.overlays and not space.dragging
    best = session.runs().best_line(scene) if sweep else None
    film = partial(make_film, scene, run, greedy, space.probe, hint, best)
    interrupted = run is not None and run.interrupted

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="top-row"):
        heading(scene.title, scene.caption)
        if scene.presentation:
            share_controls(space, "Share")
        if interrupted:
            st.button("Fit again", on_click=session.runs().forget_interrupted)
        overlay_menu(space)
        image_format = export_menu(space, run, film)

    lengths = [len(each.stages) for each in (run, greedy) if each]
    version = (
        fit_key(scene),
        lengths,
        scene.title,
        scene.frame,
        scene.overlays,
        space.probe,
        not best,
    )
    live = {
        "stage": scene.stage,
        "cue": space.cue,
        "presentation": scene.presentation,
        "tools": tool_state(space),
        "download": image_format and {"format": image_format, "request": secrets.token_hex(4)},
    }
    component.mount("explorer/view", PLAYER, version, film, live)
    if not scene.presentation:
        inspector(space, run)


shell.show(render)
