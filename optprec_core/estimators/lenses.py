"""What a member learns from its own rows about how to look at the features."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays, Ints
from ..data.scaling import Scaling

# These bound a member's cost, however many features there are.
_MOST_FEATURES, _MOST_BENDS, _MOST_AXES = 60, 20, 20
# A standardised value levels off here, so that sums of its squares stay finite.
_FAR = 1e100


def relevance(X: Floats, y: Bools) -> Floats:
    """For each feature, the most by which the classes' shares of one interval differ.

    That is Kuiper's statistic. It also sees positives that lie in the middle, or at both ends.
    """
    order = np.argsort(X, axis=0)
    values = np.take_along_axis(X, order, axis=0)
    steps = np.where(y, (~y).sum(), -y.sum())[order]
    lead = np.cumsum(steps, axis=0)[:-1] * (values[1:] > values[:-1])
    return (lead.max(axis=0, initial=0) - lead.min(axis=0, initial=0)) / (y.sum() * (~y).sum())


def by_relevance(scaling: Scaling, X: Floats, y: Bools) -> Scaling:
    """Stretch the features that tell the classes apart, and shrink the others."""
    found = relevance(X, y) * (scaling.factor > 0)
    if not found.any():
        return scaling
    return replace(scaling, factor=scaling.factor * (found / found[scaling.factor > 0].mean()))


@dataclass(frozen=True, eq=False)
class Bending(FrozenArrays):
    """Keeps `columns`, each within `low` and `high`. One that is bent comes twice, once for each
    side of its knot, so that a line may have another slope on each.
    """

    columns: Ints
    low: Floats
    high: Floats

    @classmethod
    def of(cls, X: Floats, y: Bools) -> "Bending":
        """Keep the most relevant features, and bend them at the negatives' median."""
        kept = np.argsort(-relevance(X, y), kind="stable")[:_MOST_FEATURES]
        X, edge = X[:, kept], np.full(len(kept), np.inf)
        knots = np.quantile(X[~y], 0.5, axis=0, method="lower")
        bent = (X.min(axis=0) < knots) & (knots < X.max(axis=0))
        bent &= np.cumsum(bent) <= _MOST_BENDS
        low, high = np.r_[np.where(bent, knots, -edge), -edge[bent]], np.r_[edge, knots[bent]]
        return cls(np.r_[kept, kept[bent]], low, high)

    def __call__(self, X: Floats) -> Floats:
        return X.take(self.columns, axis=1).clip(self.low, self.high)


@dataclass(frozen=True, eq=False)
class Whitening(FrozenArrays):
    """Standardises, and takes the share `shrinkage` off each row's length along each of `axes`.

    Distances are then Mahalanobis distances, in which features that move together count once, and
    a small difference between them counts for much.
    """

    scaling: Scaling
    axes: Floats
    shrinkage: Floats

    @classmethod
    def of(cls, scaling: Scaling, groups: list[Floats], floor: float) -> "Whitening":
        """Even out the groups' mean covariance, with `floor` added to every variance."""
        standardised = [scaling.apply(group) for group in groups]
        centred = [(Z - Z.mean(axis=0)) / np.sqrt(len(Z) * len(groups)) for Z in standardised]
        _, deviations, axes = np.linalg.svd(np.vstack(centred), full_matrices=False)
        variances = np.append(deviations**2, 0) + floor
        # All other directions are taken to vary as much as the first that is left out.
        n = min(len(axes), axes.shape[1] - 1, _MOST_AXES)
        return cls(scaling, axes[:n].copy(), 1 - np.sqrt(variances[n] / variances[:n]))

    def __call__(self, X: Floats) -> Floats:
        Z = np.ascontiguousarray(self.scaling.apply(X).clip(-_FAR, _FAR))
        # Not by BLAS, which gives equal rows different last bits.
        along = np.einsum("ij,kj->ik", Z, self.axes) * self.shrinkage
        Z -= np.einsum("ik,kj->ij", along, self.axes)
        return Z
