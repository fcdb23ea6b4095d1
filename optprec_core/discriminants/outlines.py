"""Where a discriminant, or a whole cascade, stops accepting points of the plane."""

import contourpy
import numpy as np

from ..arrays import Floats
from ..cascade.scoring import score
from ..explain.geometry import Boundary, Frame, half_plane
from ..explain.run import Run
from .fitting import Fit

_GRID = 160


def boundary(fit: Fit, frame: Frame) -> Boundary:
    """The fit's line, and the area that it accepts."""
    return half_plane(-fit.weights, fit.intercept, frame)


def cascade_outline(run: Run, frame: Frame) -> Floats:
    """The edge of all that the run accepts, as a path with a row of NaN after each piece."""
    left, right, bottom, top = frame.grown(0.1)
    xs, ys = np.linspace(left, right, _GRID), np.linspace(bottom, top, _GRID)
    features = run.features(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
    depths = np.full(len(features), -np.inf)
    if run.settings.combine == "average":
        depths = score(run.stages, features, "average")
    else:
        # The cascade's own score jumps at the edge, which would make the contour jagged.
        for stage in run.stages:
            if not stage.collapsed:
                np.maximum(depths, stage.distance(features), out=depths)
    pieces = contourpy.contour_generator(xs, ys, depths.reshape(_GRID, -1)).lines(0.0)
    gap = np.full((1, 2), np.nan)
    return np.vstack([gap[:0], *(np.vstack([np.asarray(piece), gap]) for piece in pieces)])
