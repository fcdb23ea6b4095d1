"""The rows from which an ensemble draws its members, and on which it measures them."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.weights import Weights, counted
from ..ranking.weighted import retrieved
from ..solver.row_order import by_value

BATCH_ROWS = 2048
"""Members score so many rows at a time, which stay in the processor's cache."""
_MOST_OF_A_CLASS, _FEW_VALUES = 25_000, 16
# The ratio of any two weights then fits in a float.
_LIGHTEST = 1e-100


@dataclass(frozen=True)
class ScoringSample:
    """A bounded sample of the training set, in which each row counts for `counts` rows.

    `rows` has their numbers in the training set. A positive and a negative with the same features
    have the same number in `points`, and are held out together.
    """

    rows: Ints
    X: Floats
    y: Bools
    counts: Floats
    points: Ints

    @classmethod
    def of(cls, X: Floats, y: Bools, weights: Weights, rng: np.random.Generator) -> "ScoringSample":
        """Merge equal rows, so that a weight is the same as copies, and row order has no say.

        A table that is too long to sort is left as it is.
        """
        kept, weights = counted(weights)
        rows, X, y = np.arange(len(y))[kept], X[kept], y[kept]
        counts = np.ones(len(y)) if weights is None else weights
        whole = cls(rows, X, y, counts, rows)
        X, order = by_value(X)
        if order is not None:
            points = np.cumsum(np.append(False, (X[1:] != X[:-1]).any(axis=1)))
            _, firsts, places = np.unique(
                2 * points + y[order], return_index=True, return_inverse=True
            )
            merged = whole._at(order[firsts], np.bincount(places, counts[order]).astype(float))
            whole = replace(merged, points=points[firsts])
        # Shares that add up to 1 would leave a member with one row of each class.
        counts = whole.counts.clip(_LIGHTEST)
        unit = min(1, *(counts[side].mean() for side in whole.sides()))
        whole = replace(whole, counts=counts / unit)
        return (whole._in_copies() if whole._is_coarse() else whole).thinned(_MOST_OF_A_CLASS, rng)

    def sides(self, allowed: Bools | bool = True) -> tuple[Ints, Ints]:
        """The places of the positives and of the negatives."""
        return np.flatnonzero(self.y & allowed), np.flatnonzero(~self.y & allowed)

    def batches(self) -> list[Floats]:
        """X in parts."""
        return np.split(self.X, range(BATCH_ROWS, len(self.X), BATCH_ROWS))

    def draw(self, among: Ints, n: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Draw n times in proportion to the counts, and tell which rows came, and how often.

        The draws are evenly spaced over the shuffled rows, so a row comes twice only if its share
        is more than one draw's.
        """
        shuffled = rng.permutation(among)
        ends = np.cumsum(self.counts[shuffled])
        hits = ends[:-1].searchsorted((np.arange(n) + rng.random()) * (ends[-1] / n), "right")
        places, times = np.unique(shuffled[hits], return_counts=True)
        return places, times.astype(float)

    def thinned(self, most: int, rng: np.random.Generator) -> "ScoringSample":
        """Keep at most this many rows of each class."""
        places, counts = [], []
        for side in self.sides():
            own = self.counts[side]
            if len(side) > most:
                side, times = self.draw(side, most, rng)
                own = times * (own.sum() / most)
            places.append(side)
            counts.append(own)
        return self._at(np.concatenate(places), np.concatenate(counts))

    def folds(self, n: int, rng: np.random.Generator) -> Ints:
        """Deal the points out over n folds, each class evenly, and give each row's fold."""
        _, point = np.unique(self.points, return_inverse=True)
        # Points of both classes come between those of one.
        share = np.bincount(point, self.y) / np.bincount(point)
        order = np.lexsort([rng.random(len(share)), share])
        return np.argsort(order)[point] % n

    def unseen_by(self, places: Ints) -> Bools:
        """Mark the rows that have no equal among those that a member drew."""
        return ~np.isin(self.points, self.points[places])

    def moments(self, scores: Floats) -> tuple[float, float]:
        """The mean and the deviation of the rows' scores, over the training set."""
        mean = np.average(scores, weights=self.counts)
        spread = np.sqrt(np.average((scores - mean) ** 2, weights=self.counts))
        return float(mean), float(spread)

    def best_cut(self, scores: Floats) -> float:
        """Find the cut in these scores that has the best F1."""
        cuts, hits, everything = retrieved(self.y, scores, self.counts)
        best = int(np.argmax(hits / (everything + hits[-1])))
        return float(cuts[best : best + 2].mean())

    def _is_coarse(self) -> bool:
        """Whether rows repeat because the features have few values. New rows then repeat them."""
        repeats = all(self.counts[side].mean() >= 2 for side in self.sides())
        return repeats and all(len(np.unique(column)) <= _FEW_VALUES for column in self.X.T)

    def _in_copies(self) -> "ScoringSample":
        """Make each count that many rows, which are drawn and held out one by one."""
        unit = max(1, self.counts.sum() / _MOST_OF_A_CLASS)
        n = np.ceil(self.counts / unit).astype(int)
        copies = self._at(np.repeat(np.arange(len(n)), n), np.repeat(self.counts / n, n))
        return replace(copies, points=np.arange(n.sum()))

    def _at(self, places: Ints, counts: Floats) -> "ScoringSample":
        X, y = self.X.take(places, axis=0), self.y[places]
        return ScoringSample(self.rows[places], X, y, counts, self.points[places])
