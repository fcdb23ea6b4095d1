"""The kernel version: the same cascade, on each object's similarities to some landmarks."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .arrays import Bools, Floats, FrozenArrays
from .limits import MAX_CELLS
from .scaling import Scaling

Kernel = Literal["linear", "rbf"]

N_LANDMARKS = 100


@dataclass(frozen=True, eq=False)
class RbfMap(FrozenArrays):
    """Maps x to ``exp(-gamma · ‖z - landmark‖²)`` for each landmark, with z standardised."""

    scaling: Scaling
    landmarks: Floats
    gamma: float

    @classmethod
    def fit(
        cls,
        X: Floats,
        y: Bools,
        gamma: float | Literal["scale"] = "scale",
        n_landmarks: int = N_LANDMARKS,
        seed: int | np.random.RandomState | None = 0,
    ) -> "RbfMap":
        """Draw landmarks from the rows of X, half from each class as far as that goes.

        ``gamma="scale"`` is one over the number of features that vary. There are fewer landmarks
        than asked where the similarities would otherwise fill more than `MAX_CELLS`.
        """
        scaling = Scaling.of(X)
        if gamma == "scale":
            gamma = 1 / max(int(np.count_nonzero(scaling.factor)), 1)
        n = min(n_landmarks, len(X), max(MAX_CELLS // len(X), 2))
        rng = np.random.default_rng(seed)
        positives, negatives = (rng.permutation(np.flatnonzero(side)) for side in (y, ~y))
        positives = positives[: max(n // 2, n - len(negatives))]
        rows = np.sort(np.concatenate([positives, negatives[: n - len(positives)]]))
        return cls(scaling, scaling.apply(X[rows]), float(gamma))

    def __call__(self, X: Floats) -> Floats:
        # SciPy is slow to import, and the linear cascade does without it.
        from scipy.spatial.distance import cdist

        similarity = cdist(self.scaling.apply(X), self.landmarks, "sqeuclidean")
        similarity *= -self.gamma
        return np.exp(similarity, out=similarity)
