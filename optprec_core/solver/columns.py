"""The columns of a stage's program, in HiGHS."""

import time
from importlib.util import find_spec

import highspy
import numpy as np

from ..arrays import Bools, Floats, Ints
from .highs import OPTIMAL, Optimum, SolverError, new_model, run_model

TOLERANCE = 1e-9
# Up to here the simplex method is as quick on its own.
_MOST_NARROW = 200


def is_wide(n_objects: int, d: int) -> bool:
    """Whether an interior-point method should guess the basis. It needs SciPy's dense algebra."""
    return d > _MOST_NARROW and n_objects > max(_MOST_NARROW, d / 3) and bool(find_spec("scipy"))


class Columns:
    """A model whose first d rows lie within ±limit, and whose last is 0. All columns are dense.

    If it is `wide`, it keeps a copy of them, from which to guess the basis before each solve.
    """

    def __init__(self, d: int, limit: float, wide: bool) -> None:
        self.highs = new_model(
            presolve="off", solver="simplex", dual_feasibility_tolerance=TOLERANCE
        )
        bounds, none = np.append(np.full(d, limit), 0.0), np.empty(0, np.int32)
        self.highs.addRows(d + 1, -bounds, bounds, 0, none, none, np.empty(0))
        self._limit, self._wide = limit, wide
        self._entries, self._cost, self._upper = np.empty((0, d + 1)), np.empty(0), np.empty(0)

    def add(self, features: Floats, balance: float, *, cost: float, upper: float | Floats) -> Ints:
        """Add a column for each row of `features`, with `balance` in the last row."""
        n, height = len(features), features.shape[1] + 1
        first, entries = self.highs.getNumCol(), np.column_stack([features, np.full(n, balance)])
        costs, uppers = np.full(n, cost), np.full(n, upper, dtype=float)
        self.highs.addCols(
            n,
            costs,
            np.zeros(n),
            uppers,
            n * height,
            np.arange(n, dtype=np.int32) * height,
            np.tile(np.arange(height, dtype=np.int32), n),
            entries.ravel(),
        )
        if self._wide:
            self._entries = np.vstack([self._entries, entries])
            self._cost, self._upper = np.append(self._cost, costs), np.append(self._upper, uppers)
        return np.arange(first, first + n)

    def limit(self, columns: Ints, upper: float) -> None:
        """Give some columns another upper bound."""
        n = len(columns)
        self.highs.changeColsBounds(n, columns.astype(np.int32), np.zeros(n), np.full(n, upper))
        if self._wide:
            self._upper[columns] = upper

    def rewrite(self, column: int, features: Floats) -> None:
        """Change all but the last entry of a column."""
        for row, value in enumerate(features.tolist()):
            self.highs.changeCoeff(row, column, value)
        if self._wide:
            self._entries[column, :-1] = features

    def solve(self, deadline: float | None) -> Optimum:
        """Find the optimum over the present columns, or raise TimeoutError at `deadline`."""
        if self._wide and (optimum := self._by_guess(deadline)):
            return optimum
        return self._by_simplex(deadline)

    def _by_simplex(self, deadline: float | None) -> Optimum:
        highs = self.highs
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
        values, duals = np.array(solution.col_value), np.array(solution.row_dual)
        return Optimum(values, duals, highs.getObjectiveValue())

    def _by_guess(self, deadline: float | None) -> Optimum | None:
        """Return the optimum if its basis is guessed rightly, or else leave HiGHS at the guess."""
        from .interior import guess_basis
        from .vertex import optimum_at

        free = np.flatnonzero(self._upper)
        program = self._entries[free], self._cost[free], self._upper[free], self._limit
        with np.errstate(all="ignore"):
            guess = guess_basis(*program, deadline)
            optimum = optimum_at(guess, *program, TOLERANCE)
        if optimum is None:
            self._start_from(free, *guess)
            return None
        values = np.zeros(len(self._upper))
        values[free] = optimum.values
        return optimum._replace(values=values)

    def _start_from(self, free: Ints, basic: Bools, at_top: Bools) -> None:
        kinds = highspy.HighsBasisStatus
        by_code = (kinds.kLower, kinds.kUpper, kinds.kBasic)
        codes, columns = np.where(basic, 2, at_top), np.zeros(len(self._upper), int)
        columns[free] = codes[: len(free)]
        basis = highspy.HighsBasis()
        basis.col_status = [by_code[code] for code in columns]
        basis.row_status = [by_code[code] for code in (*codes[len(free) :], 0)]
        # Or HiGHS would factorise it once more, only to check it.
        basis.alien = False
        self.highs.setBasis(basis)
