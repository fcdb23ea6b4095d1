"""The explorer: step through the cascade."""

import streamlit as st

from optprec_ui.hosts.streamlit import player, session, shell
from optprec_ui.hosts.streamlit.sections.upload import data_dialog


def render() -> None:
    player.receive("explorer")
    player.show("explorer")
    with st.container(key="offscreen-data"):
        data_dialog(session.explorer().workspace)


shell.show(render)
