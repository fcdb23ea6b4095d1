"""The scene, one immutable value."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from optprec_core.arrays import Bools, FrozenArrays
from optprec_core.dataset import Dataset
from optprec_core.explain.geometry import Frame
from optprec_core.explain.run import Settings
from optprec_core.gallery import GALLERY
from optprec_core.holdout import hold_out


@dataclass(frozen=True, eq=False)
class Points(FrozenArrays):
    """The objects on show, and which of them are kept out of training. Equal by value."""

    data: Dataset
    held_out: Bools

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @cached_property
    def digest(self) -> str:
        data = self.data
        about = (data.X.shape, data.feature_names, data.class_names, data.notes)
        digest = hashlib.sha256(repr(about).encode())
        for array in (data.X, data.y, data.row_ids, self.held_out):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    @property
    def cells(self) -> int:
        """How many numbers they take to write down, counting an id and flags as one."""
        return self.data.X.size + len(self.data)

    @property
    def training(self) -> Dataset:
        return self.data.subset(~self.held_out)

    @property
    def planar(self) -> bool:
        """Whether there are exactly two features, so that the points can be drawn as they are."""
        return self.data.X.shape[1] == 2

    @property
    def lacking(self) -> str | None:
        """What is missing for a fit, as a hint to the user, or None."""
        y = self.data.y[~self.held_out]
        if not len(y):
            return (
                "Nothing to fit yet. Choose Add or Spray, and draw a few positives and negatives."
            )
        if y.all() or not y.any():
            missing = "Negative" if y.any() else "Positive"
            return f"One class so far. Choose {missing} and draw some, and the cascade will start."
        return None


@dataclass(frozen=True)
class Recipe:
    """The positions of the gallery's controls when the points were made. It makes no points."""

    example: str
    size: int
    positive_share: float
    noise: float = 1.0


@dataclass(frozen=True)
class Scene:
    """All that decides what is on screen.

    `forced` holds (stage, id) pairs in stage order. `stage` may lie past the end of the run, which
    then shows its last. `frame` is None unless there are two features.
    """

    points: Points
    title: str
    caption: str
    frame: Frame | None
    recipe: Recipe | None = None
    held_out_share: float = 0.25
    settings: Settings = field(default_factory=Settings)
    forced: tuple[tuple[int, int], ...] = ()
    stage: int = 0
    overlays: frozenset[str] = frozenset()
    presentation: bool = False


def scene_of(
    data: Dataset,
    title: str,
    caption: str,
    *,
    like: Scene | None = None,
    recipe: Recipe | None = None,
) -> Scene:
    """Start at stage 0 on new data, with the settings of `like`."""
    share = like.held_out_share if like else Scene.held_out_share
    points = Points(data, hold_out(data.y, share))
    frame = None
    if points.planar:
        frame = Frame.around(data.X) if len(data) else Frame(0.0, 10.0, 0.0, 10.0)
    if like is None:
        return Scene(points, title, caption, frame, recipe)
    return Scene(
        points, title, caption, frame, recipe, share, like.settings, overlays=like.overlays
    )


def default_recipe(example: str) -> Recipe:
    return Recipe(example, GALLERY[example].size, GALLERY[example].positive_share)


def gallery_scene(recipe: Recipe | None = None, draw: int = 0, like: Scene | None = None) -> Scene:
    """Sample one of the gallery's examples; by default, the one that the app opens on."""
    recipe = recipe or default_recipe("overlap")
    example = GALLERY[recipe.example]
    data = example.sample(recipe.size, recipe.positive_share, recipe.noise, draw)
    return scene_of(data, example.title, example.watch, like=like, recipe=recipe)


def empty_scene(like: Scene | None = None) -> Scene:
    nothing = Dataset(np.empty((0, 2)), np.empty(0, bool), ("x₁", "x₂"), np.empty(0, np.int64))
    caption = "Draw positives and negatives, then drag one and watch the cascade change."
    return scene_of(nothing, "Your drawing", caption, like=like)
