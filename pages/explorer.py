"""The explorer: step through the cascade."""

from typing import Any

import streamlit as st

from optprec_ui.app import component, dialogs, progress, session, shell
from optprec_ui.app.panels.export import export_dialog
from optprec_ui.app.panels.inspector import inspector
from optprec_ui.app.panels.share import share_dialog
from optprec_ui.app.panels.upload import data_dialog

PLAYER = "player"


def render() -> None:
    explorer = session.explorer()

    def apply(operations: list[dict[str, Any]]) -> None:
        for operation in operations:
            if operation["type"] == "open":
                dialogs.open_dialog(operation["dialog"])
            else:
                explorer.apply([operation])

    component.receive(PLAYER, apply)
    with st.container(key="offscreen-fit"):
        view = explorer.view(progress.follow)
    component.mount("explorer/view", PLAYER, view.filming, view.live)
    if not view.scene.presentation:
        inspector(explorer, view)
    data_dialog(explorer.workspace)
    if dialogs.is_open("share"):
        share_dialog(explorer)
    elif dialogs.is_open("export"):
        export_dialog(explorer, view)


shell.show(render)
