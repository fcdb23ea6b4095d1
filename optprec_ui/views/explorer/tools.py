"""What the drawing tools in the browser, static/figures/drawing.js, need to know."""

from optprec_ui.figures import style
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.contract import ToolState

from ..challenges.goals import GOAL_TEXTS

_INK = {
    "positive": style.POSITIVE,
    "negative": style.NEGATIVE,
    "ring": style.MUTED,
    "blot": style.PAPER,
}


def tool_state(space: Workspace) -> ToolState:
    """What can be undone, and the colours of a stroke that the plot does not show yet."""
    state: ToolState = {"canUndo": bool(space.past), "canRedo": bool(space.future), "colours": _INK}
    if challenge := space.scene.challenge:
        state["offered"] = list(GOAL_TEXTS[challenge.goal].tools)
    return state
