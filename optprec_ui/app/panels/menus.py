"""The two menus above the plots: Overlays and Export."""

import streamlit as st

from ...explorer import Explorer, View, exports
from .controls import draw_group


def overlay_menu(explorer: Explorer) -> None:
    menu = st.popover("Overlays", key="overlay-menu", on_change="rerun")
    if menu.open:
        with menu:
            draw_group(explorer, "overlays")


def export_menu(explorer: Explorer, view: View) -> None:
    menu = st.popover("Export", disabled=view.run is None, key="export-menu", on_change="rerun")
    if view.run is None or not menu.open:
        return
    with menu:
        for label, name, content in exports.on_offer(view):
            st.download_button(label, content, name, on_click="ignore", type="tertiary")
        for kind in ("png", "svg"):
            st.button(
                f"Figures at this stage ({kind.upper()})",
                type="tertiary",
                on_click=explorer.apply,
                args=([{"type": "picture", "format": kind}],),
            )
