"""An essay to play with: what mean precision is, and why it is hard to optimise."""

import streamlit as st

from optprec_ui.assets import STATIC
from optprec_ui.hosts.streamlit import component, progress, session, shell
from optprec_ui.hosts.streamlit.sections.upload import data_controls
from optprec_ui.session.work import Call, call
from optprec_ui.views.essay import article, prose
from optprec_ui.views.essay.subject import survey_scene


def render() -> None:
    explorer, seed = session.explorer(), st.session_state.get("essay-seed", 0)
    st.html(STATIC / "views/essay/page.css")
    if not explorer.workspace.scene.presentation:
        with st.sidebar:
            # One slot, however many controls, so that the links keep their place.
            with st.container():
                data_controls(explorer)
            st.divider()
            links = (f"1. [{title}](#{anchor})" for anchor, title in prose.PARTS.items())
            st.markdown("\n".join(links))

    write(call(article.introduction))
    scene = explorer.workspace.scene
    work = call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, seed)
    with st.container(key="essay-survey", gap=None):
        subject = progress.result_of(explorer.jobs.start(work), "The search of all directions")
        if subject and subject.subsampled:
            another = {"essay-seed": seed + 1}
            st.button("Another subsample", on_click=st.session_state.update, args=(another,))
    with st.container():
        if subject:
            write(call(article.on_the_data, subject))
    write(call(article.in_general))


def write(section: Call[article.Section]) -> None:
    component.mount("views/essay/article", f"essay-{section.function.__name__}", section)


shell.show(render)
