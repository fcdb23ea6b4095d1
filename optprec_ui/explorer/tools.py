"""What the drawing tools in the browser, static/plot/drawing.js, need to know."""

from ..challenges.goals import GOAL_TEXTS
from ..contract import ToolState
from ..figures import style
from ..scene.workspace import Workspace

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
