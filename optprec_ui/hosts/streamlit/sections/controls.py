"""Draws the explorer's controls with Streamlit's widgets."""

from functools import partial
from typing import Any

import streamlit as st

from optprec_ui.session.contract import Control
from optprec_ui.views.explorer import Explorer

from ..widgets import bound


def draw_group(explorer: Explorer, group: str) -> None:
    """Draw the controls of one group."""
    for control in explorer.controls.described():
        if control["group"] == group:
            _draw(explorer, control)


def drawer(explorer: Explorer, group: str, label: str) -> None:
    """Draw a group, if it has controls, in an expander that is filled only once it is open."""
    if any(control["group"] == group for control in explorer.controls.described()):
        expander = st.expander(label, key=f"{group}-drawer", on_change="rerun")
        if expander.open:
            with expander:
                draw_group(explorer, group)


def _draw(explorer: Explorer, control: Control) -> None:
    name, label, options = control["name"], control["label"], dict(control["options"])

    def change(value: Any = None) -> None:
        explorer.apply([{"type": "set", "name": name, "value": value}])

    common: dict[str, Any] = {"help": control["help"], "disabled": not control["enabled"]}
    if control["kind"] == "button":
        st.button(label, on_click=change, width="stretch", **common)
        return
    choice: dict[str, Any] = {"options": list(options), "format_func": options.get}
    widgets: dict[str, Any] = {
        "select": partial(st.selectbox, **choice),
        "slider": partial(st.select_slider, **choice),
        "switch": partial(st.segmented_control, required=True, width="stretch", **choice),
        "checkbox": st.checkbox,
    }
    widgets[control["kind"]](label, **common, **bound(name, control["value"], change))
    if control["note"]:
        st.caption(control["note"])
