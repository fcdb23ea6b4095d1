"""The frame around every page: navigation, styles, notices and the kept scene."""

import html
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from optprec_ui.assets import STATIC
from optprec_ui.session.turns import turns
from optprec_ui.views.page_list import PAGES

from . import keeping, session
from .widgets import binding

_inside_shell: ContextVar[bool] = ContextVar("inside_shell", default=False)


def scripts_folder() -> Path:
    """Find app.py and pages/: inside the package if installed from a wheel, else beside it."""
    installed = Path(__file__).with_name("scripts")
    return installed if installed.is_dir() else STATIC.parents[1]


@turns.taken()
def run_app() -> None:
    """Draw the frame, and inside it the page that the address names."""
    st.set_page_config("OptPrec Explorer", STATIC / "icon.svg", "wide", initial_sidebar_state=272)
    st.logo(STATIC / "logo.svg", icon_image=STATIC / "icon.svg")
    st.html(STATIC / "hosts/streamlit/page.css")
    st.html(STATIC / "figures/theme.css")
    pages = {
        stem: st.Page(scripts_folder() / "pages" / f"{stem}.py", title=title, default=not position)
        for position, (stem, title, _) in enumerate(PAGES)
    }
    page = st.navigation(list(pages.values()), position="top")
    on_challenges = page.url_path == "challenges"
    # First on every page, so that it stays mounted, but filled when the scene is settled.
    offscreen = st.container(key="offscreen")
    keeping.receive(offscreen.container())
    _hand_over()
    if st.session_state.pop("challenge_arrived", False) and not on_challenges:
        st.switch_page(pages["challenges"])
    token = _inside_shell.set(True)
    try:
        with binding(page.url_path):
            page.run()
    finally:
        _inside_shell.reset(token)
    keeping.save()
    with offscreen:
        slots = session.slots() if on_challenges else session.slots()[:1]
        spaces = [session.explorer(slot).workspace for slot in reversed(slots)]
        if page.url_path == "lessons":
            spaces.insert(0, st.session_state.lessons.workspace)
        if space := next((space for space in spaces if space.notice), None):
            with st.container(
                key="floating-notice", horizontal=True, wrap=False, vertical_alignment="center"
            ):
                st.html(f'<p role="alert">{html.escape(str(space.notice))}</p>', width="stretch")
                st.button("Dismiss", on_click=setattr, args=(space, "notice", None))


def _hand_over() -> None:
    """A challenge that was opened as the explorer's data goes to its own page."""
    space = session.explorer().workspace
    if space.scene.challenge:
        session.explorer("challenge").begin(space.scene)
        space.undo()
        space.future.clear()
        st.session_state.challenge_arrived = True


def show(render: Callable[[], None]) -> None:
    """Render a page. Every page file ends by calling this.

    On a cold server Streamlit answers a page's address by running that file without app.py. The
    frame is then started from here, and runs the file again.
    """
    if _inside_shell.get():
        render()
    else:
        run_app()
