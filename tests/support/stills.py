"""One moment of a figure that holds every stage: a slow, plain twin of static/plot/timeline.js.

The tests read figures through it, and the page's baseline hands its stills to `st.plotly_chart`.
"""

from typing import Any

import numpy as np

from optprec_ui.figures.timeline import BEATS


def at(value: Any, time: int) -> Any:
    """Resolve a figure, or any part of one, at this beat in the light theme."""
    if isinstance(value, str) and value.startswith("light-dark("):
        return _light(value)
    if isinstance(value, list):
        return [shown for item in value if (shown := at(item, time)) is not None]
    if not isinstance(value, dict):
        return value
    if "$stages" in value:
        stage = min((time - value["beat"]) // BEATS, len(value["$stages"]) - 1)
        return at(value["$stages"][stage], time) if stage >= 0 else None
    shown = (value.get("$from", 0) <= time) & (time < value.get("$until", np.inf))
    plain = {
        name: at(item, time) for name, item in value.items() if name not in ("$from", "$until")
    }
    if np.ndim(shown):
        return _picked(plain, shown)
    return plain if shown else None


def for_plotly(figure: dict[str, Any]) -> dict[str, Any]:
    """Leave out the keys that only our component knows."""
    traces = [{k: v for k, v in trace.items() if k[0] != "$"} for trace in figure["data"]]
    return {"data": traces, "layout": figure["layout"]}


def _picked(trace: dict[str, Any], shown: np.ndarray) -> dict[str, Any]:
    picked = dict(trace)
    for name, value in trace.items():
        if name == "marker":
            picked[name] = _picked(value, shown)
        elif isinstance(value, list | np.ndarray) and name != "colorscale":
            picked[name] = np.asarray(value)[shown]
    return picked


def _light(colour: str) -> str:
    """Plotly's Python side takes no #rrggbbaa."""
    light = colour.removeprefix("light-dark(#").partition(",")[0]
    if len(light) == 6:
        return f"#{light}"
    red, green, blue, alpha = bytes.fromhex(light)
    return f"rgba({red},{green},{blue},{alpha / 255:.2f})"
