"""What the drawing tools in the browser, static/plot/drawing.js, need to know."""

from ..figures import style
from ..figures.style import Json
from ..scene.workspace import Workspace

_INK = {
    "positive": style.POSITIVE,
    "negative": style.NEGATIVE,
    "ring": style.MUTED,
    "blot": style.PAPER,
}


def tool_state(space: Workspace) -> Json:
    return {"canUndo": bool(space.past), "canRedo": bool(space.future), "colours": _INK}
