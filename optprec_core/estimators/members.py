"""The cascades of an ensemble: what one is, and how it is drawn and fitted."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from ..arrays import FARTHEST, Bools, Floats, FrozenArrays, Ints
from ..cascade.loop import greedy_stages
from ..cascade.settings import Settings
from ..cascade.stage import Stage, project
from ..cascade.training import TrainingSet
from ..data.holdout import balanced_sample
from ..data.kernel import Metric, RbfMap
from ..data.scaling import Scaling

View = tuple[Metric, float] | None
"""A kernel with a multiple of gamma="scale", or None for the features as they are."""

# The members take these in turn. No one kernel or width suits all data, and their mean needs no
# tuning.
VIEWS: tuple[View, ...] = (
    *(("cityblock", 1.0), ("sqeuclidean", 1.0), None),
    *(("cityblock", 0.5), ("sqeuclidean", 0.25), None),
    *(("cityblock", 2.0), ("sqeuclidean", 4.0), None),
)


@dataclass(frozen=True, eq=False)
class Member(FrozenArrays):
    """One cascade of an ensemble.

    Attributes
    ----------
    rows : ndarray
        The row numbers of X that it was trained on. Its stages number their objects among these.
    feature_map : RbfMap or None
        None for a linear member.
    stages : tuple of Stage
    weight : float
        What its scores are multiplied by. It may be 0.
    """

    rows: Ints
    feature_map: RbfMap | None
    stages: tuple[Stage, ...] = ()
    weight: float = 1.0

    def features(self, X: Floats) -> Floats:
        """Turn the rows of X into what the stages see."""
        return self.feature_map(X) if self.feature_map else X

    def scores(self, X: Floats) -> Floats:
        """Give the mean signed distance to the stages' lines, times the weight."""
        if not self.weight or self._line is None:
            return np.zeros(len(X))
        feature_map, weights, threshold = self._line
        values = project(feature_map(X) if feature_map else X, weights)
        return self.weight * (threshold - values.clip(-FARTHEST, FARTHEST)).round(12)

    @cached_property
    def _line(self) -> tuple[RbfMap | None, Floats, float] | None:
        """The mean of the lines, which scores quicker than they do, with the landmarks it uses."""
        if not (stages := [stage for stage in self.stages if not stage.collapsed]):
            return None
        lines = [np.append(s.weights, s.threshold) / np.linalg.norm(s.solution.w) for s in stages]
        line = np.mean(lines, axis=0)
        if self.feature_map is None:
            return None, line[:-1], line[-1]
        used = np.flatnonzero(line[:-1])
        fewer = replace(self.feature_map, landmarks=self.feature_map.landmarks[used])
        return fewer, line[used], line[-1]


class Design(NamedTuple):
    """How a member is made. The fields are the ensemble's parameters of the same names."""

    C: float
    max_stages: int
    subsample: float
    max_positives: int
    max_negatives: int
    n_landmarks: int

    def scaled(self, share: float, **changes: Any) -> "Design":
        """The same with a share of the rows, and other changes."""
        sizes = {name: ceil(share * getattr(self, name)) for name in self._fields[3:5]}
        return self._replace(**sizes, **changes)


@dataclass(frozen=True)
class Drawer:
    """Draws members from a training set. `gamma` is what "scale" means under `scaling`."""

    X: Floats
    y: Bools
    scaling: Scaling
    gamma: float
    rng: np.random.Generator

    def at_random(self, design: Design, view: View, sides: tuple[Ints, Ints]) -> Member:
        """Draw from these positives and negatives."""
        sizes = zip(sides, (design.max_positives, design.max_negatives), strict=True)
        parts = [
            self.rng.choice(side, min(ceil(design.subsample * len(side)), most), replace=False)
            for side, most in sizes
        ]
        return self.on(np.concatenate(parts), design, view)

    def on(self, rows: Ints, design: Design, view: View) -> Member:
        """Make an unfitted member of these rows, with landmarks among them."""
        if view is None:
            return Member(rows, None)
        chosen = rows[balanced_sample(self.y[rows], design.n_landmarks, self.rng)]
        landmarks = self.scaling.apply(self.X[chosen])
        return Member(rows, RbfMap(self.scaling, landmarks, view[1] * self.gamma, view[0]))


def fitted(member: Member, X: Floats, y: Bools, design: Design) -> Member:
    """Run a member's cascade on its own rows."""
    settings = Settings(C=design.C, max_stages=design.max_stages)
    stages = greedy_stages(TrainingSet(member.features(X), y, settings), forced={})
    return replace(member, stages=tuple(stages))
