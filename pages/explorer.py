"""The explorer: step through the cascade."""

import streamlit as st

from optprec_ui.hosts.streamlit import dialogs, player, session, shell
from optprec_ui.hosts.streamlit.sections.upload import data_dialog


def render() -> None:
    player.receive("explorer")
    if dialogs.is_open("tour"):
        dialogs.close_dialog()
        st.session_state.wanted_lesson = "tour"
        st.switch_page(shell.scripts_folder() / "pages" / "lessons.py")
    player.show("explorer")
    with st.container(key="offscreen-data"):
        data_dialog(session.explorer().workspace)


shell.show(render)
