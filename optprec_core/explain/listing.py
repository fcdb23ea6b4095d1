"""A ranking as a list that can be read from the top."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays, Ints


@dataclass(frozen=True, eq=False)
class Listing(FrozenArrays):
    """The head of one ranking, whose scores above 0 are accepted.

    Attributes
    ----------
    rows : ndarray
        Row numbers, best first. Of objects that tie the negatives come first, so that the list
        never looks better than it is.
    tied : ndarray of shape (n_groups, 3)
        For each group of equal scores that starts within `rows`: its first place, from 0;
        the rank of its last member, which all of them share; and the positives up to there.
    n_accepted, n_found : int
        How many objects are accepted, and how many of them are positives.
    """

    rows: Ints
    tied: Ints
    n_accepted: int
    n_found: int

    @classmethod
    def of(cls, y: Bools, scores: Floats, length: int) -> "Listing":
        """List the best `length` objects."""
        rows = np.arange(len(y))
        if length < len(y):
            last = max(length - 1, 0)
            rows = np.flatnonzero(scores >= -np.partition(-scores, last)[last])
        rows = rows[np.argsort(y[rows], kind="stable")]
        rows = rows[np.argsort(-scores[rows], kind="stable")]
        edges = np.flatnonzero(np.r_[True, np.diff(scores[rows]) != 0, True])
        starts, ends = edges[:-1], edges[1:]
        groups = np.column_stack([starts, ends, np.cumsum(y[rows])[ends - 1]])
        accepted = scores > 0
        return cls(
            rows[:length].copy(),
            groups[(ends - starts > 1) & (starts < length)],
            int(accepted.sum()),
            int((accepted & y).sum()),
        )
