"""Objects that have the very same features, which no classifier can tell apart."""

import numpy as np

from ..arrays import Bools, Floats


def duplicates_of(spots: Floats, X: Floats) -> Bools:
    """Mark the rows of X that equal a row of `spots`."""

    def whole(rows: Floats) -> np.ndarray:
        # Adding 0 turns −0 into 0, so that equal rows are equal bytes.
        return np.ascontiguousarray(rows + 0.0).view(f"V{8 * X.shape[1]}").ravel()

    same = np.isin(X[:, 0], spots[:, 0])
    same[same] = np.isin(whole(X[same]), whole(spots))
    return same
