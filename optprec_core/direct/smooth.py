"""Mean precision with each step in the ranks replaced by a logistic curve σ.

For a positive with score s, let c = Σ σ(s⁻ − s) over the negatives, and i = 1 + Σ σ(s⁺ − s) over
the other positives. The smooth mean precision is the mean of i / (i + c). This is the smoothing of
Brown and others' Smooth-AP.

The sums would take a term for every pair. So each score is shared between the two nearest marks of
a grid, and the sums are taken between marks. The time is then linear in the rows.
"""

import numpy as np

from ..arrays import Floats
from ..data.weights import Weights, of_rows

_MARKS_PER_UNIT = 4
# So many marks away, σ is within 1e-7 of 0 or 1.
_REACH = 64
_FARTHEST_MARK = 20_000
_CURVE = 1 / (1 + np.exp(np.arange(-_REACH, _REACH + 1) / _MARKS_PER_UNIT))


def smooth_precision(scores: Floats, n_positives: int, weights: Weights) -> tuple[float, Floats]:
    """Give its value and its slope in each score. The positives' scores come first."""
    places = scores * _MARKS_PER_UNIT
    own = places[:n_positives].clip(-_FARTHEST_MARK, _FARTHEST_MARK)
    # The objects beyond these marks are wholly ahead of every positive, or wholly behind.
    first, last = np.floor(own.min()) - _REACH - 2, np.ceil(own.max()) + _REACH + 2
    places[:n_positives] = own
    np.clip(places, first, last, out=places)
    places -= first
    marks = places.astype(np.intp)
    places -= marks
    sides = slice(n_positives), slice(n_positives, None)
    size = int(last - first) + 2
    positives, negatives = (
        _shared(marks[side], places[side], of_rows(weights, side), size) for side in sides
    )

    # A positive counts itself as 1, of which σ(0) gives half.
    i, c = _ahead(positives) + 0.5, _ahead(negatives)
    shares, precisions = positives / positives.sum(), i / (i + c)
    pressure = shares / (i + c) ** 2
    gains = precisions / positives.sum() + _behind(pressure * c), -_behind(pressure * i)
    slopes = np.empty(len(scores))
    for side, gain in zip(sides, gains, strict=True):
        np.take(np.diff(gain) * _MARKS_PER_UNIT, marks[side], out=slopes[side], mode="clip")
    if weights is not None:
        slopes *= weights
    return float(shares @ precisions), slopes


def _shared(marks: np.ndarray, parts: Floats, weights: Weights, size: int) -> Floats:
    """The weight at each mark, when each object gives this part of its own to the next mark."""
    passed = np.bincount(marks, parts if weights is None else parts * weights, size)
    held: Floats = np.bincount(marks, weights, size).astype(float) - passed
    held[1:] += passed[:-1]
    return held


def _behind(masses: Floats) -> Floats:
    """At each mark t, Σ mass(u)·σ(t − u)."""
    total = np.convolve(masses, _CURVE[::-1], "same")
    total[_REACH + 1 :] += np.cumsum(masses)[: -_REACH - 1]
    return total


def _ahead(masses: Floats) -> Floats:
    """At each mark t, Σ mass(u)·σ(u − t)."""
    return _behind(masses[::-1])[::-1]
