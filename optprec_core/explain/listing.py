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

    rows: np.ndarray
    tied: Ints
    n_accepted: int
    n_found: int

    @classmethod
    def of(cls, y: Bools, scores: Floats, length: int) -> "Listing":
        """List the best `length` objects."""
        if length < len(y):
            last = max(length - 1, 0)
            rows = np.flatnonzero(scores >= -np.partition(-scores, last)[last])
            rows = rows[np.argsort(-scores[rows])]
        else:
            rows = np.argsort(-scores)
        # A stable sort takes five times as long, so only the objects that tie are sorted again.
        ordered = scores[rows]
        as_before = np.concatenate([[False], ordered[1:] == ordered[:-1], [False]])
        places = np.flatnonzero(as_before[1:] | as_before[:-1])
        tied = rows[places]
        rows[places] = tied[np.lexsort((tied, y[tied], -scores[tied]))]
        starts, ends = places[~as_before[places]], places[~as_before[places + 1]] + 1
        groups = np.column_stack([starts, ends, np.searchsorted(np.flatnonzero(y[rows]), ends)])
        accepted = scores > 0
        return cls(
            # A server keeps these for every stage of several runs of each user.
            rows[:length].astype(np.min_scalar_type(len(y))),
            groups[starts < length],
            int(np.count_nonzero(accepted)),
            int(np.count_nonzero(accepted & y)),
        )
