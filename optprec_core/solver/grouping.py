"""Positives that share a column of the program while they lie on one side of the margin."""

import numpy as np

from ..arrays import Bools, Floats, Ints

# With more positives than this, a group's sum is kept by subtraction until it has shrunk so much.
_MANY, _MOST_SHRINKAGE = 20_000, 16


class Grouping:
    """Starts as one group, or with `singly` as one for each positive.

    Attributes
    ----------
    group : ndarray
        The group of each positive.
    sizes, sums : ndarray
        Each group's number of members, and the sum of their features. With `weights` the sums
        are weighted, and end with the sum of the weights.
    """

    def __init__(self, positives: Floats, singly: bool, weights: Floats | None = None) -> None:
        self._weighted = weights is not None
        if weights is not None:
            positives = np.column_stack([positives * weights[:, None], weights])
        n, self._positives = len(positives), positives
        self.group = np.arange(n) if singly else np.zeros(n, np.intp)
        self.sizes = np.ones(n, np.intp) if singly else np.array([n])
        self.sums = positives if singly else self._sums_of(slice(None), self.group)
        self._summed_at = self.sizes
        self._outside = np.zeros(n, bool)
        self._places = np.arange(len(self.sizes))

    def masses(self, groups: Ints | slice = slice(None)) -> Floats:
        """The total weight of each of these groups."""
        return self.sums[groups, -1] if self._weighted else self.sizes[groups].astype(float)

    def means(self, groups: Ints) -> Floats:
        """The mean member of each of these groups."""
        return self.sums[groups, : -1 if self._weighted else None] / self.masses(groups)[:, None]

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
        went_out = np.bincount(parts, self._outside[members]) > 0
        self.sums = np.vstack([self.sums, self._sums_of(members, parts)])
        self.sizes = np.append(self.sizes, counts[mixed])
        self._summed_at = np.append(self._summed_at, counts[mixed])
        self.sums[mixed] -= self.sums[n_groups:]
        self.sizes[mixed] -= counts[mixed]
        # One heavy member can be nearly all of a sum, and leave only rounding error behind.
        shrinkage = _MOST_SHRINKAGE if len(values) > _MANY and not self._weighted else 1
        if (stale := self.sizes * shrinkage < self._summed_at).any():
            members = np.flatnonzero(stale[self.group])
            self.sums[stale] = self._sums_of(members, (np.cumsum(stale) - 1)[self.group[members]])
            self._summed_at[stale] = self.sizes[stale]
        return self._in_order(mixed, np.arange(n_groups, len(self.sizes)), went_out)

    def _in_order(self, stayed: Ints, left: Ints, went_out: Bools) -> Ints:
        """The inner part of a group keeps its place in the order, and the outer one goes last.

        The order of the columns decides which of two equal negatives the solver rests on, and so
        which is removed first. It must not depend on which part happened to cross.
        """
        order = np.argsort(self._places[stayed])
        inner, outer = np.where(went_out, [stayed, left], [left, stayed])[:, order]
        self._places = np.resize(self._places, len(self.sizes))
        self._places[inner], self._places[outer] = self._places[stayed[order]], left
        return np.append(inner, outer)

    def _sums_of(self, members: Ints | slice, parts: Ints) -> Floats:
        return np.column_stack([np.bincount(parts, each[members]) for each in self._positives.T])
