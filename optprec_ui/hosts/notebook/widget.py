"""The anywidget that carries messages between a `Session` and static/hosts/notebook/."""

import gzip
import json
from functools import cache
from typing import Any

import anywidget
import traitlets

from optprec_core.arrays import Bools
from optprec_core.data.dataset import Dataset
from optprec_core.explain.run import Run
from optprec_ui.assets import STATIC, STYLES, module_graph, plotly_source
from optprec_ui.figures.timeline import encoded
from optprec_ui.session.messages import Request
from optprec_ui.session.session import Session
from optprec_ui.views.explorer import Explorer

_SHEETS = (*STYLES, STATIC / "session/shell.css", STATIC / "hosts/notebook/widget.css")


class ExplorerWidget(anywidget.AnyWidget):
    """The explorer in a cell's output. What is on show can be read back at any time."""

    _esm = (STATIC / "hosts/notebook/loader.js").read_text("utf-8")
    _css = "".join(sheet.read_text("utf-8") for sheet in _SHEETS)
    # All code comes with the widget, so that nothing needs the network.
    _modules: Any = traitlets.List().tag(sync=True)
    _plotly = traitlets.Bytes().tag(sync=True)

    def __init__(self, explorer: Explorer) -> None:
        # The notebook holds its own data, and nobody expects a copy of that in the browser.
        self._session = Session(explorer, None, keeps=lambda scene: not scene.has_own_data)
        modules = list(module_graph("hosts/notebook/widget.js").items())
        super().__init__(_modules=modules, _plotly=_packed_plotly())
        self.on_msg(self._answer)

    @property
    def data(self) -> Dataset:
        """The points as they now stand, with `X`, `y` and `row_ids`."""
        return self._session.explorer.workspace.scene.points.data

    @property
    def held_out(self) -> Bools:
        """Which of them are kept out of training."""
        return self._session.explorer.workspace.scene.points.held_out

    @property
    def run(self) -> Run | None:
        """The cascade on show, once it is fitted, or None while a class is missing."""
        return self._session.explorer.view().run

    @property
    def stage(self) -> int:
        """The number of the stage on show. Set it to show another."""
        view = self._session.explorer.view()
        return min(view.scene.stage, len(view.run.stages) - 1) if view.run else 0

    @stage.setter
    def stage(self, stage: int) -> None:
        self._session.explorer.apply([{"type": "seek", "stage": int(stage)}])
        self.send({"changed": True})

    def __repr__(self) -> str:
        return f"<ExplorerWidget: {self._session.explorer.workspace.scene.title}>"

    def _answer(self, _widget: object, request: Request, _buffers: object) -> None:
        news: dict[str, Any] = {"client": request["client"]}
        try:
            news["reply"] = json.loads(encoded(self._session.answer(request)))
        except Exception as error:
            self.send({**news, "failed": f"{type(error).__name__}: {error}"})
            raise
        self.send(news)
        if any(operation["type"] != "look" for operation in request["operations"]):
            # Any other view of this widget follows.
            self.send({"changed": True, "client": request["client"]})


@cache
def _packed_plotly() -> bytes:
    return gzip.compress(plotly_source().encode(), 6)
