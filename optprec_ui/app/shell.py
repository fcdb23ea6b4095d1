"""The frame around every page: navigation, styles, notices and the kept scene."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import streamlit as st

from ..assets import STATIC, STYLES
from . import autosave, session
from .widgets import binding

# Each file's stem is its address, but for the first, which is at `/`.
PAGES = {
    "explorer": "Explorer",
    "challenges": "Challenges",
    "mean_precision": "Mean precision",
    "discriminants": "Four discriminants",
    "compare": "Compare",
}

_inside_shell: ContextVar[bool] = ContextVar("inside_shell", default=False)


def site_folder() -> Path:
    """Find app.py and pages/: inside the package if installed from a wheel, else beside it."""
    package = Path(__file__).parents[1]
    return package / "site" if (package / "site").is_dir() else package.parent


def run_app() -> None:
    """Draw the frame, and inside it the page that the address names."""
    st.set_page_config("OptPrec Explorer", STATIC / "icon.svg", "wide", initial_sidebar_state=272)
    st.logo(STATIC / "logo.svg", icon_image=STATIC / "icon.svg")
    st.html(_styles())
    pages = {
        stem: st.Page(site_folder() / "pages" / f"{stem}.py", title=title, default=not position)
        for position, (stem, title) in enumerate(PAGES.items())
    }
    page = st.navigation(list(pages.values()), position="top")
    on_challenges = page.url_path == "challenges"
    if "challenge" in (autosave.open_link(), _hand_over()) and not on_challenges:
        st.switch_page(pages["challenges"])
    slots: list[session.Slot] = ["explorer", "challenge"] if on_challenges else ["explorer"]
    for slot in slots:
        autosave.restore(slot)
    # First on every page, so that it stays mounted, but filled last, when the scene is settled.
    offscreen = st.container(key="offscreen")
    token = _inside_shell.set(True)
    try:
        with binding(page.url_path):
            page.run()
    finally:
        _inside_shell.reset(token)
    with offscreen:
        for slot in slots:
            autosave.save(slot)
        spaces = (session.explorer(slot).workspace for slot in reversed(slots))
        if space := next((space for space in spaces if space.notice), None):
            with st.container(
                key="floating-notice", horizontal=True, wrap=False, vertical_alignment="center"
            ):
                st.text(space.notice, width="stretch")
                st.button("Dismiss", on_click=setattr, args=(space, "notice", None))


def _hand_over() -> session.Slot | None:
    """A challenge that was opened as the explorer's data goes to its own page."""
    space = session.explorer().workspace
    if not space.scene.challenge:
        return None
    session.explorer("challenge").begin(space.scene)
    space.undo()
    space.future.clear()
    return "challenge"


@cache
def _styles() -> str:
    sheets = (
        sheet.read_text(encoding="utf-8") for sheet in (STATIC / "bridge" / "page.css", *STYLES)
    )
    return f"<style>{''.join(sheets)}</style>"


def show(render: Callable[[], None]) -> None:
    """Render a page. Every page file ends by calling this.

    On a cold server Streamlit answers a page's address by running that file without app.py. The
    frame is then started from here, and runs the file again.
    """
    if _inside_shell.get():
        render()
    else:
        run_app()
