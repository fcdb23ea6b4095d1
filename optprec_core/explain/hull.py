"""The convex hull of points in a plane. SciPy has one, but a browser has no SciPy."""

import numpy as np

from ..arrays import Floats, Ints

# A corner stands out by more than this, with each feature's range as the unit.
_FLAT = 1e-13


def closed_hull(X: Floats) -> Ints:
    """Return the rows at the hull's corners, anticlockwise, ending with the first again.

    Examples
    --------
    >>> closed_hull(np.array([[0.0, 0], [1, 1], [4, 0], [0, 4]])).tolist()
    [0, 2, 3, 0]
    """
    unit = (X - X[0]) / np.maximum(np.ptp(X, axis=0), 1e-300)
    order = np.lexsort(unit.T[::-1])
    corners, edges = [order[0]], [(order[0], order), (order[-1], order)]
    # Each edge is pushed out to the point furthest to its right, until there is none.
    while edges:
        end, rows = edges.pop()
        along, offsets = unit[end] - unit[corners[-1]], unit[rows] - unit[corners[-1]]
        depths = offsets @ [along[1], -along[0]]
        if len(beyond := rows[depths > _FLAT]):
            edges += [(end, beyond), (rows[depths.argmax()], beyond)]
        else:
            corners.append(end)
    return np.array(corners)
