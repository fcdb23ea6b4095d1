"""The two menus above the plots: Overlays and Export."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from optprec_core.explain.run import Run

from ...explorer import exports
from ...figures.style import Json
from ...scene.workspace import Workspace
from ..widgets import bound

# Each overlay's label, its help, and whether it needs two features.
_OVERLAYS = {
    "held_out": ("Held-out points", "The points that the fit never saw.", False),
    "stage_areas": (
        "Shade by accepting stage",
        "Colour each spot by the first stage that accepts it; grey if that stage captured nothing.",
        True,
    ),
    "logistic": (
        "Logistic regression",
        "Its line and its precision-recall curve, to compare.",
        False,
    ),
    "best_line": (
        "Best single line",
        "The exact optimum over all directions, and at each stage the most that a line can take.",
        True,
    ),
}


def overlay_menu(space: Workspace) -> None:
    def switch(name: str, on: bool) -> None:
        space.view(overlays=space.scene.overlays - {name} | ({name} if on else set()))

    menu = st.popover("Overlays", key="overlay-menu", on_change="rerun")
    if not menu.open:
        return
    with menu:
        for name, (label, explanation, planar_only) in _OVERLAYS.items():
            st.checkbox(
                label,
                help=explanation,
                disabled=planar_only and not space.scene.points.planar,
                **bound(f"overlay-{name}", name in space.scene.overlays, partial(switch, name)),
            )


def export_menu(space: Workspace, run: Run | None, film: Callable[[], Json]) -> str | None:
    """Offer the downloads. Return the image format if the user asked the browser for the plots."""
    menu = st.popover("Export", disabled=run is None, key="export-menu", on_change="rerun")
    if run is None or not menu.open:
        return None
    with menu:
        scene = space.scene
        downloads: dict[str, tuple[str, Callable[[], str]]] = {
            "Points with rank, score and stage (CSV)": (
                "points.csv",
                lambda: exports.points_csv(run),
            ),
            "Stage table (CSV)": ("stages.csv", lambda: exports.stages_csv(run)),
            "Player for slides, offline (HTML)": (
                "optprec.html",
                lambda: exports.player(scene, film()),
            ),
            "Script that repeats the fit (Python)": ("optprec_fit.py", lambda: exports.script(run)),
        }
        for label, (name, content) in downloads.items():
            st.download_button(label, content, name, on_click="ignore", type="tertiary")
        asked = [
            kind
            for kind in ("png", "svg")
            if st.button(f"Figures at this stage ({kind.upper()})", type="tertiary")
        ]
    return asked[0] if asked else None
