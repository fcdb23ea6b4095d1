"""Challenges that check themselves, and a way for teachers to set their own."""

from typing import Any

import streamlit as st

from optprec_ui.assets import STATIC
from optprec_ui.hosts.streamlit import component, dialogs, player, session, shell
from optprec_ui.hosts.streamlit.sections.challenges import challenge_maker
from optprec_ui.session.work import call
from optprec_ui.views.challenges.catalogue import INTRODUCTION, catalogue, listed, opening_scene

LIST = "challenge-list"


def render() -> None:
    player.receive("challenge")
    component.receive(LIST, choose, "challenge")
    st.html(STATIC / "views/challenges/page.css")
    if session.explorer("challenge").workspace.scene.challenge and not dialogs.is_open(
        "challenges"
    ):
        player.show("challenge")
        return
    with st.container(key="challenges"):
        st.title("Challenges", anchor=False)
        st.markdown(INTRODUCTION)
        component.mount("views/challenges/list", LIST, call(listed))
        challenge_maker()


def choose(operation: dict[str, Any]) -> None:
    """Open the challenge that was clicked, or one from a file or from what the browser has kept."""
    explorer = session.explorer("challenge")
    dialogs.close_dialog()
    if operation["type"] == "restore":
        explorer.apply([operation])
    for challenge in catalogue():
        if challenge.code == operation.get("code"):
            explorer.begin(opening_scene(challenge))


shell.show(render)
