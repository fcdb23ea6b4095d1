"""An essay to play with: what mean precision is, and why it is hard to optimise."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from optprec_core.essay.sampling import PAIRS
from optprec_ui.assets import STATIC
from optprec_ui.hosts.streamlit import component, progress, session, shell
from optprec_ui.hosts.streamlit.anchor import land_on_anchor
from optprec_ui.hosts.streamlit.sections.upload import data_controls
from optprec_ui.hosts.streamlit.widgets import remarks, switch
from optprec_ui.session.work import call
from optprec_ui.views.essay import layout, prose
from optprec_ui.views.essay.subject import Subject, survey_scene

WRITERS: dict[str, Callable[[str], object]] = {
    "title": partial(st.title, anchor=False),
    "markdown": st.markdown,
    "html": st.html,
    "note": lambda text: remarks([text]),
    "footnote": st.caption,
}


def render() -> None:
    explorer = session.explorer()
    space = explorer.workspace
    st.html(STATIC / "views/essay/page.css")
    land_on_anchor()
    if not space.scene.presentation:
        with st.sidebar:
            # One slot, however many controls, so that the links keep their place.
            with st.container():
                data_controls(explorer)
            st.divider()
            links = (f"1. [{title}](#{anchor})" for anchor, title in prose.PARTS.items())
            st.markdown("\n".join(links))

    pair = 0
    with st.container(key="essay"):
        for part in layout.parts(surveyed):
            if isinstance(part, layout.Words):
                WRITERS[part.kind](part.text)
                continue
            write(passage := part.passage)
            if part.offers_pairs:
                names = dict(enumerate(PAIRS))
                pair = switch("Populations", names, "essay-pair", label_visibility="collapsed")
            component.receive(key := f"essay-{passage.figure}")
            figure = part.figures[min(pair, len(part.figures) - 1)]
            component.mount(passage.view, key, figure, {"name": passage.figure})


def surveyed() -> Subject | None:
    explorer, seed = session.explorer(), st.session_state.get("essay-seed", 0)
    scene = explorer.workspace.scene
    work = call(survey_scene, scene.points, scene.title, scene.settings, scene.forced, seed)
    subject = progress.result_of(explorer.jobs.start(work), "The search of all directions")
    if subject and subject.subsampled:
        another = {"essay-seed": seed + 1}
        st.button("Another subsample", on_click=st.session_state.update, args=(another,))
    return subject


def write(passage: prose.Passage) -> None:
    if passage.title:
        st.header(passage.heading, anchor=passage.name)
    left, right = st.container(key=f"essay-text-{passage.name}").columns([2, 1], gap="medium")
    left.markdown(passage.idea)
    right.container(key=f"essay-try-{passage.name}").markdown(passage.invitation)


shell.show(render)
