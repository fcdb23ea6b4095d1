"""The sidebar's choice of data: the gallery, an empty canvas, or the user's own."""

from dataclasses import replace
from typing import Any

import streamlit as st

from optprec_core.gallery import GALLERY

from ...scene.model import Recipe, default_recipe, empty_scene, gallery_scene
from ...scene.workspace import Workspace
from ..widgets import bound, including
from .upload import upload_controls

_DRAW, _OWN = "draw", "own"
_TITLES = {name: example.title for name, example in GALLERY.items()} | {_DRAW: "Draw your own"}
_SIZES = (20, 40, 80, 160, 200, 300, 400, 600, 1000, 2000, 5000, 10_000, 20_000)
_SHARES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_NOISES = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0)


def data_controls(space: Workspace) -> None:
    """Offer every source of points. Any page may show this."""
    scene = space.scene
    recipe = scene.recipe if scene.recipe and scene.recipe.example in GALLERY else None

    def choose(name: str) -> None:
        st.session_state.draw = 0
        if name == _DRAW:
            space.load(empty_scene(space.scene))
        elif name != _OWN:
            space.load(gallery_scene(default_recipe(name), like=space.scene))

    st.selectbox(
        "Dataset",
        _TITLES if recipe else [_OWN, *_TITLES],
        format_func=lambda name: _TITLES.get(name, "Your own data"),
        help="Each example shows one thing about the cascade. You can draw on any of them, and "
        "Undo brings back what you had before.",
        **bound("example", recipe.example if recipe else _OWN, choose),
    )
    if recipe:
        drawer = st.expander("Size, imbalance, noise", key="recipe-drawer", on_change="rerun")
        if drawer.open:
            with drawer:
                _recipe_controls(space, recipe)
    upload_controls(space)


def _recipe_controls(space: Workspace, recipe: Recipe) -> None:
    def sample(**changes: Any) -> None:
        draw = st.session_state.get("draw", 0)
        space.load(gallery_scene(replace(recipe, **changes), draw, like=space.scene))

    def another() -> None:
        st.session_state.draw = st.session_state.get("draw", 0) + 1
        sample()

    sizes = (size for size in _SIZES if size <= GALLERY[recipe.example].max_size)
    st.select_slider(
        "Points",
        including(sizes, recipe.size),
        format_func="{:,}".format,
        help="How many objects, of both classes together. Real data may have fewer.",
        **bound("size", recipe.size, lambda size: sample(size=size)),
    )
    st.select_slider(
        "Share of positives",
        including(_SHARES, recipe.positive_share),
        format_func="{:.0%}".format,
        help="The rarer the positives, the harder it is to keep precision high.",
        **bound("share", recipe.positive_share, lambda share: sample(positive_share=share)),
    )
    st.select_slider(
        "Noise",
        including(_NOISES, recipe.noise),
        format_func="{:g}×".format,
        help="How widely the points scatter. Real data is blurred above 1×, and else left alone.",
        **bound("noise", recipe.noise, lambda noise: sample(noise=noise)),
    )
    st.button("Another sample", on_click=another, width="stretch")
