"""How well the cascade ranks after each stage."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays
from ..ranking import Ranking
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
        The corners of the precision-recall curve, thinned evenly if there are very many.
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
    step_recalls: Floats
    step_precisions: Floats
    top: dict[int, tuple[int, int]]
    listing: Listing | None = None
    n_overtaken: int = 0

    @classmethod
    def of(cls, y: Bools, scores: Floats) -> "Standing":
        """Rank the objects by `scores`."""
        return cls._of(Ranking(y, scores), len(y))

    @classmethod
    def _of(cls, ranking: Ranking, n_objects: int) -> "Standing":
        recalls, precisions = ranking.steps()
        kept = np.linspace(0, len(recalls) - 1, min(len(recalls), _MAX_CORNERS)).round().astype(int)
        hits, misses = map(int, ranking.retrieved(np.nextafter(0.0, 1.0)))
        sizes = [n for n in TOP_SIZES if n < n_objects] or [n_objects]
        good, bad = ranking.top(sizes)
        return cls(
            mean_precision=float(precisions.mean()),
            chance=ranking.chance,
            recall=hits / ranking.n_positives,
            precision=hits / (hits + misses) if hits + misses else np.nan,
            step_recalls=recalls[kept],
            step_precisions=precisions[kept],
            top={n: (int(g), int(g + b)) for n, g, b in zip(sizes, good, bad, strict=True)},
        )


class Standings:
    """Judges one set of objects stage after stage, and lists the best `n_listed` each time."""

    def __init__(self, y: Bools, n_listed: int = 0) -> None:
        self._y, self._n_listed = y, n_listed
        self._ahead = np.full(int(y.sum()), len(y))

    def after(self, scores: Floats) -> Standing:
        """Judge the scores that the next stage leads to."""
        ranking = Ranking(self._y, scores)
        _, ahead = ranking.retrieved(scores[self._y])
        n_overtaken, self._ahead = int((ahead > self._ahead).sum()), ahead
        listing = Listing.of(self._y, scores, self._n_listed) if self._n_listed else None
        return replace(Standing._of(ranking, len(scores)), listing=listing, n_overtaken=n_overtaken)
