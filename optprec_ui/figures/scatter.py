"""The scatter of a dataset with two features, with the stages' lines drawn among the points."""

from collections.abc import Sequence

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.explain.fates import first_to_accept
from optprec_core.explain.geometry import Boundary, Frame, boundaries, collapse_picture
from optprec_core.explain.run import Run

from ..limits import MAX_PLOTTED_POINTS
from ..notation import subscripted
from ..scene.model import Points
from . import marks, style
from .lettering import RECENT_STAGES
from .style import Json
from .timeline import by_stage, during, moment


def on_frame(traces: list[Json], names: Sequence[str], frame: Frame, **layout: object) -> Json:
    """A figure of the plane, in the data's own units, that can be panned and zoomed."""
    (xaxis, _), (yaxis, digits) = map(_data_axis, names, (frame[:2], frame[2:]))
    margin = {"l": max(52, 26 + 6 * digits), "r": 8, "t": 6, "b": 40}
    return style.figure(traces, xaxis, yaxis, dragmode="pan", margin=margin, **layout)


def _data_axis(name: str, limits: Sequence[float]) -> tuple[Json, int]:
    """An axis in plain numbers where those are short enough, and the length of its tick labels."""
    decimals = max(1 - int(np.floor(np.log10(limits[1] - limits[0]))), 0)
    length = max(len(f"{limit:.{decimals}f}") for limit in limits)
    notation = "none" if length <= 11 else "power"
    axis = style.axis(style.plain(name), range=list(limits), type="linear", exponentformat=notation)
    return axis, min(length, 11)


def bare_scatter(points: Points, frame: Frame) -> Json:
    """The points alone, held out or not, while there is too little to fit."""
    data = points.data
    traces = marks.plain_marks(data, marks.thinned(data.y, MAX_PLOTTED_POINTS))
    return on_frame(traces, data.feature_names, frame)


def scatter(
    run: Run,
    frame: Frame,
    greedy: Run | None = None,
    probe: tuple[float, float] | None = None,
) -> Json:
    """Draw every stage of a run, and the `greedy` run as a ghost behind it."""
    edges, place = boundaries(run, frame), marks.in_place(run.training.X)
    rows = marks.thinned(run.training.y, MAX_PLOTTED_POINTS, marks.leading_rows(run))
    ring, ring_name = marks.next_to_go(run, rows, place, frame)

    traces = [_accepted(edges), _earlier_lines(edges)]
    if greedy:
        ghosts = (edge.line for edge in boundaries(greedy, frame))
        traces.append(
            by_stage(style.path(xy, style.MUTED, 2, "dot", name="greedy") for xy in ghosts)
        )
    if run.feature_map is None and any(stage.collapsed for stage in run.stages):
        traces += _collapses(run)
    traces.append(by_stage(style.path(edge.line, style.TEXT, 2.5, name="line") for edge in edges))
    traces += [*marks.training_marks(run, rows, place, frame), ring]

    names = (
        None
        if edge.label is None
        else style.label(edge.label[0], edge.label[1], marks.line_name(k))
        for k, edge in enumerate(edges)
    )
    annotations = [by_stage(names), ring_name]
    if probe:
        spot = {"symbol": "diamond", "size": 14, "color": style.PEER}
        x, y = probe
        traces.append({"x": [x], "y": [y], "mode": "markers", "marker": spot, "hoverinfo": "skip"})
        annotations.append(style.label(x, y, by_stage(verdicts(run, probe)), style.PEER, yshift=22))
    return on_frame(traces, run.training.feature_names, frame, annotations=annotations)


def held_out_points(run: Run) -> list[Json]:
    """The held-out points, where they are."""
    shown = marks.thinned(run.held_out.y, MAX_PLOTTED_POINTS)
    return marks.held_out_marks(run, shown, marks.in_place(run.held_out.X))


def verdicts(run: Run, spot: tuple[float, float]) -> list[str]:
    """What has become of a probe, at each stage."""
    first, last = first_to_accept(run, spot), len(run.stages) - 1
    return [
        f"{subscripted('w', first)} accepts the probe: positive"
        if first is not None and k >= first
        else "no stage accepts the probe: negative"
        if k == last
        else f"{subscripted('w', k)} passes the probe on"
        for k in range(last + 1)
    ]


def _joined(paths: list[Floats]) -> tuple[Floats, Ints]:
    """Make one path of every stage's, and tell the stage of each of its points."""
    return np.vstack(paths), np.repeat(np.arange(len(paths)), [len(path) for path in paths])


def _earlier_lines(edges: list[Boundary]) -> Json:
    path, stages = _joined([edge.line for edge in edges])
    when = during(moment(stages + 1), moment(stages + 1 + RECENT_STAGES))
    return style.path(path, style.FAINT, 1, opacity=0.65, **when)


def _accepted(edges: list[Boundary]) -> Json:
    path, stages = _joined([edge.area for edge in edges])
    fill = {"fill": "toself", "fillcolor": style.ACCEPTED}
    return style.path(path, style.CLEAR, 0) | fill | during(moment(stages))


def stage_areas(run: Run, frame: Frame) -> list[Json]:
    """Opaque areas, the earliest on top, so that each spot shows the first stage to accept it."""
    colours, edges = style.spread_out(run.sizes), boundaries(run, frame)
    return [
        {
            **style.path(edges[stage.index].area, style.CLEAR, 0),
            "fill": "toself",
            "fillcolor": style.ordered_colour(colours[stage.index], 0.3)
            if len(stage.captured)
            else style.WASH,
            **during(moment(stage.index)),
        }
        for stage in reversed(run.stages)
    ]


def _collapses(run: Run) -> list[Json]:
    """The negatives' hull and the positives' mean, at the stages that collapse."""
    pictures = [collapse_picture(run, s.index) if s.collapsed else None for s in run.stages]
    hulls = (p and style.path(p[0], style.SUPPORT, 1.5, "dash", name="hull") for p in pictures)
    star = {"symbol": "star", "size": 20, "color": style.SUPPORT}
    means = (
        p
        and {
            "x": p[1][:1],
            "y": p[1][1:],
            "name": "positives' mean",
            "mode": "markers",
            "marker": star | {"line": {"color": style.PAPER, "width": 1}},
            "zorder": 1,
            "hovertemplate": "the positives' mean<extra></extra>",
        }
        for p in pictures
    )
    return [by_stage(hulls), by_stage(means)]
