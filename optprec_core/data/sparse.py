"""Sparse tables: made dense within a limit, or standardised as they are. SciPy is not imported."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..limits import MAX_CELLS
from .scaling import Scaling

_BATCH_CELLS = 4_000_000


def is_sparse(X: Any) -> bool:
    """Whether X is one of SciPy's sparse arrays or matrices."""
    return hasattr(X, "tocsr")


def dense(X: Any) -> Any:
    """Write out a sparse table's zeros, unless it has more than `MAX_CELLS`. Others pass."""
    if not is_sparse(X):
        return X
    if (cells := int(np.prod(X.shape, dtype=object))) > MAX_CELLS:
        raise ValueError(
            f"X is sparse, and has to be made dense here. It has {cells:,} cells, and the limit is "
            f"{MAX_CELLS:,}. Keep fewer features, as max_features or SelectKBest does, or use "
            "OptPrecDirect, which leaves X sparse."
        )
    return X.toarray(order="C")


def dense_batches(X: Any, n_rows: int) -> Iterator[Floats]:
    """Yield at most so many rows at a time, and fewer of a wide sparse table."""
    if is_sparse(X):
        n_rows = min(n_rows, max(_BATCH_CELLS // X.shape[1], 1))
    for start in range(0, X.shape[0], n_rows):
        yield dense(X[start : start + n_rows])


def filled_columns(X: Any) -> Ints:
    """Find the columns of a CSR table that store most of their cells, and so cost little dense."""
    return np.flatnonzero(2 * np.bincount(X.indices, minlength=X.shape[1]) > X.shape[0])


def with_columns(X: Any, columns: Ints, values: Floats) -> Any:
    """Copy a CSR table, with other values in these columns."""
    rest, new = X.copy(), type(X)(values)
    rest.data[np.isin(rest.indices, columns)] = 0
    return rest + type(X)((new.data, columns[new.indices], new.indptr), shape=X.shape)


def sparse_scaling(X: Any, weights: Floats | None = None) -> Scaling:
    """Measure a CSR table as `Scaling.of` measures a dense one."""
    X, (n, d) = X.copy(), X.shape
    X.sum_duplicates()
    shares = np.full(n, 1 / n) if weights is None else weights / weights.sum()
    shares, columns, size = shares.repeat(np.diff(X.indptr)), X.indices, np.zeros(d)
    np.maximum.at(size, columns, np.abs(X.data))
    # As parts of the column's largest, the values have squares that cannot overflow.
    unit = 1 / np.maximum(size, 1e-290)
    values = X.data * unit[columns]
    mean = np.bincount(columns, shares * values, d)
    zeros = (1 - np.bincount(columns, shares, d)).clip(0)
    variance = np.bincount(columns, shares * (values - mean[columns]) ** 2, d) + zeros * mean**2
    factor = np.divide(unit, np.sqrt(variance), out=np.zeros(d), where=variance > 1e-30)
    found = np.array([mean * size, factor, size])
    if len(filled := filled_columns(X)):
        # Only these can be constant, or far from 0, which the dense measure takes care of.
        exact = Scaling.of(X[:, filled].toarray(), weights)
        found[:, filled] = exact.mean, exact.factor, exact.magnitude
    return Scaling(*found)


@dataclass(frozen=True, eq=False)
class Standardised:
    """Stands for ``scaled - centre`` in products with a vector, which would be dense if formed."""

    scaled: Any
    centre: Floats

    # So that NumPy leaves ``vector @ self`` to this class.
    __array_ufunc__ = None

    @classmethod
    def of(cls, X: Any, scaling: Scaling) -> "Standardised":
        """Standardise a CSR table."""
        scaled, centre = X.copy(), scaling.mean * scaling.factor
        scaled.data *= scaling.factor[scaled.indices]
        if len(filled := filled_columns(X)):
            # Centred now, a column that lies far from 0 loses no digits in the products.
            values = (X[:, filled].toarray() - scaling.mean[filled]) * scaling.factor[filled]
            scaled, centre[filled] = with_columns(scaled, filled, values), 0
        return cls(scaled, centre)

    def with_ones(self) -> "Standardised":
        """The same with one more column, of ones."""
        wider = self.scaled.copy()
        wider.resize((wider.shape[0], wider.shape[1] + 1))
        return Standardised(wider, np.append(self.centre, -1.0))

    def __getitem__(self, rows: Ints) -> "Standardised":
        return Standardised(self.scaled[rows], self.centre)

    def __matmul__(self, w: Floats) -> Floats:
        return self.scaled @ w - self.centre @ w

    def __rmatmul__(self, pulls: Floats) -> Floats:
        return pulls @ self.scaled - pulls.sum() * self.centre
