"""The kernel version: the same cascade, on each object's similarities to some landmarks."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays
from ..limits import MAX_CELLS
from .holdout import balanced_sample
from .scaling import Scaling
from .weights import Weights, counted, distinct_rows
from .wild_cells import NO_GUARD, WildCellGuard

Metric = Literal["sqeuclidean", "cityblock"]

N_LANDMARKS = 100


@dataclass(frozen=True, eq=False)
class RbfMap(FrozenArrays):
    """Maps x to ``exp(-gamma · ‖z - landmark‖²)`` for each landmark, with z standardised.

    With the "cityblock" metric the L1 distance stands in for the square: the Laplacian kernel.
    Wild cells are replaced first.
    """

    scaling: Scaling
    landmarks: Floats
    gamma: float
    metric: Metric = "sqeuclidean"
    guard: WildCellGuard = NO_GUARD

    @classmethod
    def fit(
        cls,
        X: Floats,
        y: Bools,
        gamma: float | Literal["scale"] = "scale",
        n_landmarks: int = N_LANDMARKS,
        seed: int | np.random.RandomState | None = 0,
        weights: Weights = None,
    ) -> "RbfMap":
        """Draw landmarks from the rows of X, half from each class as far as that goes.

        ``gamma="scale"`` is one over the number of features that vary. There are fewer landmarks
        than asked where the similarities would otherwise fill more than `MAX_CELLS`. If the
        different rows are few enough, each is a landmark.
        """
        kept, weights = counted(weights)
        X, y = X[kept], y[kept]
        guard = WildCellGuard.of(X, y)
        scaling = Scaling.of(X := guard(X), weights)
        if gamma == "scale":
            gamma = scale_gamma(scaling)
        n = min(n_landmarks, len(X), max(MAX_CELLS // len(X), 2))
        rows = balanced_sample(y, n, np.random.default_rng(seed))
        if len(np.unique(X[:, 0])) <= n < len(X) and len(each := distinct_rows(X, y)[0]) <= n:
            rows = each
        return cls(scaling, scaling.apply(X[rows]), float(gamma), guard=guard)

    def __call__(self, X: Floats) -> Floats:
        similarity = _distances(self.scaling.apply(self.guard(X)), self.landmarks, self.metric)
        similarity *= -self.gamma
        return np.exp(similarity, out=similarity)


def _distances(Z: Floats, landmarks: Floats, metric: Metric) -> Floats:
    try:
        # SciPy is slow to import, and the linear cascade does without it.
        from scipy.spatial.distance import cdist
    except ModuleNotFoundError:
        # A browser has none. This is slower, and adds the same terms in the same order.
        size, total = np.square if metric == "sqeuclidean" else np.abs, np.zeros((len(Z), 1))
        with np.errstate(over="ignore"):
            for values, marks in zip(Z.T, landmarks.T, strict=True):
                total = total + size(values[:, None] - marks)
        return total
    # It is about twice as quick where each row is contiguous.
    return cdist(np.ascontiguousarray(Z), np.ascontiguousarray(landmarks), metric)


def scale_gamma(scaling: Scaling) -> float:
    """One over the number of features that vary, so that the width suits any number of them."""
    return 1 / max(int(np.count_nonzero(scaling.factor)), 1)
