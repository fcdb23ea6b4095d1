"""The ways to hand a scene on: a link or a file."""

import streamlit as st

from ...explorer import Explorer
from ...limits import MAX_LINK_CHARACTERS, MAX_SAVED_CELLS
from ...scene import edits
from ...scene.model import Scene
from ...scene.storage import to_json, to_link
from ..dialogs import close_dialog

# Even constant columns take more than a link's length beyond this.
_HOPELESS_CELLS = 50_000


@st.dialog("Share this scene", width="medium", on_dismiss=close_dialog)
def share_dialog(explorer: Explorer) -> None:
    """Offer the scene as a link, and as a file."""
    scene = explorer.scene_to_save()
    roundable = scene.points.cells <= _HOPELESS_CELLS
    if roundable and not _link(scene) and _link(rounded := edits.rounded(scene)):
        st.caption(
            "The points have too many digits for a link. Rounded to a thousandth of their range "
            "they fit, and you will see the rounded scene too. Undo takes that back."
        )
        if st.button("Round the points"):
            explorer.workspace.commit(rounded)
            st.rerun()
    else:
        offer_link(scene)
    if offer_file(scene):
        st.caption("To open it again, choose it under *Your data*.")


@st.dialog("Hand in your attempt", width="medium", on_dismiss=close_dialog)
def hand_in_dialog(scene: Scene, solved: bool) -> None:
    """Offer an attempt at a challenge as a link, and as a file."""
    standing = "is solved" if solved else "is **not solved yet**"
    st.markdown(
        f"This challenge {standing}. Send the link or the file to your teacher: each holds your "
        "attempt as it stands."
    )
    offer_link(scene)
    if offer_file(scene):
        st.caption("To open it again, choose it on the list of challenges.")


def offer_link(scene: Scene) -> None:
    """Show the scene's link, or say that it is too big for one."""
    if link := _link(scene):
        opens = (
            "this challenge, checked afresh,"
            if scene.challenge
            else "the same points, settings and stage,"
        )
        st.caption(f"This link opens {opens} for anyone who can reach this address.")
        st.code(link, language=None)
    else:
        st.caption(f"This scene is too big for a link of {MAX_LINK_CHARACTERS:,} characters.")


def offer_file(scene: Scene) -> bool:
    """Offer the scene as a file, and tell whether it is small enough for that."""
    if scene.points.cells * (2 if scene.challenge else 1) > MAX_SAVED_CELLS:
        st.caption(
            f"A scene file holds at most {MAX_SAVED_CELLS:,} numbers. Share the data file itself."
        )
        return False
    name = "challenge.json" if scene.challenge else "scene.json"
    st.download_button(
        "Save as a file", lambda: to_json(scene), name, "application/json", on_click="ignore"
    )
    return True


def _link(scene: Scene) -> str | None:
    if scene.points.cells > _HOPELESS_CELLS:
        return None
    page = (st.context.url or "").rstrip("/")
    link = to_link(scene, page if scene.challenge else f"{page}/")
    return link if len(link) <= MAX_LINK_CHARACTERS else None
