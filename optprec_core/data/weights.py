"""Rows that count more or less than once. Everywhere, None stands for a weight of 1 each."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from .sparse import dense, is_sparse

Weights = Floats | None

# The solver reads far larger costs as infinite, and far smaller ones as 0.
_HEAVIEST = 1e15
_MOST_MERGED_CELLS = 200_000


def checked_weights(sample_weight: ArrayLike | None, y: ArrayLike) -> Weights:
    """Return a weight for each label, or say what is wrong with them."""
    if sample_weight is None:
        return None
    try:
        weights = np.asarray(sample_weight).astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError("sample_weight holds more than numbers: pass one for each row.") from error
    shape = np.asarray(y).shape[:1]
    if weights.ndim and weights.shape != shape:
        raise ValueError(
            f"sample_weight has shape {weights.shape}, and not {shape}: pass one for each row."
        )
    weights = np.broadcast_to(weights, shape)
    if len(wrong := np.flatnonzero(~((weights >= 0) & (weights <= _HEAVIEST)))):
        raise ValueError(
            f"sample_weight is {weights[wrong[0]]:g} at position {wrong[0]}: pass numbers from 0 "
            f"to {_HEAVIEST:g}."
        )
    if not weights.any():
        raise ValueError("Every sample_weight is zero: give some rows of each class a weight.")
    if weights.max() < 1 / _HEAVIEST:
        raise ValueError(f"No sample_weight is above {weights.max():g}: divide them by their mean.")
    return None if (weights == 1).all() else weights


def counted(weights: Weights) -> tuple[Ints | slice, Weights]:
    """Index the rows whose weight is above 0, and give the weights of those."""
    if weights is None or weights.all():
        return slice(None), weights
    rows = np.flatnonzero(weights)
    return rows, None if (weights[rows] == 1).all() else weights[rows]


def of_rows(weights: Weights, rows: Ints | Bools | slice) -> Weights:
    """The weights of some rows."""
    return None if weights is None else weights[rows]


def distinct_rows(X: Floats, y: Bools) -> tuple[Ints, Ints]:
    """Find one row for each set of equal ones of a class, and each row's place among those.

    Their order depends on the values alone. So a table with repeats, and a shuffled one that has
    weights in their place, give the same rows.
    """
    table = np.ascontiguousarray(np.column_stack([X, y]) + 0.0)
    keys = table.view(np.dtype((np.void, table.itemsize * table.shape[1]))).ravel()
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, places


class Merged(NamedTuple):
    """The rows that count, and for each row of X its place among them, or -1."""

    X: Any
    y: Bools
    weights: Weights
    places: Ints


def merged(X: Any, y: Bools, weights: Weights, *, sparse_too: bool = False) -> Merged:
    """Leave out the rows of weight 0. Of a small table, also make equal rows one, in one order.

    An iterative fit can magnify rounding errors. After this it sees the very same numbers whether
    a row is repeated or has a weight. With `sparse_too`, a small sparse table is made dense first.
    """
    (kept, weights), places = counted(weights), np.full(len(y), -1)
    if not isinstance(kept, slice):
        X, y = X[kept], y[kept]
    if len(y) * X.shape[1] > _MOST_MERGED_CELLS or (is_sparse(X) and not sparse_too):
        places[kept] = np.arange(len(y))
        return Merged(X, y, weights, places)
    firsts, places[kept] = distinct_rows(X := dense(X), y)
    return Merged(X[firsts], y[firsts], np.bincount(places[kept], weights).astype(float), places)


def weighted_quantile(values: Floats, weights: Weights, share: float) -> float:
    """NumPy's quantile, with each value repeated by its weight, and the lightest at least once."""
    if weights is None or (weights == 1).all():
        return float(np.quantile(values, share))
    order = np.argsort(values)
    counts = weights[order] / min(weights.min(), 1)
    lasts = np.cumsum(counts) - 1
    ranks = np.column_stack([lasts - counts + 1, lasts]).ravel()
    return float(np.interp(share * lasts[-1], ranks, values[order].repeat(2)))


def weighted_medians(X: Floats, weights: Floats) -> Floats:
    """The median of each column, as if a row stood there as often as its weight says."""
    found = np.empty(X.shape[1])
    for j, values in enumerate(X.T):
        order = np.argsort(values)
        shares = np.cumsum(weights[order]) / weights.sum()
        low, high = values[order[np.searchsorted(shares, [0.5 - 1e-12, 0.5 + 1e-12])]]
        found[j] = (low + high) / 2
    return found
