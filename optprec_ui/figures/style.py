"""Colours and symbols, for every plot. The page has its own, in static/figures/theme.css.

A colour is written ``light-dark(for a light page, for a dark one)``, and our scripts pick.
"""

import html
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from ..session.contract import Key, PlotContent

Json = dict[str, Any]


def themed(light: str, dark: str) -> str:
    return f"light-dark({light},{dark})"


TEXT = themed("#23262f", "#eceef4")
MUTED = themed("#646a7a", "#a2a8b8")
FAINT = themed("#878d9b", "#646b7c")
WASH = themed("#eceef2", "#20242f")
# Translucent, since a crowd of points is painted beneath it.
GRID = themed("#23262f14", "#eceef414")
PAPER = themed("#ffffff", "#0e1117")
BEHIND_TEXT = themed("#ffffffd8", "#0e1117d8")
CLEAR = "rgba(0,0,0,0)"

POSITIVE = themed("#2457c5", "#7fabff")
NEGATIVE = themed("#535b6d", "#aab1c2")
SUPPORT = themed("#cf3a12", "#ff8660")
ACCEPTED = themed("#2457c514", "#7fabff1c")
ACCEPTED_KEY = themed("#2457c538", "#7fabff50")
MARGIN = themed("#f2c20040", "#f2d24a2c")
MARGIN_KEY = themed("#f2c20090", "#f2d24a70")
FORBIDDEN = themed("#23262f22", "#eceef426")
UNDER_CURVE = themed("#23262f12", "#eceef416")
INTERVAL = themed("#b56a0022", "#f2b04a26")
INTERVAL_KEY = themed("#b56a0050", "#f2b04a58")
GUARANTEED = POSITIVE
HELD_OUT = themed("#9a5a00", "#f2b04a")
PEER = themed("#b5359b", "#f08ad9")
OTHER_MODEL = themed("#00788c", "#5fd0e0")
BEST = themed("#0b7f5b", "#4fd6a8")

# Viridis, without the end that each page would swallow.
_SCALES = (
    ["#46196b", "#3e4c8a", "#2b758e", "#1f9a8a", "#4ac16d", "#a5db36", "#e8d419"],
    ["#7a5cc7", "#4a7bc0", "#2a9bb0", "#22b394", "#5ccb65", "#b0dd2f", "#fde725"],
)


@lru_cache(maxsize=1024)
def ordered_colour(position: float, strength: float = 1.0) -> str:
    """Pick from the ordered scale at a position from 0 to 1, paled if `strength` is below 1."""
    colours = []
    for scale, paper in zip(_SCALES, ("#ffffff", "#0e1117"), strict=True):
        stops = np.array([list(bytes.fromhex(colour[1:])) for colour in (*scale, paper)])
        along = np.linspace(0, 1, len(scale))
        pure = np.array([np.interp(position, along, channel) for channel in stops[:-1].T])
        mixed = strength * pure + (1 - strength) * stops[-1]
        colours.append("#" + mixed.round().astype(np.uint8).tobytes().hex())
    return themed(*colours)


ORDERED_SCALE = [[position, ordered_colour(position)] for position in np.linspace(0, 1, 7).tolist()]


def on_scale(positions: Any) -> Json:
    """The part of a marker that colours it by positions on the ordered scale."""
    return {"color": positions, "colorscale": ORDERED_SCALE, "cmin": 0, "cmax": 1}


def spread_out(sizes: Any) -> np.ndarray:
    """Give each set a position on the scale, such that those that are not empty use all of it."""
    filled = np.cumsum(np.asarray(sizes) > 0)
    positions: np.ndarray = np.maximum(filled - 1, 0) / max(filled[-1] - 1, 1)
    return positions


def circles(colour: str = POSITIVE, size: Any = 9, filled: bool = False) -> Json:
    """The marker of a positive."""
    fill = colour if filled else CLEAR
    line = {"color": colour, "width": 1.4 if np.min(size) > 6 else 1}
    return {"symbol": "circle", "size": size, "color": fill, "line": line}


def crosses(colour: str = NEGATIVE, size: Any = 7, width: float = 1.4) -> Json:
    """The marker of a negative."""
    line = {"color": colour, "width": width}
    return {"symbol": "x-thin", "size": size, "color": colour, "line": line}


def plain(text: str) -> str:
    """Make a user's text safe in a plot, where tags are markup and %{...} is a placeholder."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str = "", **more: Any) -> Json:
    return {
        "title": {"text": title, "standoff": 4, "font": {"size": 12, "color": MUTED}},
        "tickfont": {"size": 11, "color": MUTED},
        "gridcolor": GRID,
        "linecolor": FAINT,
        "showline": True,
        "zeroline": False,
        **more,
    }


def figure(traces: list[Json], xaxis: Json, yaxis: Json, **layout: Any) -> Json:
    """Put traces on the common layout. Nothing is measured in the browser, so axes hold still."""
    return {
        "data": traces,
        "layout": {
            "xaxis": xaxis,
            "yaxis": yaxis,
            "margin": {"l": 44, "r": 8, "t": 6, "b": 34},
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
            "font": {"color": TEXT, "size": 12},
            "hoverlabel": {
                "bgcolor": PAPER,
                "bordercolor": FAINT,
                "font": {"color": TEXT, "size": 13},
            },
            "hovermode": "closest",
            "showlegend": False,
            "dragmode": False,
            **layout,
        },
    }


def line(x: Any, y: Any, colour: str, width: float = 2, dash: str = "solid", **more: Any) -> Json:
    """A trace that is a line and takes no hover."""
    style = {"color": colour, "width": width, "dash": dash, "simplify": False}
    return {"x": x, "y": y, "mode": "lines", "line": style, "hoverinfo": "skip", **more}


def path(points: Any, colour: str, width: float = 2, dash: str = "solid", **more: Any) -> Json:
    """A line through points that are given as rows."""
    return line(points[:, 0], points[:, 1], colour, width, dash, **more)


def label(x: Any, y: Any, text: Any, colour: str = TEXT, **more: Any) -> Json:
    """An annotation that stays readable on top of points."""
    return {
        "x": x,
        "y": y,
        "text": text,
        "showarrow": False,
        "font": {"color": colour, "size": 13},
        "bgcolor": BEHIND_TEXT,
        **more,
    }


def plot(title: str, explanation: str, figure: Json, legend: Iterable[Key] = ()) -> PlotContent:
    """A figure with the heading and legend that static/figures/plot.js draws around it."""
    return {"title": title, "help": explanation, "legend": list(legend), "figure": figure}


def key(glyph: str, colour: str, text: str, explanation: str = "", shows: str = "") -> Key:
    """An entry of the legend that the page draws beside a plot, for the trace that it `shows`."""
    entry: Key = {"glyph": glyph, "colour": colour, "text": text, "help": explanation}
    return {**entry, "shows": shows} if shows else entry
