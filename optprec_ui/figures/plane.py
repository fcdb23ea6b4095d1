"""For any number of features: each stage in a plane of its own, and its weights as bars."""

import numpy as np

from optprec_core.arrays import Floats, Ints
from optprec_core.explain.effects import effects_on_positives
from optprec_core.explain.framing import focused_frame, outside
from optprec_core.explain.geometry import Frame
from optprec_core.explain.projection import stage_planes
from optprec_core.explain.run import Run

from ..limits import MAX_PLANE_POINTS, MAX_PLOTTED_POINTS
from ..notation import shortened
from ..scene.model import DISTANCE, Scene
from ..session.contract import PlotContent
from . import marks, style
from .legends import beyond, scatter_legend
from .scatter import on_frame
from .style import Json
from .thinning import leading_rows, thinned
from .timeline import by_side, by_stage
from .traces import bars, shaded

MAX_BARS, _MAX_WORDS = 10, 8
Axes = tuple[int, int | None]
"""Across, a feature's position or `DISTANCE`. Up, one or None for the main remaining direction."""


def plane_limit(run: Run) -> int:
    """How many points can be drawn, given that each has a place of its own at every stage."""
    return min(MAX_PLOTTED_POINTS, MAX_PLANE_POINTS // len(run.stages))


def axes_of(scene: Scene, run: Run) -> Axes:
    """The user's choice, or else the stage's own plane.

    Under the kernel nearly all points lie on the boundary of that plane, so there it is the two
    features that count most.
    """
    across, up = scene.chosen_axes
    if run.feature_map is None or None not in scene.chosen_axes:
        return DISTANCE if across is None else across, up
    sizes = np.abs(effects_on_positives(run)).sum(axis=0)
    best = [j for j in np.argsort(-sizes, kind="stable")[:2].tolist() if j not in scene.chosen_axes]
    if across is None:
        across = best.pop(0) if best else DISTANCE
    return across, next(iter(best), None) if up is None else up


def stage_plane(run: Run, axes: Axes) -> PlotContent:
    """Draw every stage on these axes. Its boundary shows only against the distance to it."""
    rows, others = thinned(run.training, plane_limit(run), leading_rows(run)), _held_out_rows(run)
    planes, unseen = (
        _planes(run, run.training.X[rows], axes),
        _planes(run, run.held_out.X[others], axes),
    )
    drawn = np.vstack([*planes, *unseen]).astype(float)
    classes = np.concatenate(
        [np.tile(y, len(planes)) for y in (run.training.y[rows], run.held_out.y[others])]
    )
    frame, whole = focused_frame(drawn, classes), Frame.around(drawn)
    if axes[0] == DISTANCE:
        # Both hold the boundary.
        inner = frame.grown(-0.07).corners()
        frame, whole = (Frame.around(np.vstack([[0, inner[0, 1]], X])) for X in (inner, drawn))
    place, place_unseen = _placing(rows, planes), _placing(others, unseen)
    ring, ring_name = marks.next_to_go(run, place)
    traces, labels, across = _boundary(run, frame, whole) if axes[0] == DISTANCE else ([], [], "")
    if run.settings.combine == "cascade":
        own = zip(run.judged, (rows, others), (place, place_unseen), strict=False)
        traces.append(by_side(*(marks.false_alarms(run, *each) for each in own)))
    traces += [*marks.training_marks(run, rows, place), ring]
    if 1 in run.judged:
        traces += marks.held_out_marks(run, others, place_unseen)

    names = [shortened(name, 40) for name in run.training.feature_names]
    upward = (
        "spread out at random" if len(run.stages[0].weights) == 1 else "main remaining direction"
    )
    labels = [ring_name, *labels, *marks.removed_ids(run, place)]
    titles = names[axes[0]], upward if axes[1] is None else names[axes[1]]
    figure = on_frame(traces, titles, frame, annotations=labels)
    if across:
        figure["layout"]["xaxis"]["title"]["text"] = across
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


def _boundary(run: Run, frame: Frame, whole: Frame) -> tuple[list[Json], list[Json], Json | str]:
    """The traces and the label of each stage's boundary, and the title of the distance's axis."""
    averaged = run.settings.combine == "average"
    lined = np.array([not stage.collapsed for stage in run.stages])
    lined = np.logical_or.accumulate(lined) if averaged else lined
    _, right, bottom, top = whole.grown(3)
    area = shaded(Frame(0, right, bottom, top).corners(), name="accepted")
    edge = style.line([0, 0], [bottom, top], style.TEXT, 2.5, name="line")
    height = frame.grown(-0.04).top
    names = (
        style.label(0, height, "<b>average</b>" if averaged else marks.line_name(k))
        if has
        else None
        for k, has in enumerate(lined)
    )
    across = f"{'mean ' * averaged}signed distance to the boundar{'ies' if averaged else 'y'}"
    return (
        [by_stage(part if has else None for has in lined) for part in (area, edge)],
        [by_stage(names)],
        by_stage(across if has else "first principal component (no boundary)" for has in lined),
    )


def held_out_points(run: Run, axes: Axes) -> list[Json]:
    """The held-out points as an overlay, on these axes."""
    rows = _held_out_rows(run)
    planes = _planes(run, run.held_out.X[rows], axes)
    return marks.held_out_overlay(run, rows, _placing(rows, planes))


def weight_names(run: Run) -> list[str]:
    """What each of a stage's weights multiplies. A landmark of the kernel is a training point."""
    if run.feature_map is None:
        return list(run.training.feature_names)
    landmarks = run.features(run.training.X).argmax(axis=0)
    return [f"closeness to point {run.id(row)}" for row in landmarks.tolist()]


def weight_bars(run: Run) -> Json:
    """Draw the features that count most at each stage, to the right if they speak for a positive.

    Without the kernel those are the standardised weights, negated.
    """
    names, stages, kernel = run.training.feature_names, [], run.feature_map is not None
    for each in _weights(run):
        shown = np.argsort(-np.abs(each), kind="stable")[: np.count_nonzero(each)]
        if run.training.words:
            # Both kinds, however much heavier those of one are.
            places = np.where(
                each[shown] > 0, np.cumsum(each[shown] > 0), np.cumsum(each[shown] < 0)
            )
            shown = shown[np.argsort(places, kind="stable")[:_MAX_WORDS]]
            shown = shown[np.argsort(-each[shown], kind="stable")]
        shown = shown[:MAX_BARS]
        what = "distance gained" if kernel else "standardised w"
        hover: Json = {
            "customdata": each[shown] if kernel else -each[shown],
            "hovertext": [style.plain(names[i]) for i in shown],
            "hovertemplate": f"%{{hovertext}}<br>{what} %{{customdata:.3g}}<extra></extra>",
        }
        if run.training.words:
            colours = [style.POSITIVE if each[i] > 0 else style.SUPPORT for i in shown]
            hover["marker"] = {"color": colours}
        stages.append((each[shown], [shortened(names[i], 22) for i in shown], hover))
    across = style.axis("share of the largest", range=[-1.12, 1.12], dtick=1, fixedrange=True)
    return named_bars(
        stages,
        style.POSITIVE,
        across,
        _MAX_WORDS if run.training.words else min(MAX_BARS, max(len(names), 5)),
    )


def weight_picture(run: Run, grid: tuple[int, int]) -> Json:
    """Draw the same for features that are pixels, each in its place."""
    rows, columns = np.indices(grid).reshape(2, -1)
    scale = [[0, style.SUPPORT], [0.5, style.WASH], [1, style.POSITIVE]]
    shades = (0.5 + each / np.abs(each).max(initial=1e-300) / 2 for each in _weights(run))
    colour = by_stage(each.astype(np.float32) for each in shades)
    marker = {"color": colour, "colorscale": scale, "cmin": 0, "cmax": 1, "line": {"width": 0}}
    middle, half = np.array(grid) / 2, max(grid) / 2
    across = {"visible": False, "range": [middle[1] - half - 0.5, middle[1] + half - 0.5]}
    down = {"visible": False, "range": [middle[0] + half, middle[0] - half]}
    down |= {"scaleanchor": "x", "constrain": "domain"}
    margin = dict.fromkeys("lrtb", 4)
    traces = [bars(columns, np.ones(len(rows)), 1, marker, base=rows, name="pixels")]
    return style.figure(
        traces, across | {"constrain": "domain"}, down, margin=margin, barmode="overlay"
    )


def _weights(run: Run) -> Floats:
    if run.feature_map:
        return effects_on_positives(run)
    return -np.array([stage.solution.w for stage in run.stages])


def named_bars(
    stages: list[tuple[Floats, list[str], Json]], colour: str, across: Json, room: int
) -> Json:
    """Lying bars for each stage, with their names and hover, as shares of the longest."""
    lying, captions = [], []
    for lengths, names, hover in stages:
        places, x = np.arange(len(names)), lengths / np.abs(lengths).max(initial=1e-300)
        texts = list(map(style.plain, names))
        bar = bars(x, places, 0.28, {"color": colour}, name="bars", orientation="h", ids=texts)
        lying.append(bar | hover)
        words = {"text": texts, "textfont": {"size": 11, "color": style.TEXT}}
        middle = np.full(len(names), np.mean(across["range"]))
        captions.append({"x": middle, "y": places - 0.4, "mode": "text", **words})
    down = {"visible": False, "range": [room - 0.6, -0.8], "fixedrange": True}
    margin = {"l": 8, "r": 8, "t": 6, "b": 40 if across.get("visible", True) else 4}
    return style.figure([by_stage(lying), by_stage(captions)], across, down, margin=margin)


def _held_out_rows(run: Run) -> Ints:
    return thinned(run.held_out, plane_limit(run) // 2)


def _planes(run: Run, X: Floats, axes: Axes) -> list[np.ndarray]:
    """The rows of X at each stage, or once for all stages where both axes are features."""
    features = {i: axis for i, axis in enumerate(axes) if axis not in (None, DISTANCE)}
    if len(features) == 2:
        return [X[:, list(features.values())]]
    # Single precision halves what is sent, but a user's feature may need more.
    planes = [plane.astype(float if features else np.float32) for plane in stage_planes(run, X)]
    for plane in planes:
        plane[:, list(features)] = X[:, list(features.values())]
    return planes


def _placing(shown: Ints, planes: list[Floats]) -> marks.Placing:
    def place(rows: Ints, stage: int | None) -> Json:
        at = np.searchsorted(shown, rows)
        if stage is not None or len(planes) == 1:
            plane = planes[min(stage or 0, len(planes) - 1)]
            return {"x": plane[at, 0], "y": plane[at, 1]}
        return {name: by_stage(plane[at, i] for plane in planes) for i, name in enumerate("xy")}

    return place
