"""Lessons: their list, and one of them beside the explorer. The browser's address says which."""

import base64
from typing import Any

import streamlit as st

from optprec_ui.assets import STATIC
from optprec_ui.hosts.streamlit import component, progress, shell
from optprec_ui.session.contract import Film, LessonOutline
from optprec_ui.session.work import Call, call
from optprec_ui.views.lessons.explorer import LessonExplorer
from optprec_ui.views.lessons.model import Lesson
from optprec_ui.views.lessons.shelf import INTRODUCTION, opened, our_lessons, our_outlines

KEY, OWN = "lessons-player", "yours"


def render() -> None:
    if "lessons" not in st.session_state:
        st.session_state.setdefault("lessons", LessonExplorer(our_lessons()))
    explorer: LessonExplorer = st.session_state.lessons

    def apply(operation: dict[str, Any]) -> None:
        if operation["type"] == "files":
            files = {name: base64.b64decode(text) for name, text in operation["files"]}
            explorer.jobs.start(call(opened, files)).resume()
        else:
            st.session_state.pop("wanted_lesson", None)
            explorer.apply([operation])

    component.receive(KEY, apply)
    for sheet in ("challenges", "lessons"):
        st.html(STATIC / f"views/{sheet}/page.css")
    live: dict[str, Any] = {"wanted": st.session_state.get("wanted_lesson")}
    with st.container(key="offscreen-fit"):
        if reading := explorer.jobs.latest(opened):
            progress.follow(reading)
            if reading.result:
                explorer.lessons[OWN], live["remarks"] = reading.result
            else:
                live["problem"] = str(reading.problem or "Checking the lesson was stopped.")
        view = explorer.view(progress.follow) if explorer.visit else None
    payload = call(shown, explorer.lessons.get(OWN), view.filming if view else None)
    component.mount("hosts/streamlit/lessons", KEY, payload, {**live, "view": view and view.live})


def shown(own: Lesson | None, filming: Call[Film] | None) -> dict[str, Any]:
    lessons: list[LessonOutline] = [*our_outlines(), *([own.outline(OWN)] if own else [])]
    # A call of its own, since the first would hold on to the film.
    film = filming and filming.function(*filming.arguments)
    return {"introduction": INTRODUCTION, "lessons": lessons, "film": film}


shell.show(render)
