"""What is computed from the training rows before a fit: medians, and principal components."""

from collections.abc import Collection

import numpy as np

from ..arrays import Floats
from .scaling import Scaling

# The main remaining direction of a stage's plane is sought among this many principal components.
_MAX_COMPONENTS = 64


def medians(X: Floats, coded: Collection[int] = ()) -> Floats:
    """The median of each column's numbers, or 0. Halfway between two codes there is no word."""
    found = np.zeros(X.shape[1])
    for j, values in enumerate(X.T):
        if len(ordered := np.sort(values[~np.isnan(values)])):
            low, high = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
            found[j] = low if j in coded else low / 2 + high / 2
    return found


def components(X: Floats, training: Floats) -> tuple[Floats, tuple[str, ...]]:
    """Put X in the first two principal components of the standardised training rows; name them."""
    scaling = Scaling.of(training)
    Z = scaling.apply(training)
    directions, variances = principal_axes(Z)
    shares = variances[:2] / (np.square(Z).sum() / len(Z) or 1)
    names = tuple(f"PC{i + 1} ({share:.0%} of the variance)" for i, share in enumerate(shares))
    return scaling.apply(X) @ directions[:, :2], names


def principal_axes(Z: Floats) -> tuple[Floats, Floats]:
    """The leading directions, as columns whose largest entry is positive, and their variances."""
    variances, directions = np.linalg.eigh(Z.T @ Z / len(Z))
    variances, directions = (
        variances[::-1][:_MAX_COMPONENTS],
        directions[:, ::-1][:, :_MAX_COMPONENTS],
    )
    largest = directions[np.abs(directions).argmax(axis=0), np.arange(directions.shape[1])]
    return directions * np.sign(largest), np.maximum(variances, 0)
