"""Wild cells, such as -9999 for a gap, which squeeze the rest of their column into a point."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Bools, Floats

GAP = 20
"""A wild cell lies this many times the range of the ordinary ones beyond them."""
_MOST_SHARE = 0.05
_FEWEST_ROWS = 20
_SAMPLE = 128


class Fence(NamedTuple):
    """In this column, a value past `limit` on this `side`, -1 or 1, is read as `stand_in`.

    `row` and `value` are those of the first such training cell, and `n_cells` is their number.
    """

    column: int
    side: int
    limit: float
    stand_in: float
    row: int
    value: float
    n_cells: int


@dataclass(frozen=True)
class Taming:
    """Replaces wild cells, in the columns and on the sides where the training rows had any."""

    fences: tuple[Fence, ...] = ()

    @classmethod
    def of(cls, X: Floats, y: Bools) -> "Taming":
        """Find the wild cells of a training set."""
        if len(X) < _FEWEST_ROWS:
            return cls()
        # In quarters, whose differences cannot overflow.
        sample = np.sort(X[:: -(-len(X) // _SAMPLE)], axis=0) / 4
        middle = sample[len(sample) * 3 // 4] - sample[len(sample) // 4]
        suspects = np.flatnonzero(_ranges(X) / GAP > middle).tolist()
        return cls(tuple(fence for j in suspects for fence in _fences(j, X[:, j], y)))

    def __call__(self, X: Floats) -> Floats:
        """X itself, if there are no fences."""
        if self.fences:
            X = np.array(X, float)
        for column, side, limit, stand_in, *_ in self.fences:
            X[side * X[:, column] > side * limit, column] = stand_in
        return X

    def warning(self, rows: Sequence[int] | np.ndarray, names: Sequence[object]) -> str:
        """Say what was replaced, given what the rows and the columns are called, or else ""."""
        if not self.fences:
            return ""
        first, more = self.fences[0], sum(fence.n_cells for fence in self.fences) - 1
        others = [f"{names[j]!r}" for j in dict.fromkeys(fence.column for fence in self.fences)]
        also = f" {more:,} more such in {', '.join(others[:6])}{', …' * (len(others) > 6)}."
        return (
            f"Row {rows[first.row]} has {first.value:g} in column {names[first.column]!r}, far "
            f"from all else, so it is read as {first.stand_in:.3g}.{also * (more > 0)} If that "
            "marks a gap or a slip, correct it or drop the row."
        )


def _ranges(X: Floats) -> Floats:
    """A quarter of each column's range. Folded, since NumPy is slow along a few long columns."""
    fold = max(4096 // X.shape[1], 1)
    whole = len(X) // fold * fold
    body = X[:whole].reshape(-1, fold * X.shape[1])
    ends = [f(body, axis=0).reshape(fold, -1) for f in (np.min, np.max) if whole]
    few = np.vstack([*ends, X[whole:]])
    ranges: Floats = few.max(axis=0) / 4 - few.min(axis=0) / 4
    return ranges


def _fences(column: int, values: Floats, y: Bools) -> list[Fence]:
    """Grow the ordinary cells from the middle outwards, until a gap stops them."""
    ordered, most = np.sort(values) / 4, int(_MOST_SHARE * len(values))
    low, high = most, len(values) - 1 - most
    while (reach := ordered[high] - ordered[low]) > 0:
        with np.errstate(over="ignore"):
            limits = ordered[low] - GAP * reach, ordered[high] + GAP * reach
        ends = np.searchsorted(ordered, limits[0]), np.searchsorted(ordered, limits[1], "right") - 1
        if ends == (low, high):
            break
        low, high = map(int, ends)
    else:
        # Nearly all cells are equal, and the others are all that the column has to say.
        return []
    fences = []
    for side, limit, edge in zip((-1, 1), limits, ordered[[low, high]], strict=True):
        if len(rows := np.flatnonzero(side * values / 4 > side * limit)):
            # Far values that mark the positives must stay apart. Others are to say nothing.
            telling = y[rows].mean() > 0.5
            stand_in = edge + side * reach if telling else ordered[len(ordered) // 2]
            found = int(rows[0]), float(values[rows[0]]), len(rows)
            fences.append(Fence(column, side, float(4 * limit), float(4 * stand_in), *found))
    return fences
