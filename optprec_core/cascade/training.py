"""The training set as the cascade sees it: all positives, and the negatives that remain."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..data.scaling import Scaling
from ..data.weights import Weights, counted, of_rows, weighted_medians
from ..solver.columns import TOLERANCE
from ..solver.logistic import logistic_weights
from ..solver.program import Deadline, StageProgram, between
from ..solver.row_order import by_value
from ..solver.solution import Solution
from .settings import Settings
from .stage import Centres, Fallback, project

COINCIDENT = 1e-6
"""Class centres closer than this, in standardised units, give the anchor no direction."""
# A line rests on at most one negative for each feature, unless rows repeat or lie on a grid.
_MOST_EXTRA_ON_LINE = 10


class Line(NamedTuple):
    """A solved program in the data's units, with the positives that it accepts."""

    solution: Solution
    centres: Centres | None
    weights: Floats
    threshold: float
    accepted: Bools


class TrainingSet:
    """Solves stage programs for (X, y), and removes negatives between them.

    A row's weight is how often it counts in the scaling and the anchor, and for a positive in the
    slack. A row of weight 0 is left out, and the others keep their numbers.
    """

    def __init__(self, X: Floats, y: Bools, settings: Settings, weights: Weights = None) -> None:
        self.X, self.y, self.settings, self.weights = X, y, settings, weights
        kept, kept_weights = counted(weights)
        self._weights = None if kept_weights is None else weights
        counts = np.full(len(y), True) if weights is None else weights > 0
        self.positive_rows = np.flatnonzero(y & counts)
        self._X_positive = X.take(self.positive_rows, axis=0)
        in_order, order = by_value(X[kept])
        if order is None:
            rows: Ints | slice = kept
            positive_rows, self.negative_rows = self.positive_rows, np.flatnonzero(~y & counts)
        else:
            rows = np.flatnonzero(counts)[order]
            positive_rows, self.negative_rows = rows[y[rows]], rows[~y[rows]]
        self._scaling = Scaling.of(in_order, of_rows(self._weights, rows))
        self._by_row = None if order is None else np.argsort(self.negative_rows)
        self._positives = self._scaling.apply(X.take(positive_rows, axis=0))
        self._negatives = self._scaling.apply(X.take(self.negative_rows, axis=0))
        self._positive_weights = of_rows(self._weights, positive_rows)
        self._positive_mean = np.average(self._positives, axis=0, weights=self._positive_weights)
        self._negative_sum = self._negatives.sum(axis=0)
        self._removed: list[int] = []
        self._program = StageProgram(
            self._positives,
            self._negatives,
            positive_rows,
            self.negative_rows,
            float(settings.C),
            self._positive_weights,
        )

    @cached_property
    def twin(self) -> "TrainingSet":
        """Another for trials. Where optima tie, a trial here would change the next stage's."""
        return TrainingSet(self.X, self.y, self.settings, self.weights)

    def share(self, positives: Bools) -> float:
        """The part of all positives, by weight, that these are. It is 1 only if they are all."""
        if self._weights is None:
            return int(np.count_nonzero(positives)) / len(positives)
        share = np.average(positives, weights=self._weights[self.positive_rows])
        return 1.0 if positives.all() else min(float(share), 1 - 1e-15)

    @property
    def n_negatives(self) -> int:
        """How many negatives remain."""
        return len(self._negatives) - len(self._removed)

    def solve(self, deadline: Deadline = None) -> Line:
        """Find the best line that keeps every remaining negative out."""
        if not self.settings.anchor or not _apart(means := self._between_means()):
            return self._line(None, None, deadline)
        line = self._line(means, "means", deadline)
        # A feature that is 0 for nearly every object can meet the anchor alone, with everything
        # else tied on the line. It does not move the medians.
        if not line.accepted.any() and _apart(medians := self._between_medians()):
            return self._line(medians, "medians", deadline)
        return line

    def most_obstructive(self, solution: Solution) -> int:
        """Name the negative with the largest dual.

        Of equal duals, the one furthest in the direction from the negatives' mean to the
        positives' wins, and then the first in the order of `by_value`. When w = 0 the duals are
        not unique, so all count as equal.
        """
        towards_negatives = self._between_means()
        positions = np.sort(self._positions(solution.strongest))
        if solution.w.any() and len(positions):
            rows = self.negative_rows[positions]
            depth = self._negatives[positions] @ towards_negatives
        else:
            rows = self.negative_rows
            depth = self._negatives @ towards_negatives
            depth[self._removed] = np.inf
        return int(rows[np.argmax(depth <= depth.min() + 1e-12)])

    def fallback(self, solution: Solution) -> Fallback | None:
        """What is to rank the objects that the line just solved for would tie, if it ties many.

        The paper's own program is left as it is.
        """
        n = self._program.n_on_line
        if solution.anchor is None or n <= len(solution.w) + _MOST_EXTRA_ON_LINE:
            return None
        return Fallback(*self._logistic, n)

    def remove(self, row: int) -> None:
        """Take the negative with this row number out of every later program."""
        position = int(self._positions(row))
        self._removed.append(position)
        self._negative_sum -= self._negatives[position]
        self._program.remove(position)

    def remove_only(self, rows: Sequence[int]) -> None:
        """Have just the negatives with these row numbers out, and bring any others back."""
        gone = self.negative_rows[self._removed].tolist()
        for row, position in zip(gone, self._removed.copy(), strict=True):
            if row not in rows:
                self._removed.remove(position)
                self._negative_sum += self._negatives[position]
                self._program.restore(position)
        for row in rows:
            if row not in gone:
                self.remove(row)

    def _positions(self, rows: ArrayLike) -> Ints:
        """Find where the negatives with these row numbers stand among the negatives."""
        ranks: Ints = np.searchsorted(self.negative_rows, np.asarray(rows), sorter=self._by_row)
        return ranks if self._by_row is None else self._by_row[ranks]

    def _line(self, anchor: Floats | None, centres: Centres | None, deadline: Deadline) -> Line:
        solution = self._program.solve(anchor, deadline)
        # A positive that ties with the support negatives must not get in by the solver's rounding.
        theta = solution.theta - TOLERANCE * np.abs(solution.w).sum()
        weights, threshold = self._scaling.restore(solution.w, theta)
        if self._by_row is not None:
            accepted = project(self._X_positive, weights) < threshold
            return Line(solution, centres, weights, threshold, accepted)
        # In a long table the program's own values settle all but those within rounding of the line.
        values = self._program.positive_values
        doubt = 4 * self._scaling.rounding(weights) + 1e-6 * (1 + np.abs(solution.w).sum())
        accepted, close = values < theta, between(values, theta, doubt)
        accepted[close] = project(self._X_positive[close], weights) < threshold
        return Line(solution, centres, weights, threshold, accepted)

    def _remaining_weights(self) -> Weights:
        """The negatives' weights, with 0 for those that are removed."""
        if (weights := of_rows(self._weights, self.negative_rows)) is not None:
            weights[self._removed] = 0
        return weights

    def _between_means(self) -> Floats:
        if (weights := self._remaining_weights()) is not None:
            return weights @ self._negatives / weights.sum() - self._positive_mean
        return self._negative_sum / self.n_negatives - self._positive_mean

    def _between_medians(self) -> Floats:
        if (weights := self._remaining_weights()) is not None:
            return weighted_medians(self._negatives, weights) - self._positive_median
        n = self.n_negatives
        middle = self._order_statistic((n - 1) // 2) + self._order_statistic(n // 2)
        return middle / 2 - self._positive_median

    def _order_statistic(self, rank: int) -> Floats:
        """Find each feature's value at this rank among the remaining negatives, without sorting."""
        gone = self._negatives[self._removed]
        features = np.arange(gone.shape[1])
        ranks = np.full(len(features), rank)
        while True:
            values: Floats = self._sorted_negatives[ranks, features]
            shifted = rank + (gone <= values).sum(axis=0)
            if (shifted == ranks).all():
                return values
            ranks = shifted

    @cached_property
    def _logistic(self) -> tuple[Floats, float]:
        Z = np.vstack([self._positives, self._negatives])
        weights = of_rows(self._weights, self.negative_rows)
        if weights is not None and self._positive_weights is not None:
            weights = np.append(self._positive_weights, weights)
        w, intercept = logistic_weights(Z, np.arange(len(Z)) < len(self._positives), weights)
        return self._scaling.restore(-w, intercept)

    @cached_property
    def _sorted_negatives(self) -> Floats:
        return np.sort(self._negatives, axis=0)

    @cached_property
    def _positive_median(self) -> Floats:
        if self._positive_weights is not None:
            return weighted_medians(self._positives, self._positive_weights)
        return np.median(self._positives, axis=0)


def _apart(difference: Floats) -> bool:
    return bool(np.abs(difference).max() > COINCIDENT)
