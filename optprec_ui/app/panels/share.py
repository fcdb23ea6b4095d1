"""The sidebar's ways to hand a scene on: a link or a file."""

import streamlit as st

from ...limits import MAX_LINK_CHARACTERS, MAX_SAVED_CELLS
from ...scene import edits
from ...scene.model import Scene
from ...scene.storage import to_json, to_link
from ...scene.workspace import Workspace

# Even constant columns take more than a link's length beyond this.
_HOPELESS_CELLS = 50_000


def share_controls(space: Workspace, label: str = "Share this scene") -> None:
    """A button, and its dialog with the link and the file."""
    st.button(
        label,
        on_click=_set_open,
        args=(True,),
        width="content" if space.scene.presentation else "stretch",
    )
    if st.session_state.get("sharing"):
        _dialog(space)


def _set_open(on: bool = False) -> None:
    st.session_state.sharing = on


@st.dialog("Share this scene", width="medium", on_dismiss=_set_open)
def _dialog(space: Workspace) -> None:
    _offer_link(space)
    _offer_file(space.scene)


def _link(scene: Scene) -> str | None:
    if scene.points.cells > _HOPELESS_CELLS:
        return None
    link = to_link(scene, (st.context.url or "").rstrip("/") + "/")
    return link if len(link) <= MAX_LINK_CHARACTERS else None


def _offer_link(space: Workspace) -> None:
    scene = space.scene
    if link := _link(scene):
        st.caption(
            "This link opens the same points, settings and stage, for anyone who can "
            "reach this address."
        )
        st.code(link, language=None)
    elif scene.points.cells <= _HOPELESS_CELLS and _link(rounded := edits.rounded(scene)):
        st.caption(
            "The points have too many digits for a link. Rounded to a thousandth of their range "
            "they fit, and you will see the rounded scene too. Undo takes that back."
        )
        if st.button("Round the points"):
            space.commit(rounded)
            st.rerun()
    else:
        st.caption(f"This scene is too big for a link of {MAX_LINK_CHARACTERS:,} characters.")


def _offer_file(scene: Scene) -> None:
    if scene.points.cells > MAX_SAVED_CELLS:
        st.caption(
            f"A scene file holds at most {MAX_SAVED_CELLS:,} numbers. Share the data file itself."
        )
        return
    st.download_button(
        "Save as a file",
        lambda: to_json(scene),
        "scene.json",
        "application/json",
        on_click="ignore",
    )
    st.caption("To open it again, drop it on *Your own file*.")
