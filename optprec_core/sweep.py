"""The best single direction for two features: eq. 16, solved exactly."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, FrozenArrays, Ints
from .cascade.stage import project
from .data.from_arrays import checked_table
from .data.scaling import Scaling
from .limits import MAX_SWEEP_PAIRS
from .ranking.landscape import TURN, Landscape, coincident_groups, sweep
from .ranking.precision import Ranking
from .ranking.weighted import best_cut

# Near the middle of an arc, but not on it: on a grid the very middle often ties two positives.
_OFF_CENTRE = float(np.arcsinh(0.5))


@dataclass(frozen=True, eq=False)
class BestDirection(FrozenArrays):
    """The outcome of :func:`best_direction`.

    Attributes
    ----------
    weights : ndarray of shape (2,)
        A unit vector in the units of X. The scores are ``X @ weights``, high first.
    mean_precision : float
        That of those scores.
    threshold : float
        A place to draw the line: accepting ``X @ weights > threshold`` gives the best F1 score of
        this direction. Mean precision does not depend on it.
    most_captured : ndarray of shape (n_negatives + 1,)
        Entry k is the most positives that any line accepts along with at most k negatives.
    angle : float
        Where `weights` lies in the landscape.
    landscape : Landscape
        The mean precision of every direction. Its angles are measured between standardised
        features, so that it does not depend on their units.
    """

    weights: Floats
    mean_precision: float
    threshold: float
    most_captured: Ints
    angle: float
    landscape: Landscape


def best_direction(
    X: ArrayLike, y: ArrayLike, *, pos_label: Any = 1, max_pairs: int = MAX_SWEEP_PAIRS
) -> BestDirection:
    """Find the direction in the plane that ranks with the highest mean precision.

    Every direction that ties no two distinct points is considered. One that does tie them can
    score higher, since tied positives all take their group's last rank. Of several best arcs the
    widest is taken. For n pairs this takes O(n log n) time and O(n) memory.

    Parameters
    ----------
    X : array-like of shape (n_objects, 2)
    y : array-like of shape (n_objects,)
        Labels. Every label other than `pos_label` is a negative.
    pos_label : default=1
        The class to retrieve.
    max_pairs : int, default=5_000_000
        Refuse more pairs than this, as :func:`count_pairs` counts them. See :func:`subsample`.

    Examples
    --------
    >>> best = best_direction([[0, 0], [2, 2], [1, 1], [3, 0]], [1, 1, 0, 0])
    >>> round(best.mean_precision, 3)
    0.833
    >>> best.most_captured
    array([1, 2, 2])
    """
    points, labels = checked_table(X, y)
    if points.shape[1] != 2:
        raise ValueError(
            f"X has shape {points.shape}, but the exact sweep works in the plane: "
            "pass exactly two features."
        )
    # It refuses labels that have no mean precision.
    Ranking(labels, points[:, 0], pos_label=pos_label)
    is_positive = labels == pos_label
    if (n_pairs := count_pairs(points, is_positive)) > max_pairs:
        raise ValueError(
            f"The exact sweep would follow {n_pairs:,} pairs of points, and its limit is "
            f"{max_pairs:,}: pass fewer rows, as optprec_core.sweep.subsample picks them."
        )
    scaling = Scaling.of(points)
    Z = scaling.apply(points)
    rounding = 8 * np.finfo(float).eps * max(float(scaling.magnitude @ scaling.factor), 1.0)
    landscape, most_captured = sweep(Z[is_positive], Z[~is_positive], float(rounding))

    widths = landscape.widths
    arc = np.argmax(widths * (landscape.values >= landscape.values.max() - 1e-12))
    angle = float(landscape.angles[arc] + _OFF_CENTRE * widths[arc]) % TURN
    weights = np.array([np.cos(angle), np.sin(angle)])
    if scaling.factor.any():
        weights *= scaling.factor
        weights /= np.hypot(*weights)
    scores = project(points, weights)
    merit, cut = Ranking(is_positive, scores).mean_precision, best_cut(is_positive, scores)
    return BestDirection(weights + 0.0, merit, cut, most_captured, angle, landscape)


def count_pairs(X: Floats, y: Bools) -> int:
    """Count the pairs that the sweep must follow, where `y` marks the positives.

    That is N⁺·N⁻, unless the pairs of a repeated positive with another positive are even more.
    """
    n_positives = int(y.sum())
    n_pairs = n_positives * (len(y) - n_positives)
    if n_positives**2 <= n_pairs:
        return n_pairs
    _, sizes = coincident_groups(X[y])
    return max(n_pairs, int((sizes > 1).sum()) * len(sizes))


def subsample(X: Floats, y: Bools, max_pairs: int = MAX_SWEEP_PAIRS, seed: int = 0) -> Ints:
    """Pick rows at random, few enough for the sweep, where `y` marks the positives.

    Mean precision depends on the class ratio, so both classes shrink by the same factor, though
    never to nothing. Returns ascending row numbers: all of them, if they are few enough already.

    Examples
    --------
    >>> X, y = np.arange(2000.0).reshape(-1, 2), np.arange(1000) < 200
    >>> np.bincount(y[subsample(X, y, max_pairs=1600)])
    array([80, 20])
    """
    if max_pairs < 1:
        raise ValueError(f"max_pairs is {max_pairs}, which leaves no pair: pass at least 1.")
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(members)) for members in (y, ~y)]
    larger = max(*map(len, classes), 1)

    def pick(size: int) -> Ints:
        """`size` of the larger class, and the same share of the other."""
        return np.concatenate([c[: max(round(size * len(c) / larger), 1)] for c in classes])

    def pairs(size: int) -> int:
        rows = pick(size)
        return count_pairs(X[rows], y[rows])

    return np.sort(pick(bisect_right(range(1, larger + 1), max_pairs, key=pairs)))
