"""Lines, curves and areas in the plane of a 2-D dataset."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats
from ..cascade.certificate import remaining_rows
from ..cascade.scoring import staged_scores
from ..cascade.stage import project
from .hull import closed_hull
from .run import Run

_NOTHING = np.empty((0, 2))
_GAP = np.full((1, 2), np.nan)
_GRID = 90

MAX_COORDINATE = 1e305
"""The axes end about here, since lines are drawn several widths past them."""


class Frame(NamedTuple):
    """The part of the plane that is on show."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, X: Floats) -> "Frame":
        """Hold all the points, with some room, as far as `MAX_COORDINATE`."""
        low, high = np.clip([X.min(axis=0), X.max(axis=0)], -MAX_COORDINATE, MAX_COORDINATE)
        room = np.where(high > low, (high - low) * 0.08, np.maximum(np.abs(low) * 0.1, 1))
        return cls(*np.column_stack([low - room, high + room]).ravel().tolist())

    def drawable(self) -> "Frame":
        """This frame, or the nearest one if it reaches so far that its size would overflow."""
        return self if max(map(abs, self)) <= 2 * MAX_COORDINATE else self.around(self.corners())

    def holds(self, X: Floats) -> bool:
        """Whether every point is inside, or for one past `MAX_COORDINATE`, its place there."""
        X = np.clip(X, -MAX_COORDINATE, MAX_COORDINATE)
        return bool(((self[::2] <= X) & (self[1::2] >= X)).all())

    def grown(self, share: float) -> "Frame":
        """Add this share of the width and the height on every side."""
        dx, dy = share * (self.right - self.left), share * (self.top - self.bottom)
        return Frame(self.left - dx, self.right + dx, self.bottom - dy, self.top + dy)

    def corners(self) -> Floats:
        """Anticlockwise."""
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


class Boundary(NamedTuple):
    """Where a stage's acceptance ends.

    `line` is a path with a row of NaN after each piece. `area` is one closed path that winds once
    around what is accepted; it starts and ends at the frame's first corner, so that areas can be
    joined end to end into their union. `label` is a point of the line inside the frame, if any.
    """

    line: Floats
    area: Floats
    label: Floats | None


def half_plane(
    weights: Floats, threshold: float, frame: Frame, whole: Frame | None = None
) -> Boundary:
    """Draw ``x @ weights < threshold``, far enough past the frame for panning and zooming.

    `whole` is a larger frame that the user may zoom out to.
    """
    inside, crossings = _cut(weights, threshold, (whole or frame).grown(3))
    _, in_view = _cut(weights, threshold, frame.grown(-0.05))
    label = max(in_view, key=lambda point: point[1], default=None)
    line = _path([np.array(crossings)] if crossings else [])
    return Boundary(line, _area([np.array(inside)] if inside else [], frame), label)


def boundaries(run: Run, frame: Frame, whole: Frame | None = None) -> list[Boundary]:
    """Draw every stage of a run on two features."""
    if run.feature_map is None:
        return [half_plane(stage.weights, stage.threshold, frame, whole) for stage in run.stages]
    xs, ys, features = _grid(run, frame)
    return [_contour(xs, ys, s.distance(features).reshape(_GRID, -1), frame) for s in run.stages]


def margins(run: Run, frame: Frame) -> list[Floats]:
    """Outline each stage's margin under a kernel: what it accepts, less what has cleared that."""
    xs, ys, features = _grid(run, frame)
    shares = ((s.threshold - project(features, s.weights)).reshape(_GRID, -1) for s in run.stages)
    return [_contour(xs, ys, each, frame, up_to=1.0).area for each in shares]


def average_boundaries(run: Run, frame: Frame, whole: Frame | None = None) -> list[Boundary]:
    """Draw where the mean signed distance to the first 1, 2, ... stages' lines is 0."""
    if run.feature_map is None:
        # A collapsed stage has no line, and adds nothing to the sum.
        lines = [
            np.append(s.weights, s.threshold) / (np.linalg.norm(s.solution.w) or np.inf)
            for s in run.stages
        ]
        return [half_plane(sums[:2], sums[2], frame, whole) for sums in np.cumsum(lines, axis=0)]
    xs, ys, features = _grid(run, frame)
    depths = staged_scores(run.stages, features, "average")
    return [_contour(xs, ys, each.reshape(_GRID, -1), frame) for each in depths]


def outline(run: Run, frame: Frame) -> Floats:
    """The edge of all that the whole run accepts, as a path."""
    if run.settings.combine == "average":
        return average_boundaries(run, frame)[-1].line
    xs, ys, features = _grid(run, frame)
    # The cascade's own score jumps at the edge, which would make the contour jagged.
    distances = (stage.distance(features) for stage in run.stages if not stage.collapsed)
    depths = reduce(np.maximum, distances, np.full(len(features), -np.inf))
    return _contour(xs, ys, depths.reshape(_GRID, -1), frame).line


def collapse_picture(run: Run, k: int) -> tuple[Floats, Floats]:
    """Return the closed convex hull of stage k's negatives, and the positives' mean."""
    X, y = run.training.X, run.training.y
    negatives = X[remaining_rows(run.stages, k, len(y)) & ~y]
    return negatives[closed_hull(negatives)], X[y].mean(axis=0)


def _grid(run: Run, frame: Frame) -> tuple[Floats, Floats, Floats]:
    left, right, bottom, top = frame.grown(0.05)
    xs, ys = np.linspace(left, right, _GRID), np.linspace(bottom, top, _GRID)
    return xs, ys, run.features(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))


def _cut(weights: Floats, threshold: float, frame: Frame) -> tuple[list[Floats], list[Floats]]:
    """Walk round the frame: the corners of its accepted part, and where the line crosses it."""
    corners = frame.corners()
    depths = threshold - project(corners, weights)
    inside, crossings = [], []
    for here, there in ((0, 1), (1, 2), (2, 3), (3, 0)):
        if depths[here] > 0:
            inside.append(corners[here])
        if (depths[here] > 0) != (depths[there] > 0):
            share = depths[here] / (depths[here] - depths[there])
            crossings.append(corners[here] + share * (corners[there] - corners[here]))
            inside.append(crossings[-1])
    return inside, crossings


def _contour(
    xs: Floats, ys: Floats, depths: Floats, frame: Frame, up_to: float = np.inf
) -> Boundary:
    # Only a kernel needs it, and the site's start would wait for it.
    import contourpy

    contours = contourpy.contour_generator(xs, ys, depths, fill_type="ChunkCombinedOffset")
    pieces = [np.asarray(piece) for piece in contours.lines(0.0)]
    filled: Any = contours.filled(0.0, up_to)
    (points,), (offsets,) = filled
    rings = [] if points is None else np.split(points, offsets[1:-1])
    view = frame.grown(-0.05)
    highest_first = sorted((point for piece in pieces for point in piece), key=lambda p: -p[1])
    label = next((point for point in highest_first if view.holds(point)), None)
    return Boundary(_path(pieces), _area(rings, frame), label)


def _path(pieces: Iterable[Floats]) -> Floats:
    return np.vstack([_NOTHING, *(np.vstack([piece, _GAP]) for piece in pieces)])


def _area(rings: Iterable[Floats], frame: Frame) -> Floats:
    home = frame.corners()[0]
    return np.vstack([_NOTHING, *(np.vstack([home, ring, ring[0], home]) for ring in rings)])
