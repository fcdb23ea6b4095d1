"""The scatter of a dataset with two features, with the stages' lines drawn among the points."""

from collections.abc import Iterable, Sequence

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.explain.fates import accepted_after
from optprec_core.explain.framing import outside
from optprec_core.explain.geometry import (
    Boundary,
    Frame,
    average_boundaries,
    boundaries,
    collapse_picture,
)
from optprec_core.explain.run import Run

from ..limits import MAX_PLOTTED_POINTS
from ..notation import subscripted
from ..scene.model import Scene
from ..session.contract import PlotContent
from . import marks, style
from .legends import beyond, scatter_legend
from .style import Json
from .thinning import drawn_rows, leading_rows, thinned
from .timeline import by_side, by_stage, during, moment
from .traces import dots, shaded, solid


def on_frame(traces: list[Json], names: Sequence[str], frame: Frame, **layout: object) -> Json:
    """A figure of the plane, in the data's own units, that can be panned and zoomed."""
    (xaxis, _), (yaxis, digits) = map(_data_axis, names, (frame[:2], frame[2:]))
    margin = {"l": max(52, 26 + 6 * digits), "r": 8, "t": 6, "b": 40}
    return style.figure(traces, xaxis, yaxis, margin=margin, **layout)


def _data_axis(name: str, limits: Sequence[float]) -> tuple[Json, int]:
    """An axis in plain numbers where those are short enough, and the length of its tick labels."""
    decimals = max(1 - int(np.floor(np.log10(limits[1] - limits[0]))), 0)
    length = max(len(f"{limit:.{decimals}f}") for limit in limits)
    notation = "none" if length <= 11 else "power"
    axis = style.axis(style.plain(name), range=list(limits), type="linear", exponentformat=notation)
    return axis, min(length, 11)


def bare_scatter(scene: Scene) -> Json:
    """The points alone, held out or not, while there is too little to fit."""
    assert scene.frame
    data = scene.points.data
    rows = thinned(data, MAX_PLOTTED_POINTS, drawn_rows(data, scene.last_given_id))
    return on_frame(marks.plain_marks(data, rows), data.feature_names, scene.frame)


def whole_frame(scene: Scene) -> Frame:
    """Axes that hold the scene's own, and every point."""
    assert scene.frame
    X = scene.points.data.X
    far = X[outside(scene.frame, X)]
    return Frame.around(np.vstack([far, scene.frame.corners()])) if len(far) else scene.frame


def scatter(
    scene: Scene, run: Run, greedy: Run | None = None, probe: tuple[float, float] | None = None
) -> PlotContent:
    """Draw every stage of a run, and the `greedy` run as a ghost behind it."""
    frame, whole = scene.frame, whole_frame(scene)
    assert frame
    edges, place = boundaries(run, frame, whole), marks.in_place(run.training.X)
    keep = np.append(leading_rows(run), drawn_rows(run.training, scene.last_given_id))
    rows = thinned(run.training, MAX_PLOTTED_POINTS, keep)
    ring, ring_name = marks.next_to_go(run, place)
    glides: Json = {"$glides": run.feature_map is None}

    def lines(each: list[Boundary], colour: str, width: float, dash: str, name: str) -> Json:
        paths = (style.path(edge.line, colour, width, dash, name=name, **glides) for edge in each)
        staged: Json = by_stage(paths)
        return staged

    labels = [ring_name, _names(edges, map(marks.line_name, range(len(edges))))]
    if run.settings.combine == "average":
        means = average_boundaries(run, frame, whole)
        areas = by_stage(shaded(edge.area, name="accepted") for edge in means)
        traces = [areas, _earlier_lines(edges)]
        traces.append(lines(edges, style.MUTED, 1.5, "solid", "line"))
        traces.append(lines(means, style.TEXT, 2.5, "solid", "average"))
        labels.append(_names(means, ["<b>average</b>"] * len(means)))
    else:
        path, stages = _joined([edge.area for edge in edges])
        traces = [shaded(path, name="accepted") | during(moment(stages)), _earlier_lines(edges)]
        traces.append(lines(edges, style.TEXT, 2.5, "solid", "line"))
    if greedy:
        traces.insert(2, lines(boundaries(greedy, frame, whole), style.MUTED, 2, "dot", "greedy"))
    if run.feature_map is None and any(stage.collapsed for stage in run.stages):
        traces += _collapses(run)
    traces += [*marks.training_marks(run, rows, place), ring]
    others = thinned(run.held_out, MAX_PLOTTED_POINTS)
    if 1 in run.judged:
        traces += marks.held_out_marks(run, others, marks.in_place(run.held_out.X))
    if probe:
        mark, label = _probe(run, frame, probe)
        traces.append(mark)
        labels.insert(0, label)
    labels += marks.removed_ids(run, place)
    figure = on_frame(traces, run.training.feature_names, frame, annotations=labels)
    far = (beyond(outside(frame, data.X)) for data in (run.training, run.held_out))
    return {
        **style.plot("", "", figure, scatter_legend(run, len(rows), len(others))),
        "outside": by_side(*far),
        "whole": whole,
    }


def held_out_points(run: Run) -> list[Json]:
    """The held-out points as an overlay, where they are."""
    shown = thinned(run.held_out, MAX_PLOTTED_POINTS)
    return marks.held_out_overlay(run, shown, marks.in_place(run.held_out.X))


def verdicts(run: Run, spot: tuple[float, float]) -> list[str]:
    """What has become of a probe, at each stage."""
    accepted = accepted_after(run, spot)
    if run.settings.combine == "average":
        return [
            "the average accepts the probe: positive"
            if yes
            else "the average rejects the probe: negative"
            for yes in accepted
        ]
    return [
        f"{subscripted('w', accepted.index(True))} accepts the probe: positive"
        if yes
        else "no stage accepts the probe: negative"
        if k + 1 == len(accepted)
        else f"{subscripted('w', k)} passes the probe on"
        for k, yes in enumerate(accepted)
    ]


def _probe(run: Run, frame: Frame, spot: tuple[float, float]) -> tuple[Json, Json]:
    """The probe's mark and its label. One that the axes do not hold is shown at their edge."""
    seen, edge = frame.holds(np.array([spot])), frame.grown(-0.02)
    x, y = spot if seen else np.clip(spot, edge[::2], edge[1::2]).tolist()
    where = "" if seen else "<br>it lies outside the axes"
    diamond = {"symbol": "diamond", "size": 14, "color": style.PEER}
    texts = by_stage(verdict + where for verdict in verdicts(run, spot))
    return dots([x], [y], diamond), style.label(x, y, texts, style.PEER, yshift=22 if seen else 30)


def _names(edges: list[Boundary], texts: Iterable[str]) -> Json:
    labels: Json = by_stage(
        None if edge.label is None else style.label(edge.label[0], edge.label[1], text)
        for edge, text in zip(edges, texts, strict=True)
    )
    return labels


def _joined(paths: list[Floats]) -> tuple[Floats, Ints]:
    """Make one path of every stage's, and tell the stage of each of its points."""
    return np.vstack(paths), np.repeat(np.arange(len(paths)), [len(path) for path in paths])


def _earlier_lines(edges: list[Boundary]) -> Json:
    path, stages = _joined([edge.line for edge in edges])
    when = during(moment(stages + 1), moment(stages + 1 + marks.RECENT_STAGES))
    return style.path(path, style.FAINT, 1, opacity=0.65, **when)


def stage_areas(run: Run, frame: Frame, whole: Frame) -> list[Json]:
    """Opaque areas, the earliest on top, so that each spot shows the first stage to accept it."""
    colours = [
        style.ordered_colour(position, 0.3) if size else style.WASH
        for position, size in zip(style.spread_out(run.sizes), run.sizes, strict=True)
    ]
    edges = reversed(list(enumerate(boundaries(run, frame, whole))))
    return [shaded(edge.area, colours[k], **during(moment(k))) for k, edge in edges]


def _collapses(run: Run) -> list[Json]:
    """The negatives' hull and the positives' mean, at the stages that collapse."""
    pictures = [collapse_picture(run, s.index) if s.collapsed else None for s in run.stages]
    hulls = (p and style.path(p[0], style.SUPPORT, 1.5, "dash", name="hull") for p in pictures)
    means = (p and centre_mark(p[1], "positives' mean") for p in pictures)
    return [by_stage(hulls), by_stage(means)]


def centre_mark(spot: Floats, name: str) -> Json:
    """The star at the centre of the positives that push. At a collapse they all do."""
    star = solid(style.POSITIVE, 24, "star")
    return dots(spot[:1], spot[1:], star, f"the {name}", name=name, zorder=1) | {"$avoided": True}
