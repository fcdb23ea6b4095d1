"""The explorer: step through the cascade."""

import streamlit as st

from optprec_ui.hosts.streamlit import player, session, shell
from optprec_ui.hosts.streamlit.sections.inspector import inspector
from optprec_ui.hosts.streamlit.sections.upload import data_dialog


def render() -> None:
    player.receive("explorer")
    view = player.show("explorer")
    if not view.scene.presentation:
        inspector(session.explorer(), view)
    with st.container(key="offscreen-data"):
        data_dialog(session.explorer().workspace)


shell.show(render)
