"""The sidebar's settings of the cascade."""

import time
from dataclasses import replace
from typing import Any

import streamlit as st

from ...limits import MAX_FIT_SECONDS, MAX_STAGES
from ...scene import edits
from ...scene.workspace import Workspace
from ..widgets import bound, including

_COSTS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0)
_GAMMAS = (0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


def method_controls(space: Workspace) -> None:
    """Show the scene's settings, and change them."""
    scene, settings = space.scene, space.scene.settings

    def change(**changes: Any) -> None:
        space.commit(replace(space.scene, settings=replace(space.scene.settings, **changes)))

    def setting(name: str) -> dict[str, Any]:
        return bound(name, getattr(settings, name), lambda value: change(**{name: value}))

    def switch(label: str, name: str, options: dict[Any, str], explanation: str) -> None:
        st.segmented_control(
            label,
            options,
            format_func=options.__getitem__,
            required=True,
            width="stretch",
            help=explanation,
            **setting(name),
        )

    switch(
        "Program",
        "anchor",
        {True: "Anchored", False: "Paper's"},
        "The paper's program collapses to w = 0 when the positives' mean lies among the negatives. "
        "The anchor, one more constraint, asks for a line that tells the two means apart.",
    )
    st.select_slider(
        "C",
        including(_COSTS, settings.C),
        format_func="{:g}".format,
        help="What it costs to leave a positive outside the margin, against the size of w. A "
        "small C prefers a plain line; a large one tries harder to take positives in.",
        **setting("C"),
    )
    st.number_input(
        "Stages, at most",
        1,
        MAX_STAGES,
        help="The paper's M: how many linear programs to solve before giving up on the rest.",
        **setting("max_stages"),
    )
    drawer = st.expander("Recall, held out, kernel", key="method-drawer", on_change="rerun")
    if not drawer.open:
        return
    with drawer:
        recall = settings.target_recall or 1.0
        st.select_slider(
            "Target recall",
            including((step / 20 for step in range(1, 21)), recall),
            format_func="{:.0%}".format,
            help="Stop once this share of the training positives is captured.",
            **bound("target_recall", recall, lambda r: change(target_recall=r if r < 1 else None)),
        )
        held_out = int(scene.points.held_out.sum())
        st.select_slider(
            "Share held out",
            including((step / 20 for step in range(11)), scene.held_out_share),
            format_func="{:.0%}".format,
            help="Points kept out of training, to see how the cascade does on new data. Points "
            "that you draw always train, until you move this slider.",
            **bound(
                "held_out_share",
                scene.held_out_share,
                lambda share: space.commit(edits.resplit(space.scene, share)),
            ),
        )
        st.caption(
            f"{len(scene.points.data) - held_out:,} points train, {held_out:,} are held out."
        )
        switch(
            "Kernel",
            "kernel",
            {"linear": "Linear", "rbf": "RBF"},
            "With the RBF kernel each point is described by its closeness to some landmark points, "
            "and the boundaries become curves.",
        )
        if settings.kernel == "rbf":
            _width_controls(space, setting("gamma"))
        switch(
            "Combine the stages",
            "combine",
            {"cascade": "Cascade", "average": "Average"},
            "The cascade ranks an object by the first stage that accepts it. The average ranks it "
            "by its mean signed distance to all the lines, which guarantees nothing but often does "
            "better on new data.",
        )


def _width_controls(space: Workspace, binding: dict[str, Any]) -> None:
    scene, settings = space.scene, space.scene.settings
    gammas = _GAMMAS if settings.gamma == "scale" else including(_GAMMAS, settings.gamma)
    st.select_slider(
        "Kernel γ",
        ["scale", *gammas],
        format_func=lambda gamma: "auto" if gamma == "scale" else f"{gamma:.3g}",
        help="The larger γ, the narrower the kernel and the tighter the curves. Auto is one over "
        "the number of features.",
        **binding,
    )
    asked = st.button(
        "Cross-validate γ",
        disabled=bool(scene.points.lacking),
        width="stretch",
        help="Try five widths on folds of the training points, and take the best.",
    )
    if not asked:
        return
    # It brings scikit-learn with it, which the first plot does without.
    from optprec_core.width import choose_gamma

    training = scene.points.training
    others = {
        name: value for name, value in vars(settings).items() if name not in ("kernel", "gamma")
    }
    try:
        with st.spinner("Cross-validating…"):
            gamma = choose_gamma(
                training.X, training.y, deadline=time.monotonic() + MAX_FIT_SECONDS, **others
            )
    except TimeoutError:
        space.notice = (
            f"Cross-validation took over {MAX_FIT_SECONDS} s. Set γ by hand, or allow fewer stages."
        )
        return
    space.commit(replace(scene, settings=replace(settings, gamma=gamma)))
    st.rerun()
