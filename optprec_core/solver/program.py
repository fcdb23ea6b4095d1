"""One stage's linear program, kept in a single HiGHS model for a whole run.

With p the positives, n the remaining negatives and a the anchor, the program is

    minimise    ‖w‖₁ + C Σ ξᵢ
    subject to  w·nⱼ ≥ θ                          (dual βⱼ)
                w·pᵢ ≤ θ − 1 + ξᵢ,  ξᵢ ≥ 0        (dual αᵢ)
                w·a ≥ 1                           (dual γ)

HiGHS is given its dual, which has d + 1 rows and a column for each object:

    minimise    − Σ αᵢ − γ
    subject to  −1 ≤ Σ βⱼ nⱼ − Σ αᵢ pᵢ + γ a ≤ 1   (dual −w)
                Σ αᵢ − Σ βⱼ = 0                   (dual −θ)
                0 ≤ αᵢ ≤ C,  βⱼ ≥ 0,  γ ≥ 0

A positive with a weight has C times that weight in place of C.

Few of those columns matter. A negative gets one only once a solution has put it on the wrong
side. Where positives are many they share columns, and a group is split only when the margin runs
through it: the slack of a group on one side is that of its mean, times its size. Every solve
starts from the last basis, or with many features from the guess of `interior`.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Ints
from .columns import TOLERANCE, Columns, is_wide
from .grouping import Grouping
from .solution import Solution

_MAX_UNGROUPED_POSITIVES = 500
_ANCHOR_COLUMN = 0
# A wide program is solved afresh after each addition, so it takes this many a feature at once.
_WIDE_BATCH = 6

Deadline = float | Callable[[], float] | None
"""A value of ``time.monotonic()``, or a function that gives one afresh for each program."""


class StageProgram:
    """The program above, for standardised objects.

    Parameters
    ----------
    positives, negatives : ndarray of shape (n, d)
    positive_rows, negative_rows : ndarray of shape (n,)
        The row numbers by which solutions name them.
    C : float
    weights : ndarray of shape (n,), optional
        Those of the positives, all above 0.
    """

    def __init__(
        self,
        positives: Floats,
        negatives: Floats,
        positive_rows: Ints,
        negative_rows: Ints,
        C: float,
        weights: Floats | None = None,
    ) -> None:
        self._positives, self._positive_rows = positives, positive_rows
        self._negatives, self._negative_rows = negatives, negative_rows
        # The variables are the duals over this, so a small C keeps them above HiGHS's tolerances.
        self._unit = min(C * (1.0 if weights is None else float(weights.mean())), 1.0)
        self._weights = weights
        self._cap = C / self._unit
        d = positives.shape[1]
        wide = is_wide(len(positives) + len(negatives), d)
        self._batch = _WIDE_BATCH * d if wide else 2 * d + 28
        self._columns = Columns(d, 1 / self._unit, wide)
        # The anchor's. HiGHS would make room for each entry of a column that began as zeros.
        self._columns.add(np.full((1, d), float(wide)), 0.0, cost=-1.0, upper=0.0)

        # The negatives that have a column, and those columns.
        self._entered = self._negative_columns = np.empty(0, np.int64)
        self._values = np.empty(len(negatives))
        self._removed: list[int] = []
        self._price(negatives.mean(axis=0) - positives.mean(axis=0))
        self._enter(self._lowest(np.arange(len(negatives))))

        most = self._batch if wide else _MAX_UNGROUPED_POSITIVES
        self._grouping = Grouping(positives, len(positives) <= most, weights)
        self._group_columns = self._add_groups(np.arange(len(self._grouping.sizes)))
        self.positive_values = np.empty(len(positives))
        """w·z of each positive, by the last solution."""
        self.n_on_line = 0
        """How many negatives lie on its line."""

    def solve(self, anchor: Floats | None, deadline: Deadline = None) -> Solution:
        """Find the optimum, with the anchor row unless `anchor` is None.

        Raises TimeoutError once ``time.monotonic()`` passes `deadline`.
        """
        self._set_anchor(anchor)
        until = deadline() if callable(deadline) else deadline
        while True:
            optimum = self._columns.solve(until)
            prices, theta = -optimum.duals[:-1], -float(optimum.duals[-1])
            w = np.where(np.abs(prices) > TOLERANCE, prices, 0.0)
            tolerance = TOLERANCE * max(1.0, np.abs(w).sum())
            self._price(w)
            near = np.flatnonzero(self._values < theta + tolerance)
            violated, self.n_on_line = near[self._values[near] < theta - tolerance], len(near)
            entered = self._enter(self._lowest(violated))
            values = np.matmul(self._positives, w, out=self.positive_values)
            if not self._split_groups(theta - 1, tolerance) and not entered:
                break

        columns = optimum.values * self._unit
        beta = columns[self._negative_columns]
        held = np.flatnonzero(beta > TOLERANCE * self._unit)
        held = held[np.argsort(self._negative_rows[self._entered[held]])]
        on_margin = between(values, theta - 1, 1e3 * tolerance)
        on_margin = on_margin[np.argsort(self._positive_rows[on_margin])]
        by_group = columns[self._group_columns] / self._grouping.masses()
        alpha = by_group[self._grouping.group[on_margin]]
        return Solution(
            w=w,
            # The same θ up to the solver's tolerance, but with no negative below it.
            theta=float(self._values.min()),
            objective=-optimum.objective * self._unit,
            support=self._negative_rows[self._entered[held]],
            support_duals=beta[held],
            on_margin=self._positive_rows[on_margin],
            margin_duals=alpha if self._weights is None else alpha * self._weights[on_margin],
            anchor=anchor,
            anchor_dual=float(columns[_ANCHOR_COLUMN]),
        )

    def remove(self, negative: int) -> None:
        """Take the negative at this position out of every later program."""
        self._removed.append(negative)
        self._limit_dual(negative, 0.0)

    def restore(self, negative: int) -> None:
        """Undo `remove`."""
        self._removed.remove(negative)
        self._limit_dual(negative, np.inf)

    def _limit_dual(self, negative: int, upper: float) -> None:
        if len(columns := self._negative_columns[self._entered == negative]):
            self._columns.limit(columns, upper)

    def _set_anchor(self, anchor: Floats | None) -> None:
        self._columns.limit(np.array([_ANCHOR_COLUMN]), 0.0 if anchor is None else np.inf)
        if anchor is not None:
            self._columns.rewrite(_ANCHOR_COLUMN, anchor)

    def _price(self, w: Floats) -> None:
        np.matmul(self._negatives, w, out=self._values)
        self._values[self._removed] = np.inf

    def _lowest(self, candidates: Ints) -> Ints:
        """Pick a batch of the lowest-priced candidates that have no column yet."""
        keep = self._batch + len(self._entered)
        if len(candidates) > keep:
            candidates = candidates[np.argpartition(self._values[candidates], keep)[:keep]]
        if len(candidates):
            candidates = candidates[~np.isin(candidates, self._entered)]
        return candidates[np.argsort(self._values[candidates], kind="stable")[: self._batch]]

    def _enter(self, negatives: Ints) -> bool:
        if len(negatives):
            columns = self._columns.add(self._negatives[negatives], -1.0, cost=0.0, upper=np.inf)
            self._entered = np.append(self._entered, negatives)
            self._negative_columns = np.append(self._negative_columns, columns)
        return len(negatives) > 0

    def _split_groups(self, margin: float, tolerance: float) -> bool:
        """Split each group that has members on both sides of the margin."""
        if not len(changed := self._grouping.split(self.positive_values, margin, tolerance)):
            return False
        self._columns.limit(self._group_columns[changed[changed < len(self._group_columns)]], 0.0)
        self._group_columns = np.resize(self._group_columns, len(self._grouping.sizes))
        self._group_columns[changed] = self._add_groups(changed)
        return True

    def _add_groups(self, groups: Ints) -> Ints:
        upper = self._grouping.masses(groups) * self._cap
        return self._columns.add(-self._grouping.means(groups), 1.0, cost=-1.0, upper=upper)


def between(values: Floats, centre: float, reach: float) -> Ints:
    """Find the values within reach of the centre, without a second array of numbers."""
    return np.flatnonzero((values >= centre - reach) & (values <= centre + reach))
