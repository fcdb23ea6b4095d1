"""Which negatives the missing mean precision is owed to."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from .precision import Ranking, checked_scores


def precision_lost(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = 1) -> Floats:
    """Split 1 − mean precision among the negatives, ties included.

    A positive with i positives and c negatives at or before it loses c / (i + c) of its
    precision, and each of those negatives is charged an equal part of that. A negative's cost is
    a share of the loss. It is not what deleting that negative would gain.

    The parameters are those of :func:`mean_precision`.

    Returns
    -------
    ndarray of shape (n_objects,)
        Each object's cost, which is 0 for a positive. They add up to 1 − mean precision.

    Examples
    --------
    >>> precision_lost([0, 1, 0, 1, 0], [5, 4, 3, 2, 1]).tolist()
    [0.375, 0.0, 0.125, 0.0, 0.0]
    """
    labels, scores = checked_scores(y_true, y_score)
    terms = Ranking(labels, scores, pos_label=pos_label).decomposition()
    negatives = np.delete(np.arange(len(scores)), terms.rows)
    parts = 1 / (terms.ranks + terms.negatives_ahead) / len(terms.rows)
    by_count = np.bincount(terms.negatives_ahead, parts, minlength=len(negatives) + 1)
    # The j-th negative is charged by every positive that has at least j ahead.
    costs = np.zeros(len(scores))
    costs[negatives[np.argsort(scores[negatives])]] = np.cumsum(by_count[:0:-1])
    return costs
