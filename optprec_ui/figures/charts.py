"""The plots beside the scatter: the PR curve, mean precision by stage, and the sets' sizes."""

from typing import Any

import numpy as np

from optprec_core.explain.fates import NEVER, fates
from optprec_core.explain.interval import wilson_interval
from optprec_core.explain.run import Run
from optprec_core.explain.shares import set_shares
from optprec_core.explain.standing import Standing

from ..notation import subscripted
from . import style
from .style import Json
from .timeline import CAPTURE, by_stage, during, moment
from .traces import bars, dots, hovered, solid, stairs

SIDES = ("training", "held out")
_MARGIN = {"l": 44, "r": 8, "t": 4, "b": 34}
_SMALL_MARGIN = _MARGIN | {"l": 34}


def staircase(standing: Standing, colour: str, width: float, dash: str, name: str) -> Json:
    """The precision-recall curve of a ranking."""
    return stairs(standing.step_recalls, standing.step_precisions, colour, width, dash, name)


def precision_recall(run: Run, side: int, greedy: Run | None = None) -> Json:
    """Draw one side's curve after each stage, with each S_k's share of the area under it."""
    each, name = run.standings(side), SIDES[side]
    under = {"fill": "tozeroy", "fillcolor": style.UNDER_CURVE, "$glides": True}
    colour = style.HELD_OUT if side else style.TEXT
    traces = [
        by_stage((staircase(one, colour, 2, "solid", name) | under for one in each), CAPTURE),
        style.line([0, 1], [each[0].chance] * 2, style.MUTED, 1, "dash", name="chance"),
    ]
    if run.settings.combine == "cascade":
        traces.insert(0, _set_shares(run, side))
    if greedy:
        ghosts = (staircase(one, style.MUTED, 2, "dot", "greedy") for one in greedy.standings(side))
        traces.append(by_stage(ghosts, CAPTURE))
    dot = solid(style.SUPPORT, 11)
    hover = f"All that is accepted, {name}:<br>precision %{{y:.2f}}, recall %{{x:.2f}}"
    spots = (dots([one.recall], [one.precision], dot, hover, name="accepted") for one in each)
    glides = {"$glides": True}
    traces.append(by_stage((s | glides if s["y"][0] >= 0 else None for s in spots), CAPTURE))
    recall = style.axis("recall", range=[0, 1.02], dtick=0.25, fixedrange=True)
    precision = style.axis("precision", range=[0, 1.06], dtick=0.5, fixedrange=True)
    return style.figure(traces, recall, precision, margin=_MARGIN)


def mean_precision_by_stage(run: Run, side: int, greedy: Run | None = None) -> Json:
    """Draw the mean precision of the first k + 1 stages against k, with one side in front."""
    values = [[one.mean_precision for one in run.standings(each)] for each in (0, 1)]
    series: list[tuple[str, Any, str, str]] = []
    if run.guaranteed is not None and not side:
        series.append(("guaranteed", run.guaranteed, style.GUARANTEED, "square"))
    if greedy:
        ghost = [one.mean_precision for one in greedy.standings(side)]
        series.append(("greedy", ghost, style.MUTED, "circle"))
    sides = [
        (SIDES[0], values[0], style.TEXT, "circle"),
        (SIDES[1], values[1], style.HELD_OUT, "diamond"),
    ]
    series += [each for each in (sides[1 - side], sides[side]) if each[1]]

    traces, lowest = [], min(min(heights) for _, heights, _, _ in series)
    if side:
        n, stages = int(run.held_out.y.sum()), np.arange(len(values[1]))
        low, high = np.array([wilson_interval(value, n) for value in values[1]]).T
        band = bars(stages, high - low, 1, {"color": style.INTERVAL}, name="interval", base=low)
        traces.append(band | during(moment(stages, CAPTURE)))
        lowest = min(lowest, low.min())
    for name, heights, colour, symbol in series:
        stages, front = np.arange(len(heights)), name == SIDES[side]
        dash = "dot" if name == "greedy" else "solid"
        size = (4 + 2.5 * front) if len(stages) <= 15 else 3 + front
        traces.append(
            style.line(stages, np.asarray(heights), colour, 2.2 if front else 1.2, dash)
            | hovered(name, "%{y:.3f} at stage %{x}")
            | {"mode": "lines+markers", "marker": {"size": size, "symbol": symbol}, "$glides": True}
            | during(0 if name == "greedy" else moment(stages, CAPTURE))
        )
    height = style.axis(range=precision_range(lowest), nticks=4, fixedrange=True)
    across = stage_axis(len(run.stages), len((greedy or run).stages))
    return style.figure(traces, across, height, margin=_SMALL_MARGIN)


def precision_range(lowest: float) -> list[float]:
    """The range of an axis of mean precision that has to reach down to this value."""
    floor = min(np.floor(lowest * 10) / 10, 0.9)
    return [floor - 0.06 * (1 - floor), 1 + 0.08 * (1 - floor)]


def set_sizes(run: Run, side: int, greedy: Run | None = None) -> Json:
    """Draw how many of one side's positives each stage is the first to accept."""
    first = fates(run, run.side(side)).accepted_by[run.side(side).y]
    sizes = np.bincount(first[first != NEVER], minlength=len(run.stages))
    stages = np.arange(len(sizes))
    colours = style.on_scale(style.spread_out(run.sizes))
    hover = f"Stage %{{x}} captures %{{y:,}}, {SIDES[side]}"
    colours["line"] = {"color": style.TEXT, "width": 0.7}
    captured = bars(stages, sizes, 0.7, colours, hover, name="captured", cliponaxis=False)
    texts = [f"{size:,}" if len(str(size)) * len(sizes) <= 24 else "" for size in sizes]
    traces = [captured | _of_sets(stages, texts, 11, "outside")]
    tallest = sizes.max()
    if greedy and not side:
        outline = {"color": style.CLEAR, "line": {"color": style.MUTED, "width": 1}}
        ghost = bars(np.arange(len(greedy.sizes)), greedy.sizes, 0.9, outline, name="greedy")
        traces.insert(0, ghost)
        tallest = max(tallest, greedy.sizes.max())
    height = style.axis(
        range=[0, 1.25 * max(tallest, 1)], nticks=4, tickformat="~s", fixedrange=True
    )
    if tallest < 4:
        height["dtick"] = 1
    across = stage_axis(len(run.stages), len((greedy or run).stages))
    return style.figure(traces, across, height, margin=_SMALL_MARGIN, barmode="overlay")


def stage_axis(*counts: int) -> Json:
    """An axis with room for the most of these numbers of stages."""
    n = max(4, *counts)
    ticks = {"dtick": 1} if n <= 10 else {"nticks": 6}
    return style.axis("stage", range=[-0.6, n - 0.4], showgrid=False, fixedrange=True, **ticks)


def _set_shares(run: Run, side: int) -> Json:
    widths, heights, stages = set_shares(fates(run, run.side(side)))
    # A set is named once, in its middle bar, if it has room.
    names = [""] * len(stages)
    for k in np.flatnonzero(np.bincount(stages, widths) > 0.06).tolist():
        own = np.flatnonzero(stages == k)
        middle = own[np.searchsorted(np.cumsum(widths[own]), widths[own].sum() / 2)]
        names[middle] = subscripted("S", k) if heights[middle] > 0.2 else ""
    colours = style.on_scale(style.spread_out(run.sizes)[stages])
    marker = colours | {"opacity": 0.55, "line": {"width": 0}}
    # A bar's x is its right edge, since that is the recall which the plot's table must give.
    shares = bars(np.cumsum(widths), heights, widths, marker, name="sets", offset=-widths)
    level = {"insidetextanchor": "middle", "textangle": 0}
    return shares | _of_sets(stages, names, 13, "inside") | level


def _of_sets(stages: Any, texts: list[str], size: int, position: str) -> Json:
    """What gives each bar a text and a set, with whose capture it comes."""
    words = {"text": texts, "textposition": position, "constraintext": "none"}
    font = {"size": size, "color": style.TEXT}
    return {**words, "textfont": font, "$sets": stages, **during(moment(stages, CAPTURE))}
