"""A visit to one page of the course site. It runs in the browser's worker."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from optprec_ui.assets import plotly_source
from optprec_ui.figures.timeline import encoded
from optprec_ui.scene.links import link_in
from optprec_ui.scene.model import Scene
from optprec_ui.scene.storage import from_json
from optprec_ui.scene.versions import Origin
from optprec_ui.session.messages import Beginning, LessonBeginning, Reply, Request
from optprec_ui.session.session import Session
from optprec_ui.session.work import Job
from optprec_ui.views.dialogs.sharing import link_to
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.explorer.explorer import scene_in


class Visit:
    """A session that also tells its page what to write in the address."""

    def __init__(self, beginning: Beginning, plotly: Callable[[], str] = plotly_source) -> None:
        self._beginning = beginning
        self._opening = from_json(beginning["opening"])
        self._addressed: Scene | None = None
        self.explorer = self._begun()
        self._session = Session(
            self.explorer,
            self._address,
            advance=self._advance,
            plotly=plotly,
            embeds=True,
            shown=beginning["shown"],
        )

    def answer(self, request: Request) -> Reply:
        reply = self._session.answer(request)
        scene = self.explorer.scene_to_save()
        if scene != self._addressed and not self.explorer.workspace.dragging:
            # An address stays in the browser's history, for the computer's next user to find.
            link = None if scene.has_own_data else link_to(scene, self._beginning["root"], "#")
            as_opened = replace(scene, stage=self._opening.stage) == self._opening
            reply["address"] = {"link": link_in(link or "") or "", "asOpened": as_opened}
            self._addressed = scene
        return reply

    def _advance(self, job: Job[Any], seconds: float) -> bool:
        """The first request leaves a scene on show unfitted: the next may hold edits to it."""
        return job.work_for(0 if self._beginning["shown"] and not self._addressed else seconds)

    def _begun(self) -> Explorer:
        earlier = None
        with suppress(ValueError):
            earlier = self._beginning["earlier"] and scene_in(self._beginning["earlier"])
        try:
            scene, origin = scene_in(self._beginning["first"])
        except ValueError as error:
            scene, origin = earlier or (self._opening, Origin(self._opening, "opened"))
            explorer = Explorer(scene, origin=origin)
            explorer.workspace.notice = str(error)
            return explorer
        explorer = Explorer(scene, origin=origin)
        if earlier and replace(earlier[0], stage=scene.stage) != scene:
            explorer.workspace.remember(*earlier)
        return explorer

    def _address(self, scene: Scene) -> str | None:
        if scene == self._opening:
            return self._beginning["address"]
        page = self._beginning["root"] + ("challenges/" if scene.challenge else "")
        return link_to(scene, page, "#")


def answerer(beginning: Any, plotly: Callable[[], str]) -> Callable[[str], str]:
    """Begin a session, from a `Beginning` or a `LessonBeginning`. It takes and gives JSON."""
    host = _lesson_session(beginning) if "lesson" in beginning else Visit(beginning, plotly)
    return lambda request: encoded(host.answer(msgspec.json.decode(request, type=Request))).decode()


def _lesson_session(beginning: LessonBeginning) -> Session:
    # Only now, so that the explorer's start does not wait for them.
    from optprec_ui.views.lessons.explorer import LessonExplorer
    from optprec_ui.views.lessons.model import Lesson

    lesson = msgspec.json.decode(beginning["lesson"], type=Lesson)
    explorer = LessonExplorer({beginning["name"]: lesson})
    return Session(explorer, None, advance=Job.work_for, keeps=lambda scene: False)
