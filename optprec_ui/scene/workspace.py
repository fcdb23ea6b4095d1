"""One user's scene, with its history."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

from optprec_core.explain.run import Run
from optprec_core.ranking.cut import Cut

from ..limits import MAX_REMEMBERED_CELLS, MAX_STAGES, MAX_UNDO_STEPS
from . import edits
from .model import Scene
from .runs import fit_work
from .versions import Origin

P = ParamSpec("P")

REPLACED = "Your last scene is kept in the Dataset list. Undo brings that back too."


def _locked(
    change: Callable[Concatenate["Workspace", P], None],
) -> Callable[Concatenate["Workspace", P], None]:
    @wraps(change)
    def locked(space: "Workspace", /, *arguments: P.args, **named: P.kwargs) -> None:
        with space.lock:
            change(space, *arguments, **named)

    return locked


@dataclass
class _Stroke:
    name: str
    before: Scene


class _Earlier(NamedTuple):
    """A scene in the history, with the number and the origin of the dataset that it belongs to."""

    scene: Scene
    dataset: int
    origin: Origin


class Workspace:
    """Holds the current scene. Every change goes through here.

    Attributes
    ----------
    lock : RLock
        Held during a change, since two runs of a host's script may overlap.
    notice : str or None
        A message that stands until it is dismissed or the scene changes.
    probe : (x, y) or None
        The spot that is being passed down the cascade.
    cue : int
        Counts the times that the scene, not the player in the browser, has set the stage.
    dataset : int
        Stays the same through edits, and changes with each scene that is loaded.
    origin : Origin
        How that scene was opened.
    left : list of (Scene, Origin)
        Scenes that others have taken the place of, until a `Autosave` has reported them.
    untouched : bool
        Whether this is still the scene that the app opened on.
    dragging : bool
        Whether a stroke is still under way, so that slow extras should wait.
    """

    def __init__(self, scene: Scene, origin: Origin | None = None) -> None:
        self.lock = threading.RLock()
        self.scene = scene
        self.notice: str | None = None
        self.probe: tuple[float, float] | None = None
        self.cue = self.dataset = self._n_datasets = 0
        self.origin = origin or Origin(scene, "example")
        self.left: list[tuple[Scene, Origin]] = []
        self.untouched = True
        self.dragging = False
        self.past: list[_Earlier] = []
        self.future: list[_Earlier] = []
        self._stroke: _Stroke | None = None

    @_locked
    def commit(self, scene: Scene) -> None:
        """Make a change that can be undone, unless a challenge's rules forbid it."""
        if not self._refuses(scene):
            self._record(scene)

    def _refuses(self, scene: Scene) -> bool:
        self.notice = (broken := scene.breach) or self.notice
        return broken is not None

    def _record(self, scene: Scene) -> None:
        self._stroke = None
        if scene != self.scene:
            # To clear the points is to begin another drawing.
            if not (len(scene.points.data) and len(self.scene.points.data)):
                self.left.append((self.scene, self.origin))
            self.past.append(_Earlier(self.scene, self.dataset, self.origin))
            self.future.clear()
            self._forget_oldest()
            self._show(self._fitted_afresh(scene))

    @_locked
    def load(self, scene: Scene, origin: Origin | None = None) -> None:
        """Change to another scene altogether, at its own stage."""
        self.left.append((self.scene, self.origin))
        self._record(scene)
        self.scene, self.untouched = scene, False
        self._n_datasets += 1
        self._enter(self._n_datasets, origin or Origin(scene, "opened"))

    @_locked
    def remember(self, scene: Scene, origin: Origin) -> None:
        """Take in the scene that was on show before the first in the history."""
        self.left.insert(0, (scene, origin))
        if scene.challenge == self.scene.challenge:
            self._n_datasets += 1
            self.past.insert(0, _Earlier(scene, self._n_datasets, origin))
            if origin.kind in ("edited", "drawn") and not scene.challenge:
                self.notice = REPLACED

    @_locked
    def view(self, **changes: Any) -> None:
        """Change how the scene is shown, which is no step in its history."""
        self.scene = replace(self.scene, **changes)

    @_locked
    def seek(self, stage: int) -> None:
        """Have the player show this stage."""
        self.view(stage=min(max(stage, 0), MAX_STAGES - 1))
        self.cue += 1

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    @_locked
    def receive(self, operations: Iterable[Mapping[str, Any]]) -> None:
        """Carry out what the browser sent."""
        for operation in operations:
            self.dragging = operation.get("preview", False)
            match operation:
                case {"type": "stage", "stage": int(stage), "cue": cue}:
                    if cue == self.cue:
                        self.view(stage=min(max(stage, 0), MAX_STAGES - 1))
                case {"type": "seek", "stage": int(stage)}:
                    self.seek(stage)
                case {"type": "judge", "heldOut": bool(held_out)}:
                    self.view(judge_held_out=held_out)
                case {"type": "frame"}:
                    self.commit(edits.refitted_axes(self.scene))
                case {"type": "undo"}:
                    self.undo()
                case {"type": "redo"}:
                    self.redo()
                case {"type": "force", "stage": int(stage), "id": int(point)}:
                    self.commit(edits.force(self.scene, stage, point))
                case {"type": "route", "forced": forced, "stage": int(stage)}:
                    self.commit(replace(self.scene, forced=tuple(sorted(dict(forced).items()))))
                    self.seek(stage)
                case {"type": "guess", "id": int(point)}:
                    self._guess(point)
                case {"type": "cut", "kind": kind, "value": value}:
                    try:
                        self.commit(replace(self.scene, cut=Cut(kind, value) if kind else None))
                    except ValueError as error:
                        self.notice = str(error)
                case {"type": "unforce"}:
                    self.commit(replace(self.scene, forced=()))
                case {"type": "probe", "spot": spot}:
                    self.probe = (float(spot[0]), float(spot[1])) if spot else None
                case {"stroke": str(name)}:
                    self._continue_stroke(name, operation)

    @_locked
    def drop_impossible_removals(self, run: Run | None) -> None:
        """Take the forced removals that did not happen in this run out of the scene."""
        reached = len(run.stages) - 1 if run and run.interrupted else MAX_STAGES
        done = run.forced if run else {}
        dropped = [(k, point) for k, point in self.scene.forced if k not in done and k < reached]
        if dropped:
            self.view(forced=tuple(pair for pair in self.scene.forced if pair not in dropped))
            which = " and ".join(f"point {point} at stage {k}" for k, point in dropped)
            self.notice = (
                f"The forced removal of {which} was dropped: it is not a remaining negative "
                "there, or the run ends sooner. Undo brings it back."
            )

    def _guess(self, point: int) -> None:
        """A click counts only at the stage that the challenge asks about."""
        shown, challenge = self.scene.stage, self.scene.challenge
        if challenge and shown < (asked := challenge.start.stage):
            self.seek(asked)
            self.notice = (
                f"That was stage {shown}, which shows its removal already. The question is about "
                f"stage {asked}, which is on show now."
            )
        elif not (challenge and challenge.goal == "predict_five"):
            self.commit(replace(self.scene, guess=point))
        elif self.scene.guess is None:
            # The answer is shown at once, so this guess cannot be taken back.
            self.commit(replace(self.scene, guess=point))
            self.past.clear()

    def _continue_stroke(self, name: str, gesture: Mapping[str, Any]) -> None:
        """A drag is sent again and again, each time whole, and makes one step in the history."""
        if self._stroke and self._stroke.name == name:
            edited = edits.apply_gesture(self._stroke.before, gesture)
            if not self._refuses(edited):
                self._show(self._as_viewed(self._fitted_afresh(edited)))
            # A point that is put back leaves nothing to undo.
            if gesture["type"] == "move" and "spot" not in gesture:
                self._stroke, self.past = None, self.past[:-1]
            return
        before = self.scene
        self.commit(edits.apply_gesture(before, gesture))
        if self.scene is not before:
            self._stroke = _Stroke(name, before)

    @_locked
    def _travel(self, source: list[_Earlier], destination: list[_Earlier]) -> None:
        self._stroke = None
        if not source:
            return
        destination.append(_Earlier(self.scene, self.dataset, self.origin))
        scene, dataset, origin = source.pop()
        if dataset != self.dataset:
            self.left.append((self.scene, self.origin))
        self._show(self._as_viewed(scene))
        if dataset != self.dataset:
            own = ("stage", "judge_held_out", "pin", "axes")
            self.view(**{name: getattr(scene, name) for name in own})
            self._enter(dataset, origin)

    def _enter(self, dataset: int, origin: Origin) -> None:
        self.dataset, self.origin, self.probe = dataset, origin, None
        self.cue += 1

    def _as_viewed(self, scene: Scene) -> Scene:
        shown = ("stage", "overlays", "presentation", "judge_held_out", "pin", "axes")
        return replace(scene, **{name: getattr(self.scene, name) for name in shown})

    def _fitted_afresh(self, scene: Scene) -> Scene:
        """A stop belongs to the fit that was stopped, and to no other."""
        same = fit_work(scene) == fit_work(self.scene)
        return scene if same or scene.stop_after is None else replace(scene, stop_after=None)

    def _show(self, scene: Scene) -> None:
        self.scene, self.notice, self.untouched = scene, None, False

    def _forget_oldest(self) -> None:
        del self.past[:-MAX_UNDO_STEPS]
        while len(self.past) > 1 and self._remembered_cells() > MAX_REMEMBERED_CELLS:
            del self.past[0]

    def _remembered_cells(self) -> int:
        return sum(
            points.cells for points in {id(s.points): s.points for s, *_ in self.past}.values()
        )
