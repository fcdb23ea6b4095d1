"""The scene, one immutable value."""

import hashlib
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import json

from optprec_core.arrays import Bools, FrozenArrays
from optprec_core.cascade.settings import Settings
from optprec_core.data.dataset import Dataset
from optprec_core.data.holdout import hold_out
from optprec_core.explain.challenges import GOALS, Position, breach
from optprec_core.explain.framing import focused_frame
from optprec_core.explain.geometry import Frame
from optprec_core.explain.quiz import question
from optprec_core.gallery import GALLERY, DigitsExample, Example
from optprec_core.ranking.cut import Cut

from .examples import FIRST_EXAMPLE, OPENINGS, Opening

DRAWING = "Your drawing"
OTHER_MODELS = frozenset({"scores", "ensemble", "all_words"})
"""The overlays that set another model beside the cascade. One is on show at a time."""

DISTANCE = -1
"""The axis of the signed distance to a stage's boundary."""

_N_FIRST_SETTINGS = 7


def stored_settings(settings: Settings) -> dict[str, Any]:
    """Those of the first release, and later ones only if they are not at their defaults.

    So a new setting changes no stored scene, and no challenge's code, that does not use it.
    """
    return {
        name: value
        for i, (name, value) in enumerate(asdict(settings).items())
        if i < _N_FIRST_SETTINGS or value != getattr(type(settings), name)
    }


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
        # A browser's whole numbers have 32 bits, and a challenge's code is the same there.
        for array in (data.X, data.y, data.row_ids.astype(np.int64), self.held_out):
            digest.update(np.ascontiguousarray(array).data)
        if data.ids is not None or data.codes:
            own = None if data.ids is None else data.ids.tolist()
            digest.update(repr((data.id_name, own, data.codes)).encode())
        if data.faces is not None:
            texts = repr((data.text_name, data.faces.tolist())) if data.text_name else ""
            digest.update(texts.encode() or repr(data.faces.shape).encode() + data.faces.tobytes())
        if data.split is not None:
            digest.update(b"split" + data.split.tobytes())
        if data.scores is not None:
            # NaN has many spellings in bits.
            digest.update(
                data.score_name.encode() + np.nan_to_num(data.scores, nan=np.inf).tobytes()
            )
        return digest.hexdigest()

    @cached_property
    def cells(self) -> int:
        """How many numbers they take to write down, counting an id and flags as one."""
        data = self.data
        columns = 1 + (data.scores is not None) + (data.split is not None)
        # A number takes about twenty characters.
        text = 0 if data.ids is None else len(data) + sum(map(len, data.ids)) // 20
        columns += 0 if data.unprojected is None else data.unprojected.shape[1]
        if data.faces is not None:
            text += (
                len(json.encode(data.faces.tolist())) // 10
                if data.text_name
                else data.faces.size // 7
            )
        return data.X.size + columns * len(data) + text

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
            return "Nothing to fit yet. Draw a few positives, and then some negatives."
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
    digit: int = 8
    pixels: bool = False

    @property
    def source(self) -> Example:
        """Its example in the gallery, for its digit if it has one."""
        example = GALLERY[self.example]
        return (
            example.of(self.digit, self.pixels) if isinstance(example, DigitsExample) else example
        )


@dataclass(frozen=True)
class Challenge:
    """One of the core's goals, to be reached from the scene `start`."""

    goal: str
    title: str
    task: str
    start: "Scene"

    @cached_property
    def code(self) -> str:
        """A few letters that differ if anything about it does."""
        start = self.start
        # 1 and 1.0 are one setting.
        values = stored_settings(start.settings).values()
        settings = [float(v) if isinstance(v, int | float) else v for v in values]
        about = (self.goal, self.title, self.task, start.points.digest, settings, start.stage)
        return hashlib.sha256(repr(about).encode()).hexdigest()[:6].upper()


@dataclass(frozen=True)
class Pin:
    """All that decides a run, kept while the scene changes. The fields are a `Scene`'s."""

    points: Points
    settings: Settings
    forced: tuple[tuple[int, int], ...]
    stop_after: int | None


@dataclass(frozen=True)
class Scene:
    """All that decides what is on screen.

    `forced` holds (stage, id) pairs in stage order. `stage` may lie past the end of the run, which
    then shows its last. `frame` is None unless there are two features. `judge_held_out` puts the
    held-out points' figures on show. `stop_after` is the number of stages at which a saved fit had
    been stopped. Ids up to `last_given_id` belong to the source of the points, whether or not it
    lost some on the way, and later ones to drawn points. `guess` answers a `challenge` that
    asks for an id, after `earlier_guesses` at other samples.
    `cut` is the user's own, if they have set one. `axes` are the user's choice for the plot of
    other than two features: each a feature's position, `DISTANCE`, or None to leave it to us.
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
    judge_held_out: bool = False
    stop_after: int | None = None
    last_given_id: int = field(default=0, compare=False)
    challenge: Challenge | None = None
    guess: int | None = None
    earlier_guesses: tuple[int, ...] = ()
    cut: Cut | None = None
    pin: Pin | None = None
    axes: tuple[int | None, int | None] = (None, None)

    @property
    def pinned(self) -> Pin | None:
        """The pin, unless its run is on other features than the points now have."""
        if self.pin is None:
            return None
        old, new = (
            (data.without_words().feature_names, data.text_name)
            if data.unprojected is None
            else data.unprojected.shape[1]
            for data in (self.pin.points.data, self.points.data)
        )
        return self.pin if old == new else None

    @property
    def chosen_axes(self) -> tuple[int | None, int | None]:
        """The `axes`, less one that names a feature which the points no longer have."""
        n = 0 if self.points.planar else self.points.data.X.shape[1]
        across, up = (axis if n and (axis or 0) < n else None for axis in self.axes)
        return across, up

    @property
    def cells(self) -> int:
        """How many numbers all its points take to write down."""
        pinned = self.pin.points.cells if self.pin and self.pin.points != self.points else 0
        return self.points.cells * (2 if self.challenge else 1) + pinned

    @property
    def has_own_data(self) -> bool:
        """Whether the user brought these points, and did not draw them or take an example."""
        return self.recipe is None and self.last_given_id > 0 and self.challenge is None

    @property
    def guesses(self) -> tuple[int, ...]:
        """The earlier ones, and then the one at this sample or else 0."""
        return (*self.earlier_guesses, self.guess or 0)

    @property
    def opening(self) -> Opening:
        """What its example needs, if it is one."""
        return OPENINGS.get(self.recipe.example if self.recipe else "", Opening())

    @property
    def breach(self) -> str | None:
        """The rule of its challenge that this scene breaks, if any."""
        if self.challenge is None:
            return None
        start, now = (
            Position(each.points.data, each.points.held_out, each.settings, each.forced)
            for each in (self.challenge.start, self)
        )
        if self.challenge.goal == "predict_five":
            start = start._replace(data=question(len(self.earlier_guesses))[0])
        return breach(GOALS[self.challenge.goal].moves, start, now)


def scene_of(
    data: Dataset,
    title: str,
    caption: str,
    *,
    like: Scene | None = None,
    recipe: Recipe | None = None,
    last_given_id: int = 0,
) -> Scene:
    """Start at stage 0 on new data, with the settings of `like`."""
    if like and not _same_example(like, recipe):
        # What an example switched on for itself ends with it.
        share = like.held_out_share or Scene.held_out_share * like.opening.all_train
        like = replace(like, overlays=like.overlays - like.opening.overlays, held_out_share=share)
    share = like.held_out_share if like else Scene.held_out_share
    held_out = hold_out(data.y, share) if data.split is None else data.split
    data = data.prepared(~held_out)
    points = Points(data, held_out)
    frame = None
    if points.planar:
        frame = focused_frame(data.X, data.y) if len(data) else Frame(0.0, 10.0, 0.0, 10.0)
    last_given_id = int(data.row_ids.max(initial=last_given_id))
    scene = Scene(points, title, caption, frame, recipe, share, last_given_id=last_given_id)
    # Who brings scores wants to see them, and a text gets the model that it is usually given to.
    other = {"scores"} if data.scores is not None else {"all_words"} if data.text_name else set()
    overlays = (like.overlays - OTHER_MODELS if like else frozenset()) | other
    leads = points.training.is_wide and bool(data.y[held_out].any())
    scene = replace(scene, overlays=overlays, judge_held_out=leads)
    return replace(scene, settings=like.settings, presentation=like.presentation) if like else scene


def default_recipe(example: str) -> Recipe:
    return Recipe(example, GALLERY[example].size, GALLERY[example].positive_share)


def gallery_scene(recipe: Recipe | None = None, draw: int = 0, like: Scene | None = None) -> Scene:
    """Sample one of the gallery's examples; by default, the one that the app opens on."""
    recipe = recipe or default_recipe(FIRST_EXAMPLE)
    example = recipe.source
    data = example.sample(recipe.size, recipe.positive_share, recipe.noise, draw)
    usual = recipe == default_recipe(recipe.example) and not draw
    caption = f"{example.watch if usual else ''} {example.credit}".strip()
    scene = scene_of(data, example.title, caption, like=like, recipe=recipe)
    opening = OPENINGS.get(recipe.example, Opening())
    # Another sample of the same example keeps what the user has set.
    if like and _same_example(like, recipe):
        same = like.recipe and like.recipe.digit == recipe.digit
        return replace(scene, pin=like.pin if same else None, axes=like.axes)
    if opening.all_train:
        scene = replace(scene, points=Points(data, np.zeros(len(data), bool)), held_out_share=0.0)
    settings = Settings() if opening.plain else scene.settings
    overlays = scene.overlays | opening.overlays
    return replace(scene, settings=settings, overlays=overlays, stage=opening.stage)


def empty_scene(like: Scene | None = None) -> Scene:
    nothing = Dataset(np.empty((0, 2)), np.empty(0, bool), ("x₁", "x₂"), np.empty(0, np.int64))
    return scene_of(nothing, DRAWING, "", like=like)


def _same_example(scene: Scene, recipe: Recipe | None) -> bool:
    return bool(scene.recipe and recipe and scene.recipe.example == recipe.example)
