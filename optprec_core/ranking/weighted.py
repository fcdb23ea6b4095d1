"""The figures of a ranking that a fit needs, for rows with weights and scores that are checked."""

import numpy as np

from ..arrays import Bools, Floats
from ..data.weights import Weights


def retrieved(y: Bools, scores: Floats, weights: Weights = None) -> tuple[Floats, Floats, Floats]:
    """Each distinct score, best first, and the weight of the positives and of all down to it."""
    order = np.argsort(-scores)
    ordered, counts = scores[order], np.ones(len(y)) if weights is None else weights[order]
    ends = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))
    return ordered[ends], np.cumsum(counts * y[order])[ends], np.cumsum(counts)[ends]


def weighted_mean_precision(y: Bools, scores: Floats, weights: Weights = None) -> float:
    """Eq. 11, as if a row stood there as often as its weight says, which must be above 0."""
    _, hits, everything = retrieved(y, scores, weights)
    return float(np.diff(hits, prepend=0) @ (hits / everything) / hits[-1])
