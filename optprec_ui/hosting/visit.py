"""A visit to one page of the course site. It runs in the browser's worker."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import msgspec

from ..assets import plotly_source
from ..explorer import Explorer
from ..limits import MAX_SAVED_CELLS, MAX_STAGES
from ..panels.sharing import link_to
from ..scene.model import Scene
from ..scene.storage import from_json, from_link, link_in, to_json
from ..work import Job
from .messages import Beginning, Kept, Reply, Request, encoded
from .session import Session

_REPLACED = "This has taken the place of your {}. Undo, under Draw or as Ctrl+Z, brings that back."


class Visit:
    """A session whose scene the page keeps, since a worker may end at any time."""

    def __init__(self, beginning: Beginning, plotly: Callable[[], str] = plotly_source) -> None:
        self._beginning = beginning
        self._opening = from_json(beginning["opening"])
        self._kept: Scene | None = None
        self.explorer = self._begun()
        self._session = Session(
            self.explorer,
            self._address,
            advance=Job.work_for,
            plotly=plotly,
            embeds=True,
            shown=beginning["shown"],
        )

    def answer(self, request: Request) -> Reply:
        reply = self._session.answer(request)
        scene = self.explorer.scene_to_save()
        if scene != self._kept and not self.explorer.workspace.dragging:
            reply["kept"], self._kept = self._to_keep(scene), scene
        return reply

    def answer_json(self, request: str) -> str:
        return encoded(self.answer(msgspec.json.decode(request, type=Request))).decode()

    def _begun(self) -> Explorer:
        beginning, earlier = self._beginning, None
        with suppress(ValueError):
            earlier = from_json(beginning["earlier"] or "")
        try:
            scene = self._wanted()
        except ValueError as error:
            explorer = Explorer(earlier or self._opening)
            explorer.workspace.notice = str(error)
            return explorer
        explorer = Explorer(scene)
        if earlier and earlier.challenge == scene.challenge and earlier != replace(scene, stage=0):
            explorer.workspace.remember(earlier)
            explorer.workspace.notice = _REPLACED.format(
                "attempt" if scene.challenge else "last scene"
            )
        return explorer

    def _wanted(self) -> Scene:
        beginning, scene = self._beginning, self._opening
        if (link := beginning["link"]) is not None:
            scene = from_link(link)
        elif (text := beginning["scene"]) is not None:
            scene = from_json(text)
        if (stage := beginning["stage"]) is not None:
            scene = replace(scene, stage=min(max(stage, 0), MAX_STAGES - 1))
        return scene

    def _address(self, scene: Scene) -> str | None:
        if scene == self._opening:
            return self._beginning["address"]
        page = self._beginning["root"] + ("challenges/" if scene.challenge else "")
        return link_to(scene, page, "#")

    def _to_keep(self, scene: Scene) -> Kept:
        link = link_to(scene, self._beginning["root"], "#")
        kept: Kept = {
            "link": link_in(link or "") or "",
            "stage": scene.stage,
            "asOpened": replace(scene, stage=self._opening.stage) == self._opening,
            "challenge": scene.challenge.code if scene.challenge else "",
        }
        if self._kept is None or replace(self._kept, stage=scene.stage) != scene:
            fits = scene.points.cells <= MAX_SAVED_CELLS
            kept["scene"] = to_json(replace(scene, stage=0)).decode() if fits else ""
        return kept
