"""How good a ranking is: mean precision, the precision-recall curve and the sets E_k.

High scores come first. An object tied with another is retrieved with it, so row order never
matters. Equation numbers are those of Tax, Loog and Duin, who call these sets S_k.
We keep that name for the positives that stage k captures.
"""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, FrozenArrays, Ints
from ..data.labels import checked_labels


class Curve(NamedTuple):
    """A precision-recall curve: one point for each distinct score, the best first."""

    precision: Floats
    recall: Floats
    thresholds: Floats


@dataclass(frozen=True, eq=False)
class Decomposition(FrozenArrays):
    """The terms of eq. 14, one for each positive, the best first.

    Attributes
    ----------
    rows : ndarray
        The positive's row number.
    ranks : ndarray
        i, its rank among the positives. Tied positives all take the last rank of their group.
    negatives_ahead : ndarray
        k, the number of negatives ranked at or before it.
    """

    rows: Ints
    ranks: Ints
    negatives_ahead: Ints

    @property
    def precisions(self) -> Floats:
        """i / (i + k). Their mean is the mean precision."""
        return self.ranks / (self.ranks + self.negatives_ahead)

    @property
    def sizes(self) -> Ints:
        """m_k = |E_k|, for k from 0 to the last set that is not empty."""
        return np.bincount(self.negatives_ahead)

    @property
    def sets(self) -> dict[int, Ints]:
        """The row numbers in each E_k (eq. 13) that is not empty, by k."""
        ks, starts = np.unique(self.negatives_ahead, return_index=True)
        return dict(zip(ks.tolist(), np.split(self.rows, starts[1:]), strict=True))


class Ranking:
    """Objects sorted by score once, to be asked many questions.

    The parameters are those of :func:`mean_precision`.
    """

    def __init__(self, y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = 1) -> None:
        labels, scores = checked_scores(y_true, y_score)
        is_positive = labels == pos_label
        if not is_positive.any():
            raise ValueError(
                f"Mean precision needs a positive, but no label equals {pos_label!r}: "
                "pass the label of the class to retrieve as pos_label."
            )
        rows = np.flatnonzero(is_positive)
        self._positive_rows = rows[np.argsort(-scores[rows], kind="stable")]
        # Negated, so that they ascend as `searchsorted` wants.
        self._positives = -scores[self._positive_rows]
        self._negatives = np.sort(-scores[~is_positive])
        self.n_positives = len(self._positives)
        self.n_negatives = len(self._negatives)

    @property
    def chance(self) -> float:
        """The share of positives, which is the precision of retrieving everything."""
        return self.n_positives / (self.n_positives + self.n_negatives)

    @property
    def mean_precision(self) -> float:
        """Eq. 11."""
        return float(self.decomposition().precisions.mean())

    def retrieved(self, thresholds: ArrayLike) -> tuple[Ints, Ints]:
        """Count the positives and the negatives that score at least each threshold."""
        cuts = -np.asarray(thresholds, dtype=self._positives.dtype)
        return (
            np.searchsorted(self._positives, cuts, side="right"),
            np.searchsorted(self._negatives, cuts, side="right"),
        )

    def top(self, n: ArrayLike) -> tuple[Ints, Ints]:
        """Count the positives and negatives among the best n and those tied with the n-th."""
        most = int(np.max(n))
        best = np.sort(np.concatenate([self._positives[:most], self._negatives[:most]]))
        return self.retrieved(-best[np.minimum(n, len(best)) - 1])

    def decomposition(self) -> Decomposition:
        """Eq. 13 and 14."""
        return Decomposition(self._positive_rows, *self.retrieved(-self._positives))

    def curve(self) -> Curve:
        """Eq. 10 at every distinct score."""
        thresholds = -np.union1d(self._positives, self._negatives)
        positives, negatives = self.retrieved(thresholds)
        return Curve(positives / (positives + negatives), positives / self.n_positives, thresholds)

    def steps(self) -> tuple[Floats, Floats]:
        """Return the recall and precision at each positive: the corners of a staircase.

        Each precision holds from the previous recall up to its own, so the area under the
        staircase is the mean precision.
        """
        terms = self.decomposition()
        return terms.ranks / self.n_positives, terms.precisions


def mean_precision(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = 1) -> float:
    """Compute the precision at each positive, averaged over the positives (eq. 11).

    It is neither a trapezoid nor interpolated, and equals scikit-learn's
    ``average_precision_score``.

    Parameters
    ----------
    y_true : array-like of shape (n_objects,)
        Labels. Every label other than `pos_label` is a negative.
    y_score : array-like of shape (n_objects,)
        Scores, high first. Integers are compared exactly, however large.
    pos_label : default=1
        The class to retrieve.

    Examples
    --------
    >>> mean_precision([0, 1, 0, 1], [4, 3, 2, 1])
    0.5
    """
    return Ranking(y_true, y_score, pos_label=pos_label).mean_precision


def precision_recall_curve(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = 1) -> Curve:
    """Compute precision and recall at every distinct score, with no invented first point.

    The parameters are those of :func:`mean_precision`.
    """
    return Ranking(y_true, y_score, pos_label=pos_label).curve()


def decompose(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = 1) -> Decomposition:
    """Sort the positives into the sets E_k, by the number of negatives at or before them.

    The parameters are those of :func:`mean_precision`.

    Examples
    --------
    >>> decompose([1, 1, 1, 0, 1, 1], [6, 5, 4, 3, 2, 1]).sizes
    array([3, 2])
    """
    return Ranking(y_true, y_score, pos_label=pos_label).decomposition()


def checked_scores(y_true: ArrayLike, y_score: ArrayLike) -> tuple[np.ndarray, Floats]:
    """Return both as arrays, or say why these are not a label and a score for each object."""
    labels = checked_labels(y_true)
    try:
        scores = np.asarray(y_score, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError("y_score holds something that is not a number: pass scores.") from error
    if labels.ndim != 1 or labels.shape != scores.shape:
        raise ValueError(
            f"y_true has shape {labels.shape} and y_score {scores.shape}: "
            "pass one label and one score for each object."
        )
    if np.isnan(scores).any():
        raise ValueError("A score is NaN, which has no rank: drop that object or give it a score.")
    return labels, _exact(y_score, scores)


def _exact(given: ArrayLike, floats: Floats) -> np.ndarray:
    """Keep as Python's own numbers any integers that are too large for floats to tell apart."""
    if given is floats or np.abs(floats).max(initial=0) < 2.0**53:
        return floats
    numbers = np.asarray(given, dtype=object)
    if not any(isinstance(number, Integral) for number in numbers):
        return floats
    return np.array([int(n) if isinstance(n, Integral) else float(n) for n in numbers], object)
