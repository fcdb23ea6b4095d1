"""One moment of a figure that holds every stage: a slow, plain twin of static/figures/timeline.js.

The tests read figures through it, and the page's baseline hands its stills to `st.plotly_chart`.
"""

import re
from typing import Any

import numpy as np

from optprec_ui.figures.timeline import BEATS


def at(value: Any, time: int, side: int = 0) -> Any:
    """Resolve a figure, or any part of one, at this beat in the light theme."""
    if isinstance(value, str) and value.startswith("light-dark("):
        return value.removeprefix("light-dark(").partition(",")[0]
    if isinstance(value, list):
        return [shown for item in value if (shown := at(item, time, side)) is not None]
    if not isinstance(value, dict):
        return value
    if "$sides" in value:
        return at(value["$sides"][side], time, side)
    if "$stages" in value:
        stage = min((time - value["beat"]) // BEATS, len(value["$stages"]) - 1)
        return at(value["$stages"][stage], time, side) if stage >= 0 else None
    shown = (value.get("$from", 0) <= time) & (time < value.get("$until", np.inf))
    plain = {
        name: at(item, time, side)
        for name, item in value.items()
        if name not in ("$from", "$until")
    }
    if np.ndim(shown):
        return _picked(plain, shown)
    return plain if shown else None


def for_plotly(value: Any) -> Any:
    """Leave out the keys that only our component knows, and respell #rrggbbaa as rgba()."""
    if isinstance(value, dict):
        return {name: for_plotly(item) for name, item in value.items() if name[0] != "$"}
    if isinstance(value, list):
        return [for_plotly(item) for item in value]
    if isinstance(value, str) and re.fullmatch("#[0-9a-f]{8}", value):
        red, green, blue, alpha = bytes.fromhex(value[1:])
        return f"rgba({red},{green},{blue},{alpha / 255:.2f})"
    return value


def _picked(trace: dict[str, Any], shown: np.ndarray) -> dict[str, Any]:
    picked = dict(trace)
    for name, value in trace.items():
        if name == "marker":
            picked[name] = _picked(value, shown)
        elif isinstance(value, list | np.ndarray) and name != "colorscale":
            kept = np.flatnonzero(shown)
            picked[name] = [value[i] for i in kept] if isinstance(value, list) else value[kept]
    return picked
