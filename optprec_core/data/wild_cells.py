"""Wild cells, such as -9999 for a gap, which squeeze the rest of their column into a point.

A cell is wild if it lies more than 20 times the range of the other cells beyond them. At most 5% of
a column can be wild on either side, and a table needs 20 rows. The labels decide how the wild cells
on one side of a column are read, in new rows too:

- If they are mostly in positives, or in clearly more positives than by chance, they keep their
  order. They start 3 ranges beyond the other cells, on a logarithmic scale.
- If they are in negatives that would otherwise be the positives' nearest neighbours, they keep
  their order too, on the side of the column where the negatives lie.
- Otherwise they are read as the column's median.

A kernel's similarities are left as they are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from .scaling import Scaling
from .sparse import filled_columns, is_sparse, with_columns
from .weights import Weights, counted

GAP = 20
"""A wild cell lies this many times the range of the ordinary ones beyond them."""
_MOST_SHARE = 0.05
_FEWEST_ROWS = 20
_SAMPLE = 128
# Cells that are pulled in start this many ranges out, and end within the gap.
_NEAREST, _MOST_STEPS = 3, 4
# Labels that are e to this power more likely than by chance count as evidence.
_EVIDENCE = 6.0


class Fence(NamedTuple):
    """In this column, a value past `limit` on this `side`, -1 or 1, is read as `stand_in`.

    `row` and `value` are those of the first such training cell, and `n_cells` is their number.
    If they tell the classes apart, they keep their order instead: the `nearest` is read as
    `stand_in`, and the others lie beyond it, by the logarithm of their distance from `edge`.
    """

    column: int
    side: int
    limit: float
    stand_in: float
    row: int
    value: float
    n_cells: int
    nearest: float | None = None
    edge: float = 0.0

    def read(self, values: Floats) -> Floats | float:
        """What these wild values are read as."""
        if self.nearest is None:
            return self.stand_in
        with np.errstate(over="ignore"):
            factors = (values / 2 - self.edge / 2) / (self.nearest / 2 - self.edge / 2)
        steps = np.log(factors.clip(1, 1e300))
        return self.stand_in + (self.stand_in - self.edge) * steps / (1 + steps / _MOST_STEPS)


class _Choices(NamedTuple):
    """The ways to read some wild cells: as the median, or in their order beside the others."""

    median: Fence
    same_side: Fence
    other_side: Fence


@dataclass(frozen=True)
class WildCellGuard:
    """Replaces wild cells, in the columns and on the sides where the training rows had any.

    What comes out has none, so it does no harm to guard a table twice.
    """

    fences: tuple[Fence, ...] = ()

    @classmethod
    def of(cls, X: Any, y: Bools, weights: Weights = None) -> "WildCellGuard":
        """Find the wild cells of a training set, among the rows whose weight is not 0.

        Of a sparse table, only the columns that store most of their cells are looked at.
        """
        found, (kept, _) = cls(), counted(weights)
        X, y = X[kept], y[kept]
        if is_sparse(X):
            columns = filled_columns(X)
            fences = cls.of(X[:, columns].toarray(), y).fences if len(columns) else ()
            return cls(tuple(each._replace(column=int(columns[each.column])) for each in fences))
        while more := _all_fences(found(X), y):
            found = cls((*found.fences, *more))
        return found

    def __call__(self, X: Any) -> Floats:
        """X itself, if there are no fences. A sparse one stays sparse."""
        if self.fences and is_sparse(X):
            columns, places = np.unique([f.column for f in self.fences], return_inverse=True)
            own = (f._replace(column=j) for f, j in zip(self.fences, places, strict=True))
            return with_columns(X, columns, WildCellGuard(tuple(own))(X[:, columns].toarray()))
        if self.fences:
            X = np.array(X, float)
        for fence in self.fences:
            values = X[:, fence.column]
            wild = fence.side * values > fence.side * fence.limit
            values[wild] = fence.read(values[wild])
        return X

    def warning(self, rows: Sequence[int] | np.ndarray, names: Sequence[object]) -> str:
        """Say what was replaced, given what the rows and the columns are called, or else ""."""
        if not self.fences:
            return ""
        first = self.fences[0]
        cell = f"Row {rows[first.row]} has {first.value:g} in column {names[first.column]!r}"
        told = f"{cell}, far from all else, so it is read as {first.stand_in:.3g}."
        if first.nearest is not None:
            told = (
                f"{cell}, far from most. Such values tell the classes apart here, so they are "
                "moved closer and keep their order."
            )
        if more := sum(fence.n_cells for fence in self.fences) - 1:
            columns = [f"{names[j]!r}" for j in dict.fromkeys(f.column for f in self.fences)]
            told += (
                f" Far values were replaced in {more:,} more {'cells' if more > 1 else 'cell'}, "
                f"in {', '.join(columns[:6])}{', …' * (len(columns) > 6)}."
            )
        return f"{told} If that marks a gap or a slip, correct it or drop the row."


NO_GUARD = WildCellGuard()


def _all_fences(X: Floats, y: Bools) -> list[Fence]:
    if len(X) < _FEWEST_ROWS:
        return []
    # In quarters, whose differences cannot overflow.
    sample = np.sort(X[:: -(-len(X) // _SAMPLE)], axis=0) / 4
    middle = sample[len(sample) * 3 // 4] - sample[len(sample) // 4]
    suspects = np.flatnonzero(_ranges(X) / GAP > middle).tolist()
    if not suspects or _holds_similarities(X):
        return []
    if not (found := [pair for j in suspects for pair in _fences(j, X[:, j])]):
        return []
    plain, fences = WildCellGuard(tuple(each.median for each in found))(X), []
    nearest = _nearest_negatives(plain, y)
    for median, same_side, other_side in found:
        wild = median.side * X[:, median.column] > median.side * median.limit
        if y.mean() < 0.5 < y[wild].mean() or _beyond_chance(y[wild], y.mean()):
            fences.append(same_side)
        elif wild[nearest].sum() > 2 and _beyond_chance(wild[nearest], wild[~y].mean()):
            # As the median, these negatives would stand among the positives. A line can keep them
            # out only on the side of the column where the negatives are.
            values = median.side * Scaling.of(plain).apply(plain)[:, median.column]
            fences.append(other_side if values[y].mean() > values[~y].mean() else same_side)
        else:
            fences.append(median)
    return fences


def _holds_similarities(X: Floats) -> bool:
    """Whether these are a kernel's features, in which each landmark's own 1 rightly stands out."""
    if X.min() < 0 or X.max() != 1:
        return False
    among_landmarks = X[X.argmax(axis=0)]
    return bool(
        among_landmarks.min() < 1
        and (among_landmarks.diagonal() == 1).all()
        and np.allclose(among_landmarks, among_landmarks.T)
    )


def _beyond_chance(hits: Bools, chance: float) -> bool:
    """Whether there are clearly more hits than by chance, by the ratio of the two likelihoods."""
    if (share := hits.mean()) <= chance:
        return False
    gains = np.log(np.where(hits, share, 1 - share) / np.where(hits, chance, 1 - chance))
    return bool(gains.sum() > _EVIDENCE)


def _nearest_negatives(X: Floats, y: Bools) -> Ints:
    """The rows of the negatives that are among the three nearest to some positive of a sample."""
    Z, negatives = Scaling.of(X).apply(X), np.flatnonzero(~y)
    positives, others = Z[y], Z[negatives]
    lengths, n = np.square(others).sum(axis=1) / 2, min(3, len(negatives))
    sample = positives[np.lexsort(positives.T)][:: -(-len(positives) // _SAMPLE) or 1]
    found = [np.argpartition(lengths - others @ each, n - 1)[:n] for each in sample if n]
    return negatives[np.unique(np.array(found, int))]


def _ranges(X: Floats) -> Floats:
    """A quarter of each column's range. Folded, since NumPy is slow along a few long columns."""
    fold = max(4096 // X.shape[1], 1)
    whole = len(X) // fold * fold
    body = X[:whole].reshape(-1, fold * X.shape[1])
    ends = [f(body, axis=0).reshape(fold, -1) for f in (np.min, np.max) if whole]
    few = np.vstack([*ends, X[whole:]])
    return few.max(axis=0) / 4 - few.min(axis=0) / 4


def _fences(column: int, values: Floats) -> list[_Choices]:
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
            found = int(rows[0]), float(values[rows[0]]), len(rows)
            median = Fence(
                column, side, float(4 * limit), float(4 * ordered[len(values) // 2]), *found
            )
            kept = median._replace(
                nearest=float(side * min(side * values[rows])), edge=float(4 * edge)
            )
            places = edge + side * _NEAREST * reach, edge - side * (_NEAREST + 1) * reach
            moved = (kept._replace(stand_in=float(4 * place)) for place in places)
            fences.append(_Choices(median, *moved))
    return fences
