"""Standardised features, in which C means the same whatever the data's units."""

from dataclasses import dataclass

import numpy as np

from .arrays import FARTHEST, Floats, FrozenArrays

_EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class Scaling(FrozenArrays):
    """The map ``z = (x - mean) * factor`` to mean 0 and population variance 1.

    A constant feature has factor 0. `magnitude` is each feature's largest absolute value.
    """

    mean: Floats
    factor: Floats
    magnitude: Floats

    @classmethod
    def of(cls, X: Floats) -> "Scaling":
        """Measure the rows of X."""
        mean, factor, magnitude = np.zeros((3, X.shape[1]))
        for feature in range(X.shape[1]):
            values = X[:, feature].copy()
            low, high = values.min(), values.max()
            magnitude[feature] = size = max(abs(low), abs(high))
            # A spread of a few last bits, as between 0.3 and 0.1 + 0.2, is rounding and not data.
            if size < 1e-290 or high / size - low / size <= 16 * _EPSILON:
                mean[feature] = low
                continue
            # Scaling by a power of two is exact, and keeps the squares from overflowing.
            unit = np.ldexp(1.0, -np.frexp(size)[1])
            values *= unit
            centre = values.mean()
            values -= centre
            mean[feature] = centre / unit
            factor[feature] = unit / np.sqrt(np.square(values, out=values).mean())
        return cls(mean, factor, magnitude)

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
        rounding = 2 * (len(w) + 4) * _EPSILON * (np.abs(weights) @ self.magnitude)
        return weights, float(theta + weights @ self.mean - rounding)
