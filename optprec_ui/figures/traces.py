"""The kinds of trace that many plots have. `hover` is the text of a tooltip."""

from typing import Any

import numpy as np

from .style import ACCEPTED, CLEAR, PAPER, Json, line, path


def dots(x: Any, y: Any, marker: Json, hover: str = "", **more: Any) -> Json:
    """Marks at some points."""
    return {"x": x, "y": y, "mode": "markers", "marker": marker, **_tip(hover), **more}


def _tip(hover: str) -> Json:
    return {"hovertemplate": f"{hover}<extra></extra>"} if hover else {"hoverinfo": "skip"}


def bars(x: Any, y: Any, width: Any, marker: Json, hover: str = "", **more: Any) -> Json:
    """Upright bars, unless `more` says otherwise."""
    return {"type": "bar", "x": x, "y": y, "width": width, "marker": marker} | _tip(hover) | more


def shaded(outline: Any, colour: str = ACCEPTED, **more: Any) -> Json:
    """The area within points that are given as rows."""
    return path(outline, CLEAR, 0, fill="toself", fillcolor=colour, **more)


def solid(colour: str, size: float, symbol: str = "circle", rim: float = 1.5) -> Json:
    """A marker that stands out from what lies under it."""
    return {
        "symbol": symbol,
        "size": size,
        "color": colour,
        "line": {"color": PAPER, "width": rim},
    }


def hovered(name: str, hover: str) -> Json:
    """What gives a `style.line` a name and a tooltip."""
    return {"name": name, "hoverinfo": "all", "hovertemplate": f"{name}: {hover}<extra></extra>"}


def beaded(x: Any, y: Any, colour: str, width: float, size: float, **more: Any) -> Json:
    """A line with a mark at each of its points."""
    return line(x, y, colour, width, mode="lines+markers", marker={"size": size}, **more)


def stairs(recalls: Any, precisions: Any, colour: str, width: float, dash: str, name: str) -> Json:
    """A precision-recall curve, drawn such that the area under it is the mean precision."""
    # Single precision halves what is sent, and there is a curve for each stage.
    x = np.concatenate([[0.0], recalls], dtype=np.float32)
    y = np.concatenate([precisions[:1], precisions], dtype=np.float32)
    trace = line(x, y, colour, width, dash)
    trace["line"]["shape"] = "vh"
    return trace | hovered(name, "precision %{y:.2f} at recall %{x:.2f}")
