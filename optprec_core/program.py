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

Few of those columns matter. A negative gets one only once a solution has put it on the wrong
side. Where positives are many they share columns, and a group is split only when the margin runs
through it: the slack of a group on one side is that of its mean, times its size. Every solve
starts from the last basis.
"""

import time
from collections.abc import Callable

import highspy
import numpy as np

from .arrays import Floats, Ints
from .solver import OPTIMAL, new_model, run_model
from .stage import Solution

TOLERANCE = 1e-9
_MAX_UNGROUPED_POSITIVES = 500
_ANCHOR_COLUMN = 0

Deadline = float | Callable[[], float] | None
"""A value of ``time.monotonic()``, or a function that gives one afresh for each program."""


class SolverError(RuntimeError):
    """HiGHS did not reach the optimum of a stage's program."""


class StageProgram:
    """The program above, for standardised objects.

    Parameters
    ----------
    positives, negatives : ndarray of shape (n, d)
    positive_rows, negative_rows : ndarray of shape (n,)
        The row numbers by which solutions name them.
    C : float
    """

    def __init__(
        self,
        positives: Floats,
        negatives: Floats,
        positive_rows: Ints,
        negative_rows: Ints,
        C: float,
    ) -> None:
        self._positives, self._positive_rows = positives, positive_rows
        self._negatives, self._negative_rows = negatives, negative_rows
        # The variables are the duals over this, so a small C keeps them above HiGHS's tolerances.
        self._unit = min(C, 1.0)
        self._cap = C / self._unit
        self._d = d = positives.shape[1]
        self._batch = 2 * d + 28

        self._highs = new_model(
            presolve="off", solver="simplex", dual_feasibility_tolerance=TOLERANCE
        )
        bounds = np.append(np.full(d, 1 / self._unit), 0.0)
        none = np.empty(0, np.int32)
        self._highs.addRows(d + 1, -bounds, bounds, 0, none, none, np.empty(0))
        self._add_columns(np.zeros((1, d)), 0.0, cost=-1.0, upper=0.0)

        # The negatives that have a column, and those columns.
        self._entered = self._negative_columns = np.empty(0, np.int64)
        self._values = np.empty(len(negatives))
        self._removed: list[int] = []
        self._price(negatives.mean(axis=0) - positives.mean(axis=0))
        self._enter(self._lowest(np.arange(len(negatives))))

        n = len(positives)
        self._group = np.arange(n) if n <= _MAX_UNGROUPED_POSITIVES else np.zeros(n, np.intp)
        self._group_columns = self._add_groups(self._group, positives)

    def solve(self, anchor: Floats | None, deadline: Deadline = None) -> Solution:
        """Find the optimum, with the anchor row unless `anchor` is None.

        Raises TimeoutError once ``time.monotonic()`` passes `deadline`.
        """
        self._set_anchor(anchor)
        until = deadline() if callable(deadline) else deadline
        while True:
            w, theta, columns = self._run(until)
            tolerance = TOLERANCE * max(1.0, np.abs(w).sum())
            self._price(w)
            violated = np.flatnonzero(self._values < theta - tolerance)
            entered = self._enter(self._lowest(violated))
            excess = self._positives @ w - (theta - 1)
            if not self._split_groups(excess, tolerance) and not entered:
                break

        beta = columns[self._negative_columns]
        held = np.flatnonzero(beta > TOLERANCE * self._unit)
        held = held[np.argsort(self._negative_rows[self._entered[held]])]
        on_margin = np.flatnonzero(np.abs(excess) <= 1e3 * tolerance)
        on_margin = on_margin[np.argsort(self._positive_rows[on_margin])]
        alpha = columns[self._group_columns] / np.bincount(self._group)
        return Solution(
            w=w,
            # The same θ up to the solver's tolerance, but with no negative below it.
            theta=float(self._values.min()),
            objective=-self._highs.getObjectiveValue() * self._unit,
            support=self._negative_rows[self._entered[held]],
            support_duals=beta[held],
            on_margin=self._positive_rows[on_margin],
            margin_duals=alpha[self._group[on_margin]],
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
        for column in self._negative_columns[self._entered == negative]:
            self._highs.changeColBounds(int(column), 0.0, upper)

    def _run(self, deadline: float | None) -> tuple[Floats, float, Floats]:
        """Solve over the present columns, and return w, θ and the columns' values."""
        highs = self._highs
        if deadline is not None:
            left = max(deadline - time.monotonic(), 0.0)
            highs.setOptionValue("time_limit", highs.getRunTime() + left)
        status = run_model(highs)
        if status == highspy.HighsModelStatus.kTimeLimit:
            raise TimeoutError("The time ran out before this stage was solved.")
        if status != OPTIMAL:
            raise SolverError(
                f"The solver ended with status '{highs.modelStatusToString(status)}' instead of an "
                "optimum. Try a less extreme C, or drop features that nearly repeat each other."
            )
        solution = highs.getSolution()
        prices = -np.array(solution.row_dual)
        w = np.where(np.abs(prices[:-1]) > TOLERANCE, prices[:-1], 0.0)
        return w, float(prices[-1]), np.array(solution.col_value) * self._unit

    def _set_anchor(self, anchor: Floats | None) -> None:
        self._highs.changeColBounds(_ANCHOR_COLUMN, 0.0, 0.0 if anchor is None else np.inf)
        if anchor is not None:
            for row, value in enumerate(anchor.tolist()):
                self._highs.changeCoeff(row, _ANCHOR_COLUMN, value)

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
            columns = self._add_columns(self._negatives[negatives], -1.0, cost=0.0, upper=np.inf)
            self._entered = np.append(self._entered, negatives)
            self._negative_columns = np.append(self._negative_columns, columns)
        return len(negatives) > 0

    def _split_groups(self, excess: Floats, tolerance: float) -> bool:
        """Split each group that has members on both sides of the margin."""
        n_groups = len(self._group_columns)
        if n_groups == len(self._positives):
            return False
        outside = excess > tolerance
        sides = np.zeros((2, n_groups), bool)
        sides[0, self._group[outside]] = True
        sides[1, self._group[excess < -tolerance]] = True
        mixed = sides[0] & sides[1]
        n_mixed = int(mixed.sum())
        if not n_mixed:
            return False

        old = self._group_columns[mixed].astype(np.int32)
        self._highs.changeColsBounds(n_mixed, old, np.zeros(n_mixed), np.zeros(n_mixed))
        members = np.flatnonzero(mixed[self._group])
        halves = (np.cumsum(mixed) - 1)[self._group[members]] + n_mixed * outside[members]
        numbers = np.concatenate([np.flatnonzero(mixed), n_groups + np.arange(n_mixed)])
        self._group[members] = numbers[halves]
        self._group_columns = np.resize(self._group_columns, n_groups + n_mixed)
        self._group_columns[numbers] = self._add_groups(halves, self._positives[members])
        return True

    def _add_groups(self, group: Ints, members: Floats) -> Ints:
        sizes = np.bincount(group)
        sums = np.column_stack([np.bincount(group, feature) for feature in members.T])
        upper = sizes.astype(float) * self._cap
        return self._add_columns(-sums / sizes[:, None], 1.0, cost=-1.0, upper=upper)

    def _add_columns(
        self, features: Floats, balance: float, *, cost: float, upper: float | Floats
    ) -> Ints:
        """Add a dense column for each row of `features`, with `balance` in the last row."""
        n, height = len(features), self._d + 1
        first = self._highs.getNumCol()
        self._highs.addCols(
            n,
            np.full(n, cost),
            np.zeros(n),
            np.full(n, upper, dtype=float),
            n * height,
            np.arange(n, dtype=np.int32) * height,
            np.tile(np.arange(height, dtype=np.int32), n),
            np.column_stack([features, np.full(n, balance)]).ravel(),
        )
        return np.arange(first, first + n)
