"""An explorer with its dialogs, for a host that draws everything in the browser."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ..assets import plotly_source
from ..scene.model import Scene
from ..views.dialogs.data import DataDialog
from ..views.dialogs.sharing import Linker, share_panel
from ..views.explorer import Explorer, View, exports
from .keeping import Autosave, written
from .messages import Outcome, Reply, Request, Shown
from .panel import Panel
from .work import Call, Job

_SLICE_SECONDS = 0.15
_MOST_CLIENTS = 16


class _BusyError(Exception):
    """The time for one reply has run out while the job in `args` is running."""


@dataclass
class _Client:
    """What one view in a browser has sent, and has been sent."""

    applied: int = 0
    filming: Call[Any] | None = None
    dialog: Panel | None = None
    outcomes: list[Outcome] = field(default_factory=list)


class Session:
    """Answers each request within a moment, with a view or with the progress towards one.

    Parameters
    ----------
    explorer : Explorer
    linker : callable or None
        Gives a scene's address, on a host that has any.
    advance : callable
        Lets a job go on for some seconds, and tells whether it is still running.
    plotly : callable
        Gets the text of plotly.js, for an exported page.
    embeds : bool
        Whether a link can be shown in an iframe.
    shown : bool
        Whether the first client has the film of the scene as it is now.
    keeps : callable
        Tells which scenes the browser is sent to keep.
    """

    def __init__(
        self,
        explorer: Explorer,
        linker: Linker | None,
        *,
        advance: Callable[[Job[Any], float], bool] = Job.wait,
        plotly: Callable[[], str] = plotly_source,
        embeds: bool = False,
        shown: bool = False,
        keeps: Callable[[Scene], bool] = lambda scene: True,
    ) -> None:
        self.explorer = explorer
        self._linker, self._advance, self._plotly, self._embeds = linker, advance, plotly, embeds
        self._shown, self._keeps = shown, keeps
        self._autosave = Autosave(explorer)
        self._data = DataDialog(explorer.workspace)
        self._clients: dict[str, _Client] = {}
        self._awaited: Job[Any] | None = None
        self._lock = threading.Lock()

    def answer(self, request: Request) -> Reply:
        with self._lock:
            client = self._client(request["client"])
            for operation in request["operations"]:
                if operation["n"] > client.applied:
                    client.applied = operation["n"]
                    self._carry_out(client, operation)
            reply: Reply = {"applied": client.applied, "kept": []}
            try:
                view = self.explorer.view(self._follower(_SLICE_SECONDS))
                reply["view"] = self._described(client, view, request["dialog"])
                self._awaited = None
            except _BusyError as busy:
                (self._awaited,) = busy.args
                reply["progress"] = busy.args[0].progress.share, busy.args[0].progress.doing
            changes = self._autosave.changes()
            reply["kept"] = written(tuple(each for each in changes if self._keeps(each.scene)))
            return reply

    def _client(self, name: str) -> _Client:
        """A notebook's page gets a new name with each reload, so the idlest are forgotten."""
        self._clients[name] = client = self._clients.pop(name, None) or _Client()
        for idle in list(self._clients)[:-_MOST_CLIENTS]:
            del self._clients[idle]
        return client

    def _carry_out(self, client: _Client, operation: Mapping[str, Any]) -> None:
        kind = operation["type"]
        if kind == "look":
            return
        self._shown &= kind in ("stage", "judge")
        if kind == "act":
            self._act(client, operation["key"], operation["values"])
        elif kind == "dismiss":
            self.explorer.workspace.notice = None
        else:
            if kind == "stop":
                # It stops the work that the last view needed, which may be news.
                with suppress(_BusyError):
                    self.explorer.view(self._follower(0))
                if self._awaited:
                    self._awaited.stop()
            self.explorer.apply([operation])

    def _act(self, client: _Client, key: str, values: list[Any]) -> None:
        panel, outcome = client.dialog or Panel(""), Outcome(problem="", file="", content="")
        try:
            content = panel.use(key, values)
            if file := panel.files.get(key):
                outcome.update({"file": file, "content": content})
        except (ValueError, OSError) as error:
            outcome["problem"] = str(error)
        client.outcomes.append(outcome)

    def _follower(self, seconds: float) -> Callable[[Job[Any]], None]:
        until = time.monotonic() + seconds

        def follow(job: Job[Any]) -> None:
            if self._advance(job, max(until - time.monotonic(), 0)):
                raise _BusyError(job)

        return follow

    def _described(self, client: _Client, view: View, dialog: str | None) -> Shown:
        client.dialog = panel = self._dialog(dialog, view) if dialog else None
        shown: Shown = {
            "live": view.live,
            "notice": self.explorer.workspace.notice,
            "dialog": {"title": panel.title, "blocks": panel.blocks} if panel else None,
            "outcomes": client.outcomes,
        }
        if view.filming != client.filming and (view.live["stopped"] or not self._shown):
            shown["film"] = view.film
        # A copy of the call, which does not hold on to the film.
        client.filming, client.outcomes, self._shown = replace(view.filming), [], False
        return shown

    def _dialog(self, name: str, view: View) -> Panel:
        if name == "share":
            return share_panel(self.explorer, view, self._linker, self._embeds)
        if name == "export":
            return exports.export_panel(self.explorer, view, self._plotly)
        return self._data.panel()
