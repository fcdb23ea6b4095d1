"""The controls that choose an example of the gallery, and draw its sample."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from optprec_core.gallery import GALLERY, DigitsExample
from optprec_ui.scene.model import (
    Recipe,
    Scene,
    default_recipe,
    empty_scene,
    gallery_scene,
)
from optprec_ui.scene.versions import Origin
from optprec_ui.scene.workspace import REPLACED, Workspace

from .entries import Entry, stops_of

_DRAW, _OWN = "draw", "own"
_SIZES = (20, 40, 80, 160, 200, 300, 400, 600, 1000, 2000, 5000, 10_000, 20_000)
_SHARES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_NOISES = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0)


class GalleryControls:
    def __init__(self, space: Workspace) -> None:
        self._space, self._sample_number = space, 0

    @property
    def _recipe(self) -> Recipe | None:
        recipe = self._space.scene.recipe
        return recipe if recipe and recipe.example in GALLERY else None

    def _load(self, example: Scene) -> None:
        space = self._space
        drawn = space.origin.has_drawing(space.scene)
        space.load(example, Origin(example, "example"))
        space.notice = REPLACED if drawn else None

    def dataset(self) -> Iterator[Entry]:
        space, recipe = self._space, self._recipe

        def choose(name: str) -> None:
            self._sample_number = 0
            if name == _DRAW:
                self._load(empty_scene(space.scene))
            elif name != _OWN:
                self._load(gallery_scene(default_recipe(name), like=space.scene))

        titles = {} if recipe else {_OWN: space.scene.title or "Your own data"}
        titles |= {name: example.title for name, example in GALLERY.items()}
        titles |= {recipe.example: recipe.source.title} if recipe else {}
        yield Entry(
            "example",
            "Dataset",
            "select",
            recipe.example if recipe else _OWN,
            titles | {_DRAW: "Draw your own"},
            choose,
            "Each example shows one thing about the cascade. You can draw on any of them. Your "
            "last scenes are at the end of the explorer's list.",
        )

    def sample(self) -> Iterator[Entry]:
        if (recipe := self._recipe) is None or GALLERY[recipe.example].max_size < min(_SIZES):
            return

        def sample(**changes: Any) -> None:
            drawn = replace(recipe, **changes)
            self._load(gallery_scene(drawn, self._sample_number, like=self._space.scene))

        def another(_: None) -> None:
            self._sample_number += 1
            sample()

        def entry(name: str, label: str, kind: str, options: dict[Any, str], help: str) -> Entry:
            value = getattr(recipe, name)
            return Entry(name, label, kind, value, options, lambda v: sample(**{name: v}), help)

        def slider(name: str, label: str, stops: Iterable[float], form: str, help: str) -> Entry:
            options = stops_of(stops, getattr(recipe, name), form=form)
            return entry(name, label, "slider", options, help)

        if isinstance(recipe.source, DigitsExample):
            yield slider("digit", "Digit to find", range(10), "{}", "All others are negatives.")
            help = "The two features were learnt from other digits, which are never shown."
            yield entry(
                "pixels", "Fit on", "switch", {False: "Two features", True: "64 pixels"}, help
            )
        yield slider(
            "size",
            "Points",
            (size for size in _SIZES if size <= GALLERY[recipe.example].max_size),
            "{:,}",
            "How many objects, of both classes together. Real data may have fewer.",
        )
        yield slider(
            "positive_share",
            "Share of positives",
            _SHARES,
            "{:.0%}",
            "The rarer the positives, the harder it is to keep precision high.",
        )
        yield slider(
            "noise",
            "Noise",
            _NOISES,
            "{:g}×",
            "How widely the points scatter. Real data is blurred only above 1×.",
        )
        help = "Draw other points of the same kind."
        yield Entry("another", "Another sample", "button", None, {}, another, help)
