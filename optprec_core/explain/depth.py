"""How deep a positive lies among the negatives: the fewest that any line must rank before it."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..cascade.loop import checked_data
from ..data.scaling import Scaling

# Three points that miss a line by less than this angle are on it: 0.1 + 0.2 is not 0.3.
_COLLINEAR = 1e-11


def fewest_negatives_ahead(X: ArrayLike, y: ArrayLike) -> Ints:
    """For each positive, count the fewest negatives that one line can rank at or before it.

    That is its half-plane depth among the negatives. No linear cascade captures it at an earlier
    stage than this number.

    Parameters
    ----------
    X : array-like of shape (n_objects, 2)
    y : array-like of shape (n_objects,)
        True for the positives.

    Examples
    --------
    >>> X = [[0, 0], [9, 9], [-1, -1], [1, -1], [0, 1]]
    >>> fewest_negatives_ahead(X, [1, 1, 0, 0, 0]).tolist()
    [1, 0]
    """
    X, y = checked_data(X, y)
    if X.shape[1] != 2:
        raise ValueError(f"X has {X.shape[1]} features, and this needs two: pass two columns.")
    return shallowest_lines(X, y)[0]


def shallowest_lines(X: Floats, y: Bools, rows: list[int] | None = None) -> tuple[Ints, Floats]:
    """Those counts, and the weights of a line that has no more ahead, high first.

    They are for the positives in these rows, or for all.
    """
    scaling = Scaling.of(X)
    negatives, counts, angles = X[~y] / 2, [], []
    for positive in X[rows or y] / 2:
        across, up = ((negatives - positive) * scaling.factor).T
        around = np.sort(np.arctan2(up, across)[(across != 0) | (up != 0)])
        if not len(around):
            counts.append(len(negatives))
            angles.append(0.0)
            continue
        # The most negatives that fit strictly within half a turn can all be ranked after it.
        twice = np.append(around, around + 2 * np.pi)
        ends = twice.searchsorted(around + np.pi - _COLLINEAR)
        first = int(np.argmax(ends - np.arange(len(around))))
        counts.append(len(negatives) - (ends[first] - first))
        angles.append((twice[first] + twice[ends[first] - 1]) / 2)
    weights = -np.column_stack([np.cos(angles), np.sin(angles)]) * scaling.factor
    return np.array(counts, np.int64), weights
