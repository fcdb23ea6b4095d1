"""Why neither accuracy nor the AUC will do for a search."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools
from ..ranking.precision import Ranking


class Judged(NamedTuple):
    """A ranking as its labels, best first, and three figures for it."""

    labels: Bools
    auc: float
    mean_precision: float
    in_top_ten: int


def two_rankings() -> tuple[Judged, Judged]:
    """Rank 10 positives among 1,000 objects twice, with equally many pairs out of order."""
    return _judged([0] * 8 + [100] * 2), _judged([20] * 10)


def _judged(negatives_ahead: list[int]) -> Judged:
    labels = np.zeros(1000, bool)
    labels[np.arange(len(negatives_ahead)) + negatives_ahead] = True
    ranking = Ranking(labels, -np.arange(len(labels)))
    auc = 1 - ranking.decomposition().negatives_ahead.mean() / ranking.n_negatives
    return Judged(labels, float(auc), ranking.mean_precision, int(labels[:10].sum()))
