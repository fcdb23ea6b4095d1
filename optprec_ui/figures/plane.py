"""For any number of features: each stage in a plane of its own, and its weights as bars."""

from collections.abc import Sequence

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.explain.fates import Fates
from optprec_core.explain.framing import focused_frame, outside
from optprec_core.explain.geometry import Frame
from optprec_core.explain.projection import stage_planes
from optprec_core.explain.run import Run

from ..limits import MAX_PLANE_POINTS, MAX_PLOTTED_POINTS
from ..notation import shortened
from ..session.contract import PlotContent
from . import marks, style
from .legends import beyond, scatter_legend
from .scatter import on_frame
from .style import Json
from .thinning import leading_rows, thinned
from .timeline import by_side, by_stage

MAX_BARS = 10


def plane_limit(run: Run) -> int:
    """How many points can be drawn, given that each has a place of its own at every stage."""
    return min(MAX_PLOTTED_POINTS, MAX_PLANE_POINTS // len(run.stages))


def stage_plane(run: Run, outcomes: Sequence[Fates]) -> PlotContent:
    """Draw the signed distance to each stage's boundary against the main remaining direction."""
    rows, others = thinned(run.training, plane_limit(run), leading_rows(run)), _held_out_rows(run)
    planes, unseen = _planes(run, run.training.X[rows]), _planes(run, run.held_out.X[others])
    drawn = np.vstack([*planes, *unseen]).astype(float)
    classes = np.concatenate(
        [np.tile(y, len(planes)) for y in (run.training.y[rows], run.held_out.y[others])]
    )
    # Both hold the boundary, at 0.
    focus = focused_frame(drawn, classes).grown(-0.07).corners()
    frame, whole = (Frame.around(np.vstack([[0, 0], X])) for X in (focus, drawn))
    place = _placing(rows, planes)
    ring, ring_name = marks.next_to_go(run, place)

    averaged = run.settings.combine == "average"
    lined = np.array([not stage.collapsed for stage in run.stages])
    lined = np.logical_or.accumulate(lined) if averaged else lined
    _, right, bottom, top = whole.grown(3)
    area = style.line([0, right, right, 0], [bottom, bottom, top, top], style.CLEAR, 0)
    area |= {"fill": "toself", "fillcolor": style.ACCEPTED, "name": "accepted"}
    edge = style.line([0, 0], [bottom, top], style.TEXT, 2.5, name="line")
    traces = [by_stage(part if has else None for has in lined) for part in (area, edge)]
    traces += [*marks.training_marks(run, outcomes[0], rows, place), ring]
    if len(outcomes) > 1:
        traces += marks.held_out_marks(run, outcomes[1], others, _placing(others, unseen))

    height = frame.grown(-0.04).top
    names = (
        style.label(0, height, "<b>average</b>" if averaged else marks.line_name(k))
        if has
        else None
        for k, has in enumerate(lined)
    )
    lone = len(run.stages[0].weights) == 1
    upward = "spread out at random" if lone else "main remaining direction"
    labels = [ring_name, by_stage(names), *marks.removed_ids(run, place)]
    figure = on_frame(traces, ("", upward), frame, annotations=labels)
    across = f"{'mean ' * averaged}signed distance to the boundar{'ies' if averaged else 'y'}"
    figure["layout"]["xaxis"]["title"]["text"] = by_stage(
        across if has else "first principal component (no boundary)" for has in lined
    )
    noun = (
        "point"
        if len(rows) + len(others) == len(run.training) + len(run.held_out)
        else "drawn point"
    )
    far = (by_stage(beyond(outside(frame, X), noun) for X in side) for side in (planes, unseen))
    return {
        **style.plot("", "", figure, scatter_legend(run, len(rows), len(others))),
        "outside": by_side(*far),
        "whole": whole,
    }


def held_out_points(run: Run) -> list[Json]:
    """The held-out points as an overlay, in each stage's plane."""
    rows = _held_out_rows(run)
    return marks.held_out_overlay(run, rows, _placing(rows, _planes(run, run.held_out.X[rows])))


def weight_names(run: Run) -> list[str]:
    """What each of a stage's weights multiplies."""
    if run.feature_map is None:
        return list(run.training.feature_names)
    return [f"landmark {i + 1}" for i in range(len(run.stages[0].weights))]


def weight_bars(run: Run) -> Json:
    """Draw each stage's heaviest standardised weights, negated to point as the scatter does."""
    names, stages = weight_names(run), []
    for stage in run.stages:
        w = stage.solution.w
        shown = np.argsort(-np.abs(w), kind="stable")[: min(np.count_nonzero(w), MAX_BARS)]
        hover = {
            "customdata": w[shown],
            "hovertext": [style.plain(names[i]) for i in shown],
            "hovertemplate": "%{hovertext}<br>standardised w %{customdata:.3g}<extra></extra>",
        }
        stages.append((-w[shown], [shortened(names[i], 22) for i in shown], hover))
    across = style.axis("share of the largest", range=[-1.12, 1.12], dtick=1, fixedrange=True)
    return named_bars(stages, style.POSITIVE, across, min(MAX_BARS, max(len(names), 5)))


def named_bars(
    stages: list[tuple[Floats, list[str], Json]], colour: str, across: Json, room: int
) -> Json:
    """Lying bars for each stage, with their names and hover, as shares of the longest."""
    bars, captions = [], []
    for lengths, names, hover in stages:
        places, x = np.arange(len(names)), lengths / np.abs(lengths).max(initial=1e-300)
        look = {"orientation": "h", "width": 0.28, "marker": {"color": colour}}
        bars.append({"type": "bar", "x": x, "y": places, **look, **hover})
        words = {
            "text": list(map(style.plain, names)),
            "textfont": {"size": 11, "color": style.TEXT},
        }
        middle = np.full(len(names), np.mean(across["range"]))
        captions.append({"x": middle, "y": places - 0.4, "mode": "text", **words})
    down = {"visible": False, "range": [room - 0.6, -0.8], "fixedrange": True}
    margin = {"l": 8, "r": 8, "t": 6, "b": 40 if across.get("visible", True) else 4}
    return style.figure([by_stage(bars), by_stage(captions)], across, down, margin=margin)


def _held_out_rows(run: Run) -> Ints:
    return thinned(run.held_out, plane_limit(run) // 2)


def _planes(run: Run, X: Floats) -> list[np.ndarray]:
    return [plane.astype(np.float32) for plane in stage_planes(run, X)]


def _placing(shown: Ints, planes: list[Floats]) -> marks.Placing:
    def place(rows: Ints, stage: int | None) -> Json:
        at = np.searchsorted(shown, rows)
        if stage is not None:
            return {"x": planes[stage][at, 0], "y": planes[stage][at, 1]}
        return {name: by_stage(plane[at, i] for plane in planes) for i, name in enumerate("xy")}

    return place
