"""Says which scenes the browser is to keep. static/session/keeping.js stores them."""

from dataclasses import dataclass, replace

from ..limits import MAX_SAVED_CELLS
from ..scene.model import Scene
from ..scene.storage import to_json
from ..scene.versions import Origin
from ..views.explorer import Explorer
from .contract import Kept, SceneKind


@dataclass(frozen=True)
class Version:
    """A scene that has changed. The other fields are those of `Kept`."""

    scene: Scene
    lineage: str
    id: str
    kind: SceneKind
    replaces: str


class Autosave:
    """Follows an explorer's scenes."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._reported: tuple[Scene, Origin, bool] | None = None

    def changes(self) -> tuple[Version, ...]:
        """The scenes that have changed since the last call. The one on show comes last."""
        explorer, space, versions = self._explorer, self._explorer.workspace, []
        with space.lock:
            if space.dragging:
                return ()
            scenes, space.left = [*space.left, (explorer.scene_to_save(), space.origin)], []
            for scene, origin in scenes:
                solved = explorer.is_solution(scene)
                if (state := (replace(scene, stage=0), origin, solved)) != self._reported:
                    self._reported = state
                    versions.append(
                        Version(scene, origin.lineage, *origin.next_version(scene, solved))
                    )
        return tuple(versions)


def written(versions: tuple[Version, ...]) -> list[Kept]:
    """What the browser is sent."""
    return [
        {
            "id": each.id,
            "lineage": each.lineage,
            "kind": each.kind,
            "replaces": each.replaces,
            "title": each.scene.title,
            "points": len(each.scene.points.data),
            "challenge": each.scene.challenge.code if each.scene.challenge else "",
            "private": each.scene.has_own_data,
            "stage": each.scene.stage,
            "scene": to_json(replace(each.scene, stage=0)).decode()
            if each.scene.cells <= MAX_SAVED_CELLS
            else "",
        }
        for each in versions
    ]
