"""Axes that show where the classes meet, and not a few far points."""

import numpy as np

from ..arrays import Bools, Floats
from .geometry import Frame

_TRIMMED_SHARE = 0.01
_LEAST_TO_TRIM = 8
# Past the bulk by this many times its size, a point is far. A normal cloud has no such point.
_FAR = 0.75
# Where far points are only the end of a long tail, the axis stays close to the bulk.
_LONG_TAIL, _CLOSE = 0.55, 0.1


def focused_frame(X: Floats, y: Bools) -> Frame:
    """Hold the bulk of each class, and the points that are not far from it."""
    ends = []
    for own in (X[y], X[~y]):
        if len(own):
            trimmed = int(np.ceil(_TRIMMED_SHARE * len(own))) if len(own) >= _LEAST_TO_TRIM else 0
            places = [trimmed, len(own) - 1 - trimmed]
            ends.append(np.partition(own, places, axis=0)[places])
    low, high = np.vstack(ends).min(axis=0), np.vstack(ends).max(axis=0)

    def within(share: float | Floats) -> Floats:
        with np.errstate(over="ignore"):
            reach = np.where(high > low, share * (high - low), np.inf)
            return X[((low - reach <= X) & (high + reach >= X)).all(axis=1)]

    near = within(_FAR)
    if 0 < len(near) < len(X):
        tails = np.maximum(low - near.min(axis=0), near.max(axis=0) - high)
        long_tailed = tails > _LONG_TAIL * (high - low)
        near = within(np.where(long_tailed, _CLOSE, _FAR))
    return Frame.around(near if len(near) else X)


def outside(frame: Frame, X: Floats) -> Bools:
    """Mark the points that the frame does not hold."""
    return np.asarray(((frame[::2] > X) | (frame[1::2] < X)).any(axis=1))
