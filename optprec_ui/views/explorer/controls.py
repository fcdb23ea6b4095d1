"""The explorer's controls, each described once. A host only draws them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from optprec_core.cascade.kernel_width import GAMMA_FACTORS, search_gamma
from optprec_core.cascade.settings import Settings
from optprec_core.explain.challenges import GOALS
from optprec_ui.notation import shortened
from optprec_ui.scene import edits
from optprec_ui.scene.model import (
    DISTANCE,
    OTHER_MODELS,
    Pin,
    Points,
)
from optprec_ui.scene.runs import as_stopped
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.contract import Control
from optprec_ui.session.work import Job, Jobs, Progress, Work, call, step_deadline

from ..settings import OFFERS
from .entries import Entry, checkbox, stops_of
from .gallery_controls import GalleryControls
from .overlays import OVERLAYS

_OWN = "own"
_HELD_OUT = tuple(step / 20 for step in range(11))


class Controls:
    """Describes the controls as the scene stands, and changes the scene when one is set."""

    def __init__(self, space: Workspace, jobs: Jobs) -> None:
        self._space, self._jobs = space, jobs
        self._gallery = GalleryControls(space)

    def described(self, inspecting: bool = False) -> list[Control]:
        """The controls that apply now, in order. The axes' are there only with the inspector."""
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
            if inspecting or group != "axes"
        ]

    def set(self, name: str, value: Any) -> None:
        """Give a control a value.

        A control or a value that is no longer on offer is ignored, since the user may have acted
        on a screen that was a moment old.
        """
        for _, entry in self._entries():
            if entry.name != name or not entry.enabled:
                continue
            try:
                if entry.kind == "button":
                    entry.change(None)
                elif value in (options := list(entry.options)):
                    # JSON has made 1 of 1.0, so the option is passed on and not its copy.
                    entry.change(options[options.index(value)])
            except (ValueError, OSError) as error:
                # The site has no scikit-learn to choose words, and may be offline for the digits.
                self._space.notice = str(error)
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

    def _entries(self) -> Iterator[tuple[str, Entry]]:
        groups = {
            "dataset": self._gallery.dataset(),
            "sample": self._gallery.sample(),
            "split": self._split(),
            "method": self._method(),
            "overlays": self._overlays(),
            "display": self._display(),
            "why": self._why(),
            "pin": self._pin(),
            "axes": self._axes(),
        }
        if challenge := self._space.scene.challenge:
            offered = ["method"] * GOALS[challenge.goal].moves.settings
            groups = {name: groups[name] for name in offered}
        return ((group, entry) for group, entries in groups.items() for entry in entries)

    def _split(self) -> Iterator[Entry]:
        space, scene = self._space, self._space.scene
        held_out, split = int(scene.points.held_out.sum()), scene.points.data.split
        stops = stops_of(_HELD_OUT, scene.held_out_share, form="{:.0%}")
        as_given = split is not None and np.array_equal(split, scene.points.held_out)
        yield Entry(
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

    def _method(self) -> Iterator[Entry]:
        scene = self._space.scene
        for name, offer in OFFERS.items():
            if not offer.applies(scene.settings):
                continue
            value, named = getattr(scene.settings, name), offer.named
            stops = stops_of(offer.stops, *[value] * (value not in named), form=offer.form)
            # None stands for no limit, and so comes after the numbers.
            options = {**stops, **named} if None in named else {**named, **stops}
            kind, change = "slider" if stops else "switch", partial(self._change_setting, name)
            yield Entry(name, offer.label, kind, value, options, change, offer.help)
            if name == "gamma":
                yield self._width_search()
        yield Entry(
            "reset",
            "Reset the method",
            "button",
            None,
            {},
            lambda _: self._space.commit(replace(scene, settings=Settings())),
            "Put all these settings back as they were at first.",
            enabled=scene.settings != Settings(),
        )

    def _width_search(self) -> Entry:
        scene = self._space.scene
        search = call(_search_width, scene.points, scene.settings)
        return Entry(
            "search_gamma",
            "Cross-validate γ",
            "button",
            None,
            {},
            lambda _: self._jobs.start(search).resume(),
            "Try five widths on folds of the training points, and take the best.",
            enabled=not scene.points.lacking,
        )

    def _overlays(self) -> Iterator[Entry]:
        scene = self._space.scene

        def switch(name: str, on: bool) -> None:
            others = scene.overlays - (OTHER_MODELS if name in OTHER_MODELS else {name})
            # The user's own scores had made way for the other model.
            back = (
                {"scores"}
                if name in OTHER_MODELS - {"scores"} and scene.points.data.scores is not None
                else ()
            )
            self._space.view(overlays=others.union({name} if on else back))

        for name, overlay in OVERLAYS.items():
            on, change = name in scene.overlays, partial(switch, name)
            entry = checkbox(f"overlay-{name}", overlay.label, on, change, overlay.help)
            if overlay.offered(scene):
                yield entry._replace(enabled=overlay.suits(scene))

    def _why(self) -> Iterator[Entry]:
        overlays = self._space.scene.overlays

        def switch(on: bool) -> None:
            self._space.view(overlays=overlays | {"why"} if on else overlays - {"why"})

        yield checkbox("why", "Why?", "why" in overlays, switch, "")

    def _pin(self) -> Iterator[Entry]:
        space = self._space

        def switch(on: bool) -> None:
            now = as_stopped(self._jobs, space.scene)
            space.view(
                pin=Pin(now.points, now.settings, now.forced, now.stop_after) if on else None
            )

        pinned = bool(space.scene.pinned)
        entry = checkbox("pin", "Pin this run", pinned, switch, "")
        yield entry._replace(enabled=pinned or not space.scene.points.lacking)

    def _axes(self) -> Iterator[Entry]:
        scene = self._space.scene
        if scene.points.planar:
            return
        features = dict(enumerate(map(shortened, scene.points.data.feature_names)))
        ours: list[dict[Any, str]] = [{None: "distance to the boundary"}, {None: "main direction"}]
        if scene.settings.kernel == "rbf":
            ours = [{None: "feature that counts most", DISTANCE: "distance to the boundary"}]
            ours.append({None: "next feature"})

        def choose(position: int, axis: int | None) -> None:
            across, up = scene.axes
            self._space.view(axes=(across, axis) if position else (axis, up))

        for position, label in enumerate(("Across", "Up")):
            options, value = ours[position] | features, scene.chosen_axes[position]
            yield Entry(
                f"axis-{position}",
                label,
                "select",
                value if value in options else None,
                options,
                partial(choose, position),
                "What this axis of the plot shows. The run stays as it is.",
            )

    def _display(self) -> Iterator[Entry]:
        yield checkbox(
            "presentation",
            "Presentation",
            self._space.scene.presentation,
            lambda on: self._space.view(presentation=on),
            "Enlarge text and marks for a projector, and hide the inspector.",
        )

    def _change_setting(self, name: str, value: Any) -> None:
        scene = self._space.scene
        self._space.commit(replace(scene, settings=replace(scene.settings, **{name: value})))


def _search_width(points: Points, settings: Settings) -> Work[float]:
    yield Progress(0, "Cross-validating γ")
    data = points.training
    for n, gamma in enumerate(search_gamma(data.X, data.y, settings, deadline=step_deadline), 1):
        yield Progress(n / len(GAMMA_FACTORS), "Cross-validating γ", gamma)
    return gamma
