"""The ways to hand a scene on: a link or a file."""

import streamlit as st

from ...explorer import Explorer
from ...limits import MAX_LINK_CHARACTERS, MAX_SAVED_CELLS
from ...scene import edits
from ...scene.model import Scene
from ...scene.storage import to_json, to_link
from ...scene.workspace import Workspace
from ..dialogs import close_dialog

# Even constant columns take more than a link's length beyond this.
_HOPELESS_CELLS = 50_000


@st.dialog("Share this scene", width="medium", on_dismiss=close_dialog)
def share_dialog(explorer: Explorer) -> None:
    """Offer the scene as a link, and as a file."""
    scene = explorer.scene_to_save()
    _offer_link(explorer.workspace, scene)
    _offer_file(scene)


def _link(scene: Scene) -> str | None:
    if scene.points.cells > _HOPELESS_CELLS:
        return None
    link = to_link(scene, (st.context.url or "").rstrip("/") + "/")
    return link if len(link) <= MAX_LINK_CHARACTERS else None


def _offer_link(space: Workspace, scene: Scene) -> None:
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
    st.caption("To open it again, choose it under *Your data*.")
