"""Two rankings of the same objects: how far they differ, and how far that may be chance."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from .precision import Ranking

_RESAMPLES, _FEWEST_RESAMPLES = 1000, 200
_MOST_DRAWS, _DRAWS_AT_ONCE = 10_000_000, 500_000
CLEAR_LEAD = 2.33
"""The `lead_of_positives` that one random ranking in a hundred exceeds."""


class Difference(NamedTuple):
    """One figure of each ranking, and a 95% interval for the first less the second."""

    first: float
    second: float
    low: float
    high: float


class Paired(NamedTuple):
    """The difference in mean precision, and in the number of positives among the best n."""

    mean_precision: Difference
    in_top: Difference


def compare_rankings(
    y_true: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    n: int,
    *,
    pos_label: Any = 1,
    random_state: int = 0,
) -> Paired:
    """Compare two models' scores for the same objects, both high for the class `pos_label`.

    The intervals are the percentiles of a bootstrap that draws each class apart, and judges both
    models on the same draws. They cover the luck of these objects, not that of the models'
    training, and are too narrow with fewer than about ten positives. Objects that tie across the
    n-th place count by their share.

    Examples
    --------
    >>> found = compare_rankings([1, 1, 0, 0], [4, 3, 2, 1], [4, 1, 3, 2], n=2)
    >>> found.mean_precision[:2], found.in_top[:2]
    ((1.0, 0.75), (2.0, 1.0))
    """
    if n < 1:
        raise ValueError(f"n is {n}: pass the size of the top, from 1.")
    for scores in (first, second):
        Ranking(y_true, scores, pos_label=pos_label)
    y, rng = np.asarray(y_true) == pos_label, np.random.default_rng(random_state)
    rankings = [_Groups(y, np.asarray(scores, float), n) for scores in (first, second)]
    total = int(np.clip(_MOST_DRAWS // len(y), _FEWEST_RESAMPLES, _RESAMPLES))
    batch, differences = max(_DRAWS_AT_ONCE // len(y), 1), []
    for start in range(0, total, batch):
        size = min(batch, total - start)
        draws = [rng.integers(max(m, 1), size=(size, m)) for m in (y.sum(), (~y).sum())]
        differences.append(rankings[0].figures(*draws) - rankings[1].figures(*draws))
    lows, highs = np.percentile(np.hstack(differences), [2.5, 97.5], axis=1)
    ones, others = (each.as_it_is() for each in rankings)
    return Paired(
        *(Difference(*map(float, row)) for row in zip(ones, others, lows, highs, strict=True))
    )


def positives_in_top(y: Bools, scores: Floats, n: int) -> float:
    """Count the positives among the best n. Objects that tie across the edge count by share."""
    return float(_Groups(y, scores, n).as_it_is()[1])


def shared_ranks(scores: Floats) -> Ints:
    """Each object's rank from 1. Those that tie share the last rank of their group."""
    return np.searchsorted(np.sort(-scores), -scores, side="right")


def lead_of_positives(y: Bools, scores: Floats) -> float:
    """How far the positives rank above the negatives, in standard deviations of a random order.

    This is the z of Mann and Whitney's test, on the objects whose score is not NaN.
    """
    y, scores = y[~np.isnan(scores)], scores[~np.isnan(scores)]
    if y.all() or not y.any() or (scores == scores[0]).all():
        return 0.0
    ranks = shared_ranks(-scores) - shared_ranks(scores)
    return float(np.corrcoef(y, ranks)[0, 1] * np.sqrt(len(y) - 1))


def positives_first(data: Dataset) -> tuple[Floats, bool]:
    """The data's scores, and whether they were reversed, since they clearly favour the negatives.

    Raises a ValueError if the negatives are of several classes. The reverse of one class's scores
    then says little about another.
    """
    assert data.scores is not None
    if lead_of_positives(data.y, data.scores) > -CLEAR_LEAD:
        return data.scores, False
    if data.class_names[0] in ("other", f"not {data.class_names[1]}"):
        raise ValueError(
            f"These scores are low for “{data.class_names[1]}”. Are they for another class? Give "
            "scores that are high for this one."
        )
    return -data.scores, True


def disagreements(first: Floats, second: Floats, most: int) -> Ints:
    """The objects whose two ranks differ by the largest factor, the largest first.

    By a factor, since 3 against 300 matters more to a reader than 2,000 against 2,500.
    """
    factors = np.abs(np.log(shared_ranks(first) / shared_ranks(second)))
    rows = np.argsort(-factors, kind="stable")[:most]
    return rows[factors[rows] > 0]


class _Groups:
    """A ranking as groups of equal scores, in which any resample can be counted unsorted.

    Negatives that lie between the same two positives are merged, which changes neither figure.
    """

    def __init__(self, y: Bools, scores: Floats, n: int) -> None:
        levels = np.unique(-scores[y])
        groups = np.searchsorted(levels, -scores) + np.searchsorted(levels, -scores, "right")
        self._sides = groups[y], groups[~y]
        self._size, self._n = 2 * len(levels) + 1, n

    def as_it_is(self) -> Floats:
        return self.figures(*(np.arange(len(side))[None] for side in self._sides))[:, 0]

    def figures(self, *draws: Ints) -> Floats:
        """Both figures for each row of draws, which number the positives and the negatives."""
        starts = np.arange(len(draws[0]))[:, None] * self._size
        good, bad = (
            np.bincount(
                (side[drawn.astype(np.intp)] + starts).ravel(), minlength=starts.size * self._size
            ).reshape(-1, self._size)
            for side, drawn in zip(self._sides, draws, strict=True)
        )
        sizes = good + bad
        found, read = good.cumsum(axis=1), sizes.cumsum(axis=1)
        precision = (good * (found / np.maximum(read, 1))).sum(axis=1) / found[:, -1]
        within = np.clip(self._n - (read - sizes), 0, sizes) / np.maximum(sizes, 1)
        return np.array([precision, (good * within).sum(axis=1)])
