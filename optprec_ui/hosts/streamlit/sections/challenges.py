"""A teacher's side of the challenges: making one."""

import streamlit as st

from optprec_ui.limits import MAX_TASK_CHARACTERS
from optprec_ui.scene.model import Scene
from optprec_ui.session.panel import Panel
from optprec_ui.session.work import call
from optprec_ui.views.challenges.catalogue import challenge_of, opening_scene
from optprec_ui.views.challenges.goals import GOAL_TEXTS
from optprec_ui.views.challenges.judging import vet
from optprec_ui.views.dialogs.sharing import offer_file, offer_link

from .. import dialogs, progress, session
from ..keeping import link_here
from ..widgets import kept
from .blocks import draw

_MAX_TITLE_CHARACTERS = 80


def challenge_maker() -> None:
    """Turn the explorer's scene into a challenge, and offer its link and its file."""
    explorer = session.explorer()
    scene = explorer.workspace.scene
    with st.expander("For teachers: make your own"):
        st.text(
            f"It starts from what the explorer shows now: “{scene.title}”, with its settings"
            f", at stage {scene.stage}."
        )
        goal = st.selectbox(
            "Goal",
            # That one brings its own samples.
            [goal for goal in GOAL_TEXTS if goal != "predict_five"],
            format_func=lambda goal: GOAL_TEXTS[goal].name,
            **kept("goal"),
        )
        text = GOAL_TEXTS[goal]
        st.caption(f"What is checked: {text.task}")
        title = st.text_input(
            "Title",
            max_chars=_MAX_TITLE_CHARACTERS,
            placeholder=text.name,
            **kept("challenge-title"),
        )
        task = st.text_area(
            "The task, in your own words",
            max_chars=MAX_TASK_CHARACTERS,
            placeholder=text.task,
            **kept("challenge-task"),
        )
        work = call(vet, challenge_of(scene, goal, title, task))
        job = (
            explorer.jobs.start(work)
            if st.button("Make the challenge", type="primary")
            else explorer.jobs.find(work)
        )
        if job and (challenge := progress.result_of(job, "The check")):
            opening = opening_scene(challenge)
            st.markdown(
                f"Its code is **{challenge.code}**. What a student hands back is checked afresh "
                "when you open it, and shows the same code unless the challenge was tampered with."
            )
            panel = Panel("Your challenge")
            offer_link(panel, opening, link_here)
            offer_file(panel, opening)
            draw(panel)
            st.button("Try it", on_click=_begin, args=(opening,))


def _begin(scene: Scene) -> None:
    session.explorer("challenge").begin(scene)
    dialogs.close_dialog()
