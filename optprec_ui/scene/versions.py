"""Tells how much of the user's own work a scene holds, by comparing it with how it was opened."""

import hashlib
import secrets

from optprec_core.cascade.settings import Settings

from ..session.contract import SceneKind
from .model import Scene, stored_settings


def work_in(scene: Scene) -> tuple[str, str]:
    """What edits change: the points, and all else. The stage and the overlays are no work."""
    rest = f"({_written(scene.settings)}, {scene.forced}, {scene.guess}, {scene.cut!r})"
    if pin := scene.pin:
        rest += f"({pin.points.digest!r}, {_written(pin.settings)}, {pin.forced})"
    return scene.points.digest, rest


def _written(settings: Settings) -> str:
    """Browsers keep scenes under ids made of this, so a setting at its default must add nothing."""
    return f"Settings({', '.join(f'{k}={v!r}' for k, v in stored_settings(settings).items())})"


class Origin:
    """How a scene was opened. It stays the same through that scene's edits.

    Attributes
    ----------
    kind : SceneKind
        What the scene was then.
    lineage : str
        A name that all its versions share, also after a reload.
    """

    def __init__(self, scene: Scene, kind: SceneKind, lineage: str = "") -> None:
        self._work = work_in(scene)
        if scene.challenge and kind == "opened" and self._work == work_in(scene.challenge.start):
            kind = "example"
        elif scene.challenge and kind == "drawn":
            kind = "attempt"
        self.kind: SceneKind = kind
        self.lineage = lineage or secrets.token_hex(8)
        self._latest = _id_of(scene, kind), kind

    def next_version(self, scene: Scene, solved: bool) -> tuple[str, SceneKind, str]:
        """The id and the kind of the scene as it is now, and the id of a version that may go."""
        kind = self._kind_of(scene, solved)
        (before, was), self._latest = self._latest, (_id_of(scene, kind), kind)
        # What was opened stays beside its edits, and so does a drawing that is cleared.
        outdated = was in ("edited", "drawn", "attempt") and len(scene.points.data)
        return *self._latest, before if outdated and before != self._latest[0] else ""

    def has_drawing(self, scene: Scene) -> bool:
        """Whether the user has changed the points of this scene."""
        return self._kind_of(scene, solved=False) == "drawn"

    def _kind_of(self, scene: Scene, solved: bool) -> SceneKind:
        work = work_in(scene)
        if not len(scene.points.data):
            return "example"
        if work == self._work:
            return "solved" if solved and self.kind == "attempt" else self.kind
        if scene.challenge:
            return "solved" if solved else "attempt"
        return "drawn" if work[0] != self._work[0] or self.kind == "drawn" else "edited"


def _id_of(scene: Scene, kind: SceneKind) -> str:
    about = (kind, scene.title, scene.challenge and scene.challenge.code, work_in(scene))
    return hashlib.sha256(repr(about).encode()).hexdigest()[:16]
