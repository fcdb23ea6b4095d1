"""An essay to play with: what mean precision is, and why it is hard to optimise."""

import streamlit as st

from optprec_core.essay.sampling import PAIRS
from optprec_ui.app import component, progress, session, shell
from optprec_ui.app.anchor import land_on_anchor
from optprec_ui.app.panels.upload import data_controls
from optprec_ui.app.widgets import remarks
from optprec_ui.assets import STATIC
from optprec_ui.essay import directions, opening, prose
from optprec_ui.essay.subject import survey_scene
from optprec_ui.figures.style import Json
from optprec_ui.scene.model import Scene
from optprec_ui.work import Call, Jobs, call


def render() -> None:
    explorer = session.explorer()
    space = explorer.workspace
    st.html(STATIC / "essay" / "page.css")
    land_on_anchor()
    if not space.scene.presentation:
        with st.sidebar:
            # One slot, however many controls, so that the links keep their place.
            with st.container():
                data_controls(explorer)
            st.divider()
            links = (f"1. [{title}](#{anchor})" for anchor, title in prose.PARTS.items())
            st.markdown("\n".join(links))

    with st.container(key="essay"):
        st.title(prose.TITLE, anchor=False)
        st.markdown(opening.on_accuracy())
        st.html(opening.rankings_table())
        st.markdown(prose.AFTER_THE_RANKINGS)
        on_your_data(space.scene, explorer.jobs)
        in_general()
        st.caption(prose.FOOTNOTE)


def on_your_data(scene: Scene, jobs: Jobs) -> None:
    seed = st.session_state.get("essay-seed", 0)
    work = call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, seed)
    if (subject := progress.result_of(jobs.start(work), "The search of all directions")) is None:
        return
    survey = subject.survey
    remarks([" ".join(subject.notes)])
    if subject.subsampled:
        another = {"essay-seed": seed + 1}
        st.button("Another subsample", on_click=st.session_state.update, args=(another,))

    for passage in prose.ON_THE_DATA:
        write(passage)
        show(passage, prose.figure_on(survey, passage))
    remarks([directions.verdict(survey)])


def in_general() -> None:
    pair = None
    for passage in prose.IN_GENERAL:
        write(passage)
        if passage.figure == prose.OF_A_PAIR[0]:
            pair = st.segmented_control(
                "Populations",
                list(PAIRS),
                default=next(iter(PAIRS)),
                required=True,
                key="essay-pair",
                persist_state="session",
                label_visibility="collapsed",
            )
        show(passage, prose.general_figure(passage, pair))


def write(passage: prose.Passage) -> None:
    if passage.title:
        st.header(passage.heading, anchor=passage.name)
    left, right = st.container(key=f"essay-text-{passage.name}").columns([2, 1], gap="medium")
    left.markdown(passage.idea)
    right.container(key=f"essay-try-{passage.name}").markdown(passage.invitation)


def show(passage: prose.Passage, parcel: Call[Json]) -> None:
    key = f"essay-{passage.figure}"
    component.receive(key)
    component.mount(passage.view, key, parcel, {"name": passage.figure})


shell.show(render)
