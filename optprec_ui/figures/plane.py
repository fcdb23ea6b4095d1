"""For any number of features: each stage in a plane of its own, and its weights as bars."""

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.explain.geometry import Frame
from optprec_core.explain.projection import stage_planes
from optprec_core.explain.run import Run

from ..limits import MAX_PLANE_POINTS, MAX_PLOTTED_POINTS
from ..notation import shortened
from . import marks, style
from .scatter import on_frame
from .style import Json
from .timeline import by_stage

MAX_BARS = 10


def plane_limit(run: Run) -> int:
    """How many points can be drawn, given that each has a place of its own at every stage."""
    return min(MAX_PLOTTED_POINTS, MAX_PLANE_POINTS // len(run.stages))


def stage_plane(run: Run) -> Json:
    """Draw the signed distance to each stage's boundary against the main remaining direction."""
    rows = marks.thinned(run.training.y, plane_limit(run), marks.leading_rows(run))
    planes = _planes(run, run.training.X[rows])
    frame = Frame.around(np.vstack([np.zeros((1, 2)), *planes]))
    place = _placing(rows, planes)
    ring, ring_name = marks.next_to_go(run, rows, place, frame)

    _, right, bottom, top = frame.grown(3)
    area = style.line([0, right, right, 0], [bottom, bottom, top, top], style.CLEAR, 0)
    area |= {"fill": "toself", "fillcolor": style.ACCEPTED}
    edge = style.line([0, 0], [bottom, top], style.TEXT, 2.5, name="line")
    traces = [by_stage(None if s.collapsed else part for s in run.stages) for part in (area, edge)]
    traces += [*marks.training_marks(run, rows, place, frame), ring]

    names = (
        None if s.collapsed else style.label(0, frame.grown(-0.04).top, marks.line_name(s.index))
        for s in run.stages
    )
    lone = len(run.stages[0].weights) == 1
    upward = "spread out at random" if lone else "main remaining direction"
    figure = on_frame(traces, ("", upward), frame, annotations=[by_stage(names), ring_name])
    figure["layout"]["xaxis"]["title"]["text"] = by_stage(
        "first principal component (no boundary)"
        if s.collapsed
        else "signed distance to the boundary"
        for s in run.stages
    )
    return figure


def held_out_points(run: Run) -> list[Json]:
    """The held-out points, in each stage's plane."""
    rows = marks.thinned(run.held_out.y, plane_limit(run))
    return marks.held_out_marks(run, rows, _placing(rows, _planes(run, run.held_out.X[rows])))


def weight_names(run: Run) -> list[str]:
    """What each of a stage's weights multiplies."""
    if run.feature_map is None:
        return list(run.training.feature_names)
    return [f"landmark {i + 1}" for i in range(len(run.stages[0].weights))]


def weight_bars(run: Run) -> Json:
    """Draw each stage's heaviest standardised weights, negated to point as the scatter does."""
    names, bars, captions = weight_names(run), [], []
    for stage in run.stages:
        w = stage.solution.w
        shown = np.argsort(-np.abs(w), kind="stable")[: min(np.count_nonzero(w), MAX_BARS)]
        places, own = np.arange(len(shown)), [names[i] for i in shown]
        bars.append(
            {
                "type": "bar",
                "orientation": "h",
                "x": -w[shown] / np.abs(w[shown]).max(initial=1e-300),
                "y": places,
                "width": 0.28,
                "marker": {"color": style.POSITIVE},
                "customdata": w[shown],
                "hovertext": list(map(style.plain, own)),
                "hovertemplate": "%{hovertext}<br>standardised w %{customdata:.3g}<extra></extra>",
            }
        )
        captions.append(
            {
                "x": np.zeros(len(shown)),
                "y": places - 0.4,
                "mode": "text",
                "text": [style.plain(shortened(name)) for name in own],
                "textfont": {"size": 11},
                "hoverinfo": "skip",
            }
        )
    across = style.axis(
        "← negative · positive →", range=[-1.05, 1.05], tickvals=[0], fixedrange=True
    )
    down = {"visible": False, "range": [MAX_BARS - 0.6, -0.8], "fixedrange": True}
    traces = [by_stage(bars), by_stage(captions)]
    return style.figure(traces, across, down, margin={"l": 8, "r": 8, "t": 6, "b": 40})


def _planes(run: Run, X: Floats) -> list[np.ndarray]:
    return [plane.astype(np.float32) for plane in stage_planes(run, X)]


def _placing(shown: Ints, planes: list[Floats]) -> marks.Placing:
    def place(rows: Ints, stage: int | None) -> Json:
        at = np.searchsorted(shown, rows)
        if stage is not None:
            return {"x": planes[stage][at, 0], "y": planes[stage][at, 1]}
        return {name: by_stage(plane[at, i] for plane in planes) for i, name in enumerate("xy")}

    return place
