"""The explorer's controls, each described once. A host only draws them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from optprec_core.challenges import GOALS
from optprec_core.explain.run import Settings
from optprec_core.gallery import GALLERY
from optprec_core.taming import Taming
from optprec_core.width import GAMMA_FACTORS, search_gamma

from ..contract import Control
from ..limits import MAX_STAGES
from ..scene import edits
from ..scene.model import RIVALS, Points, Recipe, default_recipe, empty_scene, gallery_scene
from ..scene.workspace import Workspace
from ..work import Job, Jobs, Progress, Work, call, step_deadline
from .overlays import OVERLAYS

_DRAW, _OWN = "draw", "own"
_SIZES = (20, 40, 80, 160, 200, 300, 400, 600, 1000, 2000, 5000, 10_000, 20_000)
_SHARES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
_NOISES = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0)
_COSTS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0)
_STAGES = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 200, 500, MAX_STAGES)
_GAMMAS = (0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
_TWENTIETHS = tuple(step / 20 for step in range(21))


class _Entry(NamedTuple):
    """A `Control`, and what to do with the value that the user gives it."""

    name: str
    label: str
    kind: Any
    value: Any
    options: Mapping[Any, str]
    change: Callable[[Any], object]
    help: str
    enabled: bool = True
    note: str = ""


class Controls:
    """Describes the controls as the scene stands, and changes the scene when one is set."""

    def __init__(self, space: Workspace, jobs: Jobs) -> None:
        self._space, self._jobs = space, jobs
        self._sample_number = 0

    def described(self) -> list[Control]:
        """The controls that apply now, in the order in which they are shown."""
        return [
            {
                "name": entry.name,
                "label": entry.label,
                "help": entry.help,
                "kind": entry.kind,
                "group": group,
                "value": entry.value,
                "options": list(entry.options.items()),
                "enabled": entry.enabled,
                "note": entry.note,
            }
            for group, entry in self._entries()
        ]

    def set(self, name: str, value: Any) -> None:
        """Give a control a value.

        A control or a value that is no longer on offer is ignored, since the user may have acted
        on a screen that was a moment old.
        """
        for _, entry in self._entries():
            if entry.name != name or not entry.enabled:
                continue
            if entry.kind == "button":
                entry.change(None)
            elif value in (options := list(entry.options)):
                # JSON has made 1 of 1.0, so the option is passed on and not its copy.
                entry.change(options[options.index(value)])
            return

    def under_way(self) -> Job[Any] | None:
        """The work that a button started, if any. Once that has ended, its result is applied."""
        scene = self._space.scene
        job = self._jobs.find(call(_search_width, scene.points, scene.settings))
        if job and job.state == "finished":
            self._jobs.forget(job)
            if job.problem:
                self._space.notice = f"{job.problem} Set γ by hand, or allow fewer stages."
            else:
                self._change_setting("gamma", job.result)
        return job

    def _entries(self) -> Iterator[tuple[str, _Entry]]:
        groups = {
            "dataset": self._dataset(),
            "sample": self._sample(),
            "split": self._split(),
            "method": self._method(),
            "overlays": self._overlays(),
            "display": self._display(),
        }
        if challenge := self._space.scene.challenge:
            offered = ["method"] * GOALS[challenge.goal].moves.settings
            groups = {name: groups[name] for name in offered}
        return ((group, entry) for group, entries in groups.items() for entry in entries)

    @property
    def _recipe(self) -> Recipe | None:
        recipe = self._space.scene.recipe
        return recipe if recipe and recipe.example in GALLERY else None

    def _dataset(self) -> Iterator[_Entry]:
        space, recipe = self._space, self._recipe

        def choose(name: str) -> None:
            self._sample_number = 0
            if name == _DRAW:
                space.load(empty_scene(space.scene))
            elif name != _OWN:
                space.load(gallery_scene(default_recipe(name), like=space.scene))

        titles = {} if recipe else {_OWN: space.scene.title or "Your own data"}
        titles |= {name: example.title for name, example in GALLERY.items()}
        yield _Entry(
            "example",
            "Dataset",
            "select",
            recipe.example if recipe else _OWN,
            titles | {_DRAW: "Draw your own"},
            choose,
            "Each example shows one thing about the cascade. You can draw on any of them, and "
            "Undo brings back what you had before.",
        )

    def _sample(self) -> Iterator[_Entry]:
        if (recipe := self._recipe) is None:
            return

        def sample(**changes: Any) -> None:
            drawn = replace(recipe, **changes)
            self._space.load(gallery_scene(drawn, self._sample_number, like=self._space.scene))

        def another(_: None) -> None:
            self._sample_number += 1
            sample()

        def slider(name: str, label: str, stops: Iterable[float], form: str, help: str) -> _Entry:
            value = getattr(recipe, name)
            options = _stops(stops, value, form)
            return _Entry(
                name, label, "slider", value, options, lambda v: sample(**{name: v}), help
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
            "How widely the points scatter. Real data is blurred above 1×, and else left alone.",
        )
        help = "Draw other points from the same clouds."
        yield _Entry("another", "Another sample", "button", None, {}, another, help)

    def _split(self) -> Iterator[_Entry]:
        space, scene = self._space, self._space.scene
        held_out, split = int(scene.points.held_out.sum()), scene.points.data.split
        stops = _stops(_TWENTIETHS[:11], scene.held_out_share, "{:.0%}")
        as_given = split is not None and np.array_equal(split, scene.points.held_out)
        yield _Entry(
            "held_out_share",
            "Share held out",
            "slider",
            _OWN if as_given else scene.held_out_share,
            stops if split is None else {_OWN: "your split", **stops},
            lambda share: space.commit(edits.resplit(scene, None if share == _OWN else share)),
            "Points kept out of training, to see how the cascade does on new data. Points that "
            "you draw always train, until you move this slider.",
            note=f"{len(scene.points.data) - held_out:,} points train, {held_out:,} are held out.",
        )

    def _method(self) -> Iterator[_Entry]:
        yield self._setting(
            "anchor",
            "Program",
            "switch",
            {True: "Anchored", False: "Paper's"},
            "The paper's program collapses to w = 0 when the positives' mean lies among the "
            "negatives. The anchor, one more constraint, asks for a line that tells the two means "
            "apart.",
        )
        yield self._setting(
            "C",
            "C, the cost of a miss",
            "slider",
            _stops(_COSTS, self._space.scene.settings.C, "{:g}"),
            "What it costs to leave a positive outside the margin, against the size of w. A "
            "small C prefers a plain line; a large one tries harder to take positives in.",
        )
        yield self._setting(
            "max_stages",
            "Stages, at most",
            "slider",
            _stops(_STAGES, self._space.scene.settings.max_stages, "{:,}"),
            "The paper's M: how many linear programs to solve before giving up on the rest.",
        )

        scene = self._space.scene
        recall = scene.settings.target_recall or 1.0
        yield _Entry(
            "target_recall",
            "Target recall",
            "slider",
            recall,
            _stops(_TWENTIETHS[1:], recall, "{:.0%}"),
            lambda share: self._change_setting("target_recall", share if share < 1 else None),
            "Stop once this share of the training positives is captured.",
        )
        yield self._setting(
            "kernel",
            "Kernel",
            "switch",
            {"linear": "Linear", "rbf": "RBF"},
            "With the RBF kernel each point is described by its closeness to some landmark points, "
            "and the boundaries become curves.",
        )
        if scene.settings.kernel == "rbf":
            gamma = scene.settings.gamma
            yield self._setting(
                "gamma",
                "Kernel γ",
                "slider",
                {"scale": "auto", **_stops(_GAMMAS, 1.0 if gamma == "scale" else gamma, "{:.3g}")},
                "The larger γ, the narrower the kernel and the tighter the curves. Auto is one "
                "over the number of features.",
            )
            search = call(_search_width, scene.points, scene.settings)
            yield _Entry(
                "search_gamma",
                "Cross-validate γ",
                "button",
                None,
                {},
                lambda _: self._jobs.start(search).resume(),
                "Try five widths on folds of the training points, and take the best.",
                enabled=not scene.points.lacking,
            )
        yield self._setting(
            "combine",
            "Combine the stages",
            "switch",
            {"cascade": "Cascade", "average": "Average"},
            "The cascade ranks an object by the first stage that accepts it. The average ranks it "
            "by its mean signed distance to all the lines, which guarantees nothing but often does "
            "better on new data.",
        )

    def _overlays(self) -> Iterator[_Entry]:
        scene = self._space.scene

        def switch(name: str, on: bool) -> None:
            others = scene.overlays - (RIVALS if name in RIVALS else {name})
            # The user's own scores had made way for the ensemble.
            back = {"scores"} if name == "ensemble" and scene.points.data.scores is not None else ()
            self._space.view(overlays=others.union({name} if on else back))

        for name, overlay in OVERLAYS.items():
            on, change = name in scene.overlays, partial(switch, name)
            entry = _checkbox(f"overlay-{name}", overlay.label, on, change, overlay.help)
            if overlay.offered(scene):
                yield entry._replace(enabled=overlay.suits(scene))

    def _display(self) -> Iterator[_Entry]:
        yield _checkbox(
            "presentation",
            "Presentation",
            self._space.scene.presentation,
            lambda on: self._space.view(presentation=on),
            "Enlarge text and marks for a projector, and hide the inspector.",
        )

    def _setting(
        self, name: str, label: str, kind: str, options: Mapping[Any, str], help: str
    ) -> _Entry:
        value = getattr(self._space.scene.settings, name)
        return _Entry(name, label, kind, value, options, partial(self._change_setting, name), help)

    def _change_setting(self, name: str, value: Any) -> None:
        scene = self._space.scene
        self._space.commit(replace(scene, settings=replace(scene.settings, **{name: value})))


def _checkbox(name: str, label: str, on: bool, change: Callable[[Any], None], help: str) -> _Entry:
    return _Entry(name, label, "checkbox", on, {False: "off", True: "on"}, change, help)


def _stops(usual: Iterable[float], value: float, form: str) -> dict[Any, str]:
    """A slider's stops, with the one that a link or a file asks for."""
    return {stop: form.format(stop) for stop in sorted({*usual, value})}


def _search_width(points: Points, settings: Settings) -> Work[float]:
    yield Progress(0, "Cross-validating γ")
    data, others = points.training, asdict(settings)
    del others["kernel"], others["gamma"]
    X = Taming.of(data.X, data.y)(data.X)
    for n, gamma in enumerate(search_gamma(X, data.y, deadline=step_deadline, **others), 1):
        yield Progress(n / len(GAMMA_FACTORS), "Cross-validating γ", gamma)
    return gamma
