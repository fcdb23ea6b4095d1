"""The figures of a ranking that a fit needs, for rows with weights and scores that are checked."""

import numpy as np

from ..arrays import Bools, Floats
from ..data.weights import Weights, of_rows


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


def best_cut(y: Bools, scores: Floats, weights: Weights = None) -> float:
    """The threshold with the best F1 score, midway between two scores."""
    # Only a cut just below a positive can be the best.
    high = scores >= scores[y].min()
    cuts, hits, everything = retrieved(y[high], scores[high], of_rows(weights, high))
    f1 = 2 * hits / (everything + hits[-1])
    last = cuts[np.argmax(f1 >= f1.max() - 1e-12)]
    below = scores[scores < last]
    middle = last / 2 + below.max() / 2 if len(below) else last - (np.ptp(scores) or 1.0) / 20
    return float(min(middle, np.nextafter(last, -np.inf)))
