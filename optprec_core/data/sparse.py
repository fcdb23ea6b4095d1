"""Sparse tables, for the methods that need every cell. SciPy itself is not imported."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Floats
from ..limits import MAX_CELLS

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
