"""A dataset laid in the plane, with its landscape and the directions that methods choose."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..cascade.settings import Settings
from ..data.dataset import Dataset
from ..data.scaling import Scaling
from ..explain.logistic import fit_logistic
from ..explain.run import fit_run
from ..ranking.landscape import TURN, Landscape
from ..ranking.precision import mean_precision
from ..sweep import best_direction, count_pairs, subsample


class Mark(NamedTuple):
    """A direction between standardised features, in radians, and its mean precision."""

    angle: float
    mean_precision: float


@dataclass(frozen=True, eq=False)
class Survey:
    """All the directions of one dataset.

    Attributes
    ----------
    plane : Dataset
        The points, with two standardised features.
    landscape : Landscape
    optimum : Mark
        The best direction that ties no distinct points. One that does can score higher.
    stages : {k: Mark}
        Each stage of the linear cascade, taken alone. A collapsed stage has no direction.
    logistic, fisher : Mark or None
        None where the method gives w = 0.
    cascade : float
        The mean precision of all the stages together.
    """

    plane: Dataset
    landscape: Landscape
    optimum: Mark
    stages: dict[int, Mark]
    logistic: Mark | None
    fisher: Mark | None
    cascade: float

    @classmethod
    def of(cls, data: Dataset, settings: Settings) -> "Survey":
        """Survey two features. The cascade is linear, whatever `settings` says."""
        scaling = Scaling.of(data.X)
        plane = replace(data, X=scaling.apply(data.X))
        Z, y = plane.X, plane.y

        def mark(w: Floats) -> Mark | None:
            if np.abs(w).max() < 1e-12:
                return None
            angle = float(np.arctan2(w[1], w[0]) % TURN)
            return Mark(angle, mean_precision(y, scores_along(Z, angle)))

        best = best_direction(data.X, y)
        run = fit_run(data, None, replace(settings, kernel="linear", combine="cascade"))
        return cls(
            plane,
            best.landscape,
            Mark(best.angle, best.mean_precision),
            {stage.index: line for stage in run.stages if (line := mark(-stage.solution.w))},
            mark(-fit_logistic(plane).weights),
            # Least squares on the labels has the direction of Fisher's discriminant.
            mark(np.linalg.lstsq(Z, y - y.mean(), rcond=1e-10)[0]),
            run.steps[-1].training.mean_precision,
        )

    @property
    def best_stage(self) -> int | None:
        """The stage whose line ranks best alone, or None if all collapsed."""
        return max(self.stages, key=lambda k: self.stages[k].mean_precision, default=None)

    @property
    def levels(self) -> Floats:
        """The value of each flat stretch of the landscape, once round."""
        values = self.landscape.values
        changed = np.abs(values - np.roll(values, 1)) > 1e-12
        return values[changed] if changed.any() else values[:1]

    @property
    def n_peaks(self) -> int:
        """How many flat stretches are higher than both their neighbours."""
        levels = self.levels
        return int(((levels > np.roll(levels, 1)) & (levels > np.roll(levels, -1))).sum())


def scores_along(Z: Floats, angle: float) -> Floats:
    """Score by a direction. One along an axis ties the points that share that coordinate."""
    w = np.array([np.cos(angle), np.sin(angle)])
    w[np.abs(w) < 1e-12] = 0
    return Z[:, 0] * w[0] + Z[:, 1] * w[1]


def in_the_plane(data: Dataset) -> Dataset:
    """Make two features: the first principal components of more, or a constant beside one."""
    n_features = data.X.shape[1]
    if n_features == 1:
        X = np.column_stack([data.X, np.zeros(len(data))])
        return replace(data, X=X, feature_names=(*data.feature_names, ""))
    return data if n_features == 2 else data.projected()


def within_limits(data: Dataset, max_pairs: int, max_points: int, seed: int) -> Dataset:
    """Subsample two features, if need be, for both the sweep and the screen."""
    if len(data) > max_points:
        shrunk = count_pairs(data.X, data.y) * (max_points / len(data)) ** 2
        max_pairs = min(max_pairs, max(int(shrunk), max_points - 1))
    return data.subset(subsample(data.X, data.y, max_pairs, seed))


def outline(landscape: Landscape, start: float, end: float, bins: int) -> tuple[Floats, Floats]:
    """Return the corners of the steps between two angles, each value holding until the next.

    Where steps are more than the bins can show, each bin keeps its highest and its lowest.
    """
    angles = (landscape.angles - start) % TURN + start
    order = np.argsort(angles)
    order = order[angles[order] < end]
    angles = np.r_[start, angles[order], end]
    values = np.r_[landscape.at([start]), landscape.values[order], landscape.at([end])]
    if len(angles) <= 2 * bins:
        return angles, values
    cells = ((angles - start) / (end - start) * bins).astype(int)
    by_height = np.lexsort((values, cells))
    firsts = np.flatnonzero(np.diff(cells, prepend=-1))
    kept = np.unique(np.r_[0, by_height[firsts], by_height[firsts - 1], len(angles) - 1])
    return angles[kept], values[kept]
