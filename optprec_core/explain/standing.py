"""How well the cascade ranks after each stage."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays
from ..ranking import Ranking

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
    """

    mean_precision: float
    chance: float
    recall: float
    precision: float
    step_recalls: Floats
    step_precisions: Floats
    top: dict[int, tuple[int, int]]

    @classmethod
    def of(cls, y: Bools, scores: Floats) -> "Standing":
        """Rank the objects by `scores`."""
        ranking = Ranking(y, scores)
        recalls, precisions = ranking.steps()
        kept = np.linspace(0, len(recalls) - 1, min(len(recalls), _MAX_CORNERS)).round().astype(int)
        hits, misses = map(int, ranking.retrieved(np.nextafter(0.0, 1.0)))
        sizes = [n for n in TOP_SIZES if n < len(y)] or [len(y)]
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
