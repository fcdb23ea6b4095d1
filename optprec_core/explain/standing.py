"""How well the cascade ranks after each stage."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays
from ..ranking.precision import Ranking
from .listing import Listing

TOP_SIZES = (5, 10, 20, 30, 50, 100, 200, 500, 1000)
_MAX_CORNERS = 400


@dataclass(frozen=True, eq=False)
class Standing(FrozenArrays):
    """The quality of one ranking, whose scores above 0 are the predicted positives.

    Attributes
    ----------
    mean_precision, chance : float
    recall, precision : float
        The operating point. The precision is NaN while nothing is accepted.
    step_recalls, step_precisions : ndarray
        The corners of the precision-recall curve, thinned evenly if there are very many. They are
        only drawn, and a server keeps them for every stage, so they have single precision.
    top : {n: (positives, objects)}
        What the best n hold. There are more than n objects when others tie with the n-th.
    listing : Listing or None
        The head of the ranking, if it was asked for.
    n_overtaken : int
        How many positives have more negatives at or before them than after the stage before.
    """

    mean_precision: float
    chance: float
    recall: float
    precision: float
    step_recalls: np.ndarray
    step_precisions: np.ndarray
    top: dict[int, tuple[int, int]]
    listing: Listing | None = None
    n_overtaken: int = 0

    @classmethod
    def of(cls, y: Bools, scores: Floats) -> "Standing":
        """Rank the objects by `scores`."""
        return Standings(y).after(scores)


class Standings:
    """Judges one set of objects stage after stage, and lists the best `n_listed` each time."""

    def __init__(self, y: Bools, n_listed: int = 0) -> None:
        self._y, self._n_listed = y, n_listed
        self._ahead = np.full(len(y), len(y))
        n = int(y.sum())
        self._corners = np.linspace(0, n - 1, min(n, _MAX_CORNERS)).round().astype(int)
        self._sizes = [size for size in TOP_SIZES if size < len(y)] or [len(y)]

    def after(self, scores: Floats) -> Standing:
        """Judge the scores that the next stage leads to."""
        ranking = Ranking(self._y, scores, pos_label=True)
        terms = ranking.decomposition()
        n_overtaken = int(np.count_nonzero(terms.negatives_ahead > self._ahead[terms.rows]))
        self._ahead[terms.rows], precisions = terms.negatives_ahead, terms.precisions
        hits, misses = map(int, ranking.retrieved(np.nextafter(0.0, 1.0)))
        good, bad = (counts.tolist() for counts in ranking.top(self._sizes))
        return Standing(
            mean_precision=float(precisions.mean()),
            chance=ranking.chance,
            recall=hits / ranking.n_positives,
            precision=hits / (hits + misses) if hits + misses else np.nan,
            step_recalls=(terms.ranks[self._corners] / ranking.n_positives).astype(np.float32),
            step_precisions=precisions[self._corners].astype(np.float32),
            top={n: (g, g + b) for n, g, b in zip(self._sizes, good, bad, strict=True)},
            listing=Listing.of(self._y, scores, self._n_listed) if self._n_listed else None,
            n_overtaken=n_overtaken,
        )
