"""The standardised training rows, positives first. A sparse table stays sparse."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.scaling import Scaling
from ..data.sparse import Standardised, is_sparse, sparse_scaling
from ..data.weights import Weights, of_rows

_CELLS_AT_ONCE = 50_000
_FEWEST_UNCOPIED_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class _Uncopied:
    """Stands for the standardised rows of X in this order. A copy would cost thirty products."""

    X: Floats
    order: Ints
    scaling: Scaling

    # So that NumPy leaves ``vector @ self`` to this class.
    __array_ufunc__ = None

    @property
    def is_accurate(self) -> bool:
        """Whether the products lose few digits, as they would on a column that is far from 0."""
        size, factor = self.scaling.magnitude, self.scaling.factor
        return bool(max(size.max(), factor.max()) < 1e100 and (size * factor).max() < 1e4)

    def __getitem__(self, rows: Ints) -> Floats:
        return _in_order(self.X, self.order[rows], self.scaling)

    def __matmul__(self, w: Floats) -> Floats:
        w = w * self.scaling.factor
        return (self.X @ w)[self.order] - self.scaling.mean @ w

    def __rmatmul__(self, pulls: Floats) -> Floats:
        by_row = np.empty(len(pulls))
        by_row[self.order] = pulls
        return (by_row @ self.X - pulls.sum() * self.scaling.mean) * self.scaling.factor


@dataclass(frozen=True, eq=False)
class Table:
    """`Z` can be multiplied by a vector from either side, and indexed by rows."""

    Z: Floats | Standardised | _Uncopied
    y: Bools
    weights: Weights

    @classmethod
    def of(cls, X: Any, y: Bools, weights: Weights) -> tuple["Table", Scaling]:
        """Standardise the rows, whose weights must be above 0."""
        order = np.argsort(~y, kind="stable")
        if is_sparse(X):
            scaling = sparse_scaling(X, weights)
            Z: Floats | Standardised | _Uncopied = Standardised.of(X[order], scaling)
        else:
            scaling = Scaling.of(X, weights)
            Z = _Uncopied(X, order, scaling)
            if X.size < _FEWEST_UNCOPIED_CELLS or not Z.is_accurate:
                Z = _in_order(X, order, scaling)
        return cls(Z, y[order], of_rows(weights, order)), scaling

    @property
    def n_positives(self) -> int:
        """How many rows are positives, whatever their weights."""
        return int(np.count_nonzero(self.y))

    @property
    def n_cells(self) -> int:
        """How many numbers a product with Z reads."""
        if isinstance(self.Z, Standardised):
            return int(self.Z.scaled.nnz)
        return (self.Z.X if isinstance(self.Z, _Uncopied) else self.Z).size

    @property
    def counts(self) -> Floats:
        """How often each row counts."""
        return np.ones(len(self.y)) if self.weights is None else self.weights

    def sample(self, most: int, scores: Floats | None = None) -> "Table":
        """Keep at most so many rows of a class, and weight them to stand for all.

        With `scores`, half of the negatives are the best-scored ones, since mean precision is
        decided at the top.
        """
        if len(self.y) <= 2 * most:
            return self
        rng, counts = np.random.default_rng(0), self.counts
        positives, negatives = np.flatnonzero(self.y), np.flatnonzero(~self.y)
        strata: list[tuple[Ints, int]] = [(positives, most), (negatives, most)]
        if scores is not None and len(negatives) > most:
            half = most // 2
            ranked = negatives[np.argpartition(-scores[negatives], half)]
            strata[1:] = [(ranked[:half], half), (ranked[half:], half)]
        rows, weights = zip(
            *(_drawn(each, counts[each], n, rng) for each, n in strata), strict=True
        )
        kept = np.concatenate(rows)
        return replace(self, Z=self.Z[kept], y=self.y[kept], weights=np.concatenate(weights))


def _drawn(rows: Ints, weights: Floats, n: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Draw n rows by priority sampling: a heavy row is always kept, and sums stay unbiased."""
    if len(rows) <= n:
        return rows, weights
    priorities = weights / (1 - rng.random(len(rows)))
    ranked = np.argpartition(-priorities, n)
    chosen = np.sort(ranked[:n])
    return rows[chosen], np.maximum(weights[chosen], priorities[ranked[n]])


def _in_order(X: Floats, order: Ints, scaling: Scaling) -> Floats:
    """Standardise a few rows at a time, which stay in the processor's cache."""
    Z, step = np.empty((len(order), X.shape[1])), max(_CELLS_AT_ONCE // X.shape[1], 1)
    for start in range(0, len(order), step):
        Z[start : start + step] = scaling.apply(X.take(order[start : start + step], axis=0))
    return Z
