"""The hinge losses, by sorting. Each returns the mean loss and every object's pull on it."""

from collections.abc import Callable

import numpy as np

from ..arrays import Bools, Floats
from .maxent import Setting

ScoreLoss = Callable[[Floats, Bools, Floats], tuple[float, Floats]]
"""Takes the scores, the positives' mask and the objects' weights."""


def class_hinge(scores: Floats, y: Bools, weights: Floats) -> tuple[float, Floats]:
    """The mean of ``max(0, 1 − y·(s + b))`` at the best intercept b.

    At that b as much weight of the positives as of the negatives is inside the margin. So the
    lowest positives can be matched with the highest negatives, and b cancels from their losses.
    """
    positives, negatives = np.flatnonzero(y), np.flatnonzero(~y)
    lowest, highest = (
        positives[np.argsort(scores[positives])],
        negatives[np.argsort(-scores[negatives])],
    )
    ours, theirs = _running(weights[lowest]), _running(weights[highest])
    n_close = np.searchsorted(-scores[highest], 2 - scores[lowest])
    matched, pulls = np.minimum(ours[1:], theirs[n_close]).max(), np.zeros(len(y))
    pulls[lowest] = (matched - ours[:-1]).clip(0, weights[lowest])
    pulls[highest] = -(matched - theirs[:-1]).clip(0, weights[highest])
    return float((2 * matched - pulls @ scores) / weights.sum()), pulls / weights.sum()


def hinge_intercept(scores: Floats, y: Bools, weights: Floats) -> float:
    """The middle of the intercepts that are best for `class_hinge`.

    The loss's slope in b starts at minus the positives' weight, and gains an object's at ``y − s``.
    """
    kinks = np.where(y, 1, -1) - scores
    order, level = np.argsort(kinks), weights[y].sum()
    ends = np.searchsorted(np.cumsum(weights[order]), level * np.array([1 - 1e-13, 1 + 1e-13]))
    return float(kinks[order.take(ends, mode="clip")].mean())


def pairwise_hinge(scores: Floats, y: Bools, weights: Floats) -> tuple[float, Floats]:
    """The mean of ``max(0, 1 + s⁻ − s⁺)``, by weighing each object's pairs inside the margin."""
    positives, raised, pulls = scores[y], scores[~y] + 1, np.empty(len(y))
    ours, theirs = (weights[side] / weights[side].sum() for side in (y, ~y))
    pulls[y] = ours * _weight_below(-raised, theirs, -positives)
    pulls[~y] = -theirs * _weight_below(positives, ours, raised)
    return float(pulls[y].sum() - pulls @ scores), pulls


def _running(weights: Floats) -> Floats:
    return np.append(0, np.cumsum(weights))


def _weight_below(values: Floats, weights: Floats, limits: Floats) -> Floats:
    order = np.argsort(values)
    return _running(weights[order])[np.searchsorted(values[order], limits)]


HINGES: dict[Setting, ScoreLoss] = {"class": class_hinge, "pairwise": pairwise_hinge}
