"""Positives that share a column of the program while they lie on one side of the margin."""

import numpy as np

from .arrays import Floats, Ints

# A group's sum is kept by subtraction, until the group has shrunk by this factor.
_MOST_SHRINKAGE = 16


class Grouping:
    """Starts as one group, or with `singly` as one for each positive.

    Attributes
    ----------
    group : ndarray
        The group of each positive.
    sizes, sums : ndarray
        Each group's number of members, and the sum of their features.
    """

    def __init__(self, positives: Floats, singly: bool) -> None:
        n, self._positives = len(positives), positives
        self.group = np.arange(n) if singly else np.zeros(n, np.intp)
        self.sizes = np.ones(n, np.intp) if singly else np.array([n])
        self.sums = positives if singly else positives.sum(axis=0, keepdims=True)
        self._summed_at = self.sizes
        self._outside = np.zeros(n, bool)

    def split(self, values: Floats, margin: float, tolerance: float) -> Ints:
        """Part those that have crossed the margin from the others of their groups.

        It returns the groups that have changed or are new. Few cross from one solution to the
        next, so only they are visited.
        """
        n_groups = len(self.sizes)
        if n_groups == len(values):
            return np.empty(0, np.int64)
        crossed = np.flatnonzero((values > margin) != self._outside)
        crossed = crossed[np.abs(values[crossed] - margin) > tolerance]
        self._outside[crossed] ^= True
        origins = self.group[crossed]
        counts = np.bincount(origins, minlength=n_groups)
        is_mixed = (counts > 0) & (counts < self.sizes)
        if not len(mixed := np.flatnonzero(is_mixed)):
            return mixed

        leaving = is_mixed[origins]
        members, parts = crossed[leaving], (np.cumsum(is_mixed) - 1)[origins[leaving]]
        self.group[members] = n_groups + parts
        self.sums = np.vstack([self.sums, self._sums_of(members, parts)])
        self.sizes = np.append(self.sizes, counts[mixed])
        self._summed_at = np.append(self._summed_at, counts[mixed])
        self.sums[mixed] -= self.sums[n_groups:]
        self.sizes[mixed] -= counts[mixed]
        if (stale := self.sizes * _MOST_SHRINKAGE < self._summed_at).any():
            members = np.flatnonzero(stale[self.group])
            self.sums[stale] = self._sums_of(members, (np.cumsum(stale) - 1)[self.group[members]])
            self._summed_at[stale] = self.sizes[stale]
        return np.append(mixed, np.arange(n_groups, len(self.sizes)))

    def _sums_of(self, members: Ints, parts: Ints) -> Floats:
        return np.column_stack([np.bincount(parts, each[members]) for each in self._positives.T])
