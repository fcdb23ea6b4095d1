"""The cascades of an ensemble: what one is, and how it is drawn and fitted."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any, Literal, NamedTuple

import numpy as np

from ..arrays import FARTHEST, Bools, Floats, FrozenArrays, Ints
from ..cascade.loop import greedy_stages
from ..cascade.settings import Settings
from ..cascade.stage import Stage, project
from ..cascade.training import TrainingSet
from ..data.holdout import balanced_sample
from ..data.kernel import Metric, RbfMap
from ..data.scaling import Scaling
from ..data.weights import Weights
from .lenses import Bending, Whitening, by_relevance
from .scoring_sample import ScoringSample

# Added to each variance before whitening, as a share of a feature's mean variance.
_FLOORS = {"positives": 0.1, "classes": 0.05}


class View(NamedTuple):
    """How a member sees the rows: by a kernel with a multiple of gamma="scale", or by none.

    The `shape` is learnt from its rows. "bent" splits features at a knot, "relevant" scales them by
    their relevance, and the other two whiten them by the positives' or both classes' covariance.
    """

    metric: Metric | None = None
    gamma: float = 1.0
    shape: Literal["plain", "bent", "relevant", "positives", "classes"] = "plain"


@dataclass(frozen=True, eq=False)
class Member(FrozenArrays):
    """One cascade of an ensemble.

    Attributes
    ----------
    rows : ndarray
        The row numbers of X that it was trained on. Of equal rows, the first stands for all.
        Its stages number their objects among these.
    feature_map : RbfMap or None
        None for a member without a kernel.
    stages : tuple of Stage
    weight : float
        What its scores are multiplied by. It may be 0.
    lens : Bending, Whitening or None
        What is done to X before any feature map.
    counts : ndarray or None
        The weight that each of its rows had in the cascade, or None if all had 1.
    """

    rows: Ints
    feature_map: RbfMap | None
    stages: tuple[Stage, ...] = ()
    weight: float = 1.0
    lens: Bending | Whitening | None = None
    counts: Weights = None

    def features(self, X: Floats) -> Floats:
        """Turn the rows of X into what the stages see."""
        X = self.lens(X) if self.lens else X
        return self.feature_map(X) if self.feature_map else X

    def scores(self, X: Floats) -> Floats:
        """Give the mean signed distance to the stages' lines, times the weight."""
        if not self.weight or self._line is None:
            return np.zeros(len(X))
        feature_map, weights, threshold = self._line
        X = self.lens(X) if self.lens else X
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
    """Draws members, whose rows are places in `pool`. `gamma` is "scale" under `scaling`."""

    pool: ScoringSample
    scaling: Scaling
    gamma: float
    rng: np.random.Generator

    def at_random(self, design: Design, view: View, allowed: Bools | bool = True) -> Member:
        """Draw from the allowed rows."""
        rows, counts = self.rows(design, allowed)
        return self.on(rows, counts, design, view, rows)

    def rows(self, design: Design, allowed: Bools | bool) -> tuple[Ints, Floats]:
        """Draw some of the allowed rows of each class, and tell how often each came."""
        sizes = zip(
            self.pool.sides(allowed), (design.max_positives, design.max_negatives), strict=True
        )
        parts = []
        for side, most in sizes:
            n = min(ceil(design.subsample * self.pool.counts[side].sum()), most)
            parts.append(self.pool.draw(side, max(n, 1), self.rng))
        rows, counts = map(np.concatenate, zip(*parts, strict=True))
        return rows, counts

    def on(self, rows: Ints, counts: Floats, design: Design, view: View, typical: Ints) -> Member:
        """Make an unfitted member of `rows`, with landmarks among them, and shaped by `typical`."""
        member = Member(rows, None, counts=None if (counts == 1).all() else counts)
        X, y = self.pool.X[typical], self.pool.y[typical]
        if view.metric is None:
            return replace(member, lens=Bending.of(X, y)) if view.shape == "bent" else member
        chosen = rows[balanced_sample(self.pool.y[rows], design.n_landmarks, self.rng)]
        landmarks, scaling, gamma, lens = self.pool.X[chosen], self.scaling, self.gamma, None
        if view.shape == "relevant":
            scaling = by_relevance(scaling, X, y)
        elif view.shape in _FLOORS:
            floor = _FLOORS[view.shape] / gamma / max(int(np.count_nonzero(scaling.factor)), 1)
            groups = [X[y]] if view.shape == "positives" else [X[y], X[~y]]
            lens = Whitening.of(scaling, groups, floor)
            landmarks, whitened = lens(landmarks), lens(X)
            scaling = replace(Scaling.of(whitened), factor=np.ones(X.shape[1]))
            gamma = 1 / max(whitened.var(axis=0).sum(), 1e-9)
        kernel = RbfMap(scaling, scaling.apply(landmarks), view.gamma * gamma, view.metric)
        return replace(member, feature_map=kernel, lens=lens)


def fitted(member: Member, X: Floats, y: Bools, design: Design) -> Member:
    """Run a member's cascade on its own rows."""
    settings = Settings(C=design.C, max_stages=design.max_stages)
    training = TrainingSet(member.features(X), y, settings, member.counts)
    return replace(member, stages=tuple(greedy_stages(training, forced={})))
