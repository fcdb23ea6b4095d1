"""The axes that the essay, the discriminants and the comparison share."""

from collections.abc import Sequence
from typing import Any

from .style import Json, axis, figure


def fixed(title: str, low: float, high: float, **more: Any) -> Json:
    """An axis that cannot be zoomed."""
    return axis(title, range=[low, high], fixedrange=True, **more)


def recall_figure(traces: list[Json], x: str = "recall", y: str = "precision", **more: Any) -> Json:
    """Put traces on the axes of a precision-recall curve, or of two other shares."""
    return figure(traces, fixed(x, -0.01, 1.02, dtick=0.25), fixed(y, 0, 1.04, dtick=0.25), **more)


def rows_figure(traces: list[Json], across: Json, names: Sequence[str], room: int) -> Json:
    """Put traces on named rows, counted from the top. The names get `room` pixels."""
    down = fixed("", len(names) - 0.5, -0.5, tickvals=list(range(len(names))), ticktext=names)
    margin = {"l": room, "r": 12, "t": 6, "b": 38}
    return figure(traces, across | {"fixedrange": True}, down, margin=margin)
