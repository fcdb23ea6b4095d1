"""Standardised features, in which C means the same whatever the data's units."""

from dataclasses import dataclass

import numpy as np

from ..arrays import FARTHEST, Floats, FrozenArrays

_EPSILON = float(np.finfo(float).eps)
_CELLS_AT_ONCE = 500_000


@dataclass(frozen=True, eq=False)
class Scaling(FrozenArrays):
    """The map ``z = (x - mean) * factor`` to mean 0 and population variance 1.

    A constant feature has factor 0. `magnitude` is each feature's largest absolute value.
    """

    mean: Floats
    factor: Floats
    magnitude: Floats

    @classmethod
    def of(cls, X: Floats, weights: Floats | None = None) -> "Scaling":
        """Measure the rows of X, each as often as its weight says, which must be above 0."""
        width = max(_CELLS_AT_ONCE // max(len(X), 1), 1)
        starts = range(0, X.shape[1], width)
        blocks = [_measured(X[:, j : j + width].T.copy(), weights) for j in starts]
        return cls(*np.hstack([np.empty((3, 0)), *blocks]))

    def apply(self, X: Floats) -> Floats:
        """Standardise the rows of X. Each column of the result is contiguous."""
        try:
            with np.errstate(over="raise"):
                Z = np.subtract(X, self.mean, order="F")
                Z *= self.factor
        except FloatingPointError:
            # The difference of two halves cannot overflow.
            with np.errstate(over="ignore"):
                Z = np.subtract(X / 2, self.mean / 2, order="F") * self.factor * 2
            np.clip(Z, -FARTHEST, FARTHEST, out=Z)
        return Z

    def restore(self, w: Floats, theta: float) -> tuple[Floats, float]:
        """Write the half-space ``w·z < θ`` in the data's units.

        The threshold is lowered by a bound on the rounding error of ``x @ weights``, so that an
        object on the line stays out in whatever order that sum is taken.
        """
        weights = w * self.factor + 0.0
        return weights, float(theta + weights @ self.mean - self.rounding(weights))

    def rounding(self, weights: Floats) -> float:
        """Bound the rounding error of ``x @ weights`` for the rows that were measured."""
        return float(2 * (len(weights) + 4) * _EPSILON * (np.abs(weights) @ self.magnitude))


def _measured(values: Floats, weights: Floats | None) -> Floats:
    """The mean, factor and magnitude of each row, which is overwritten."""
    low, high = values.min(axis=1), values.max(axis=1)
    size = np.maximum(np.abs(low), np.abs(high))
    safe = np.maximum(size, 1e-290)
    # A spread of a few last bits, as between 0.3 and 0.1 + 0.2, is rounding and not data.
    varies = (size >= 1e-290) & (high / safe - low / safe > 16 * _EPSILON)
    # Scaling by a power of two is exact, and keeps the squares from overflowing.
    unit = np.ldexp(1.0, -np.frexp(safe)[1])
    values *= unit[:, None]
    centre = np.average(values, axis=1, weights=weights)
    values -= centre[:, None]
    spread = np.sqrt(np.average(np.square(values, out=values), axis=1, weights=weights))
    varies &= spread > 0
    factor = np.divide(unit, spread, out=np.zeros(len(unit)), where=varies)
    return np.array([np.where(varies, centre / unit, low), factor, size])
