"""Figures that hold every stage at once, so that stepping needs no word with the server.

Time is counted in beats, three to a stage. A figure is ordinary Plotly JSON with two additions,
which static/plot/timeline.js resolves for the moment on show:

- any value may be `by_stage(...)`, one value for each stage;
- a trace or an annotation may carry `during(...)`, the time for which it is shown. If that holds
  arrays, they give the time for each of the trace's points.
"""

import base64
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..contract import ByStage, During

SOLVE, CAPTURE, REMOVE = range(3)
BEATS = 3
FOREVER = 10**6


def moment(stage: Any, beat: int = SOLVE) -> Any:
    """The time of a beat. A stage below 0 stands for never."""
    times = np.where(np.asarray(stage) < 0, FOREVER, np.asarray(stage) * BEATS + beat)
    return times if times.ndim else int(times)


def by_stage(values: Iterable[Any], beat: int = SOLVE) -> Any:
    """A value that changes at this beat of each stage. It is absent before the first."""
    staged: ByStage = {"$stages": list(values), "beat": beat}
    return staged


def during(start: Any = 0, end: Any = FOREVER) -> Any:
    """Show from the moment `start`, up to but not at `end`."""
    time: During = {"$from": start, "$until": end}
    return time


def packed(value: Any) -> Any:
    """Make a figure fit for JSON, with arrays as base64 that static/plot/timeline.js unpacks."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {name: packed(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [packed(item) for item in value]
    if isinstance(value, np.ndarray):
        small = value.dtype.kind in "bi" and (not value.size or np.abs(value).max() < 2**31)
        kind = "i4" if small else "f4" if value.dtype == np.float32 else "f8"
        content = base64.b64encode(np.ascontiguousarray(value, "<" + kind).data).decode()
        return {"$array": content, "kind": kind, "columns": value.shape[1] if value.ndim > 1 else 0}
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not np.isfinite(value) else value
