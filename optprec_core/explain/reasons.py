"""Why each stage of a run came out as it did: the numbers that the mode Why? shows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..cascade.certificate import remaining_rows
from ..data.scaling import Scaling
from .balance import Balance, stage_balance
from .depth import shallowest_lines
from .run import Run
from .turning import Costs, direction_costs

WIDEST_TURN = 100
"""In degrees, either way."""
# The points that are projected in all, and the pairs of points whose angle is taken.
_MOST_PROJECTIONS, _MOST_PAIRS = 80_000_000, 15_000_000


class Turns(NamedTuple):
    """The costs of turning a stage's line, whose w has this `angle` in standardised units."""

    angle: float
    costs: Costs


@dataclass(frozen=True, eq=False)
class Reason:
    """One stage.

    Attributes
    ----------
    balance : Balance
    nearest : int or None
        Of two supports of a line in the plane, the one that is nearer to the centre of the push,
        both in standardised units and in the data's.
    centres : ndarray or None
        For a line in the plane, what its anchor joins: the negatives' centre, and the positives'.
    turns : Turns or None
    """

    balance: Balance
    nearest: int | None = None
    centres: Floats | None = None
    turns: Turns | None = None


class Reasons:
    """The `stages` of a run. A line in the plane is turned by each of `degrees`, if any."""

    def __init__(self, run: Run) -> None:
        self._run, self._X, self._y = run, run.features(run.training.X), run.training.y
        self.flat = run.feature_map is None and self._X.shape[1] == 2
        self.scaling = Scaling.of(self._X)
        self.degrees: Ints = np.empty(0, np.int64)
        work = 2 * WIDEST_TURN * len(self._X) * len(run.stages)
        steps = [step for step in (1, 2, 5, 10) if work <= step * _MOST_PROJECTIONS]
        if self.flat and steps and self.scaling.factor.all():
            self.degrees = np.arange(-WIDEST_TURN, WIDEST_TURN + 1, steps[0])
        self._captured_at = np.full(len(self._y), len(run.stages))
        for stage in run.stages:
            self._captured_at[stage.captured] = stage.index
        self.stages = [self._reason(k) for k in range(len(run.stages))]

    def depths(self) -> tuple[Ints, Floats] | None:
        """The `shallowest_lines`, if there are two features and not too many points."""
        X, y = self._run.guard(self._run.training.X), self._y
        if X.shape[1] != 2 or int(y.sum()) * int((~y).sum()) > _MOST_PAIRS:
            return None
        return shallowest_lines(X, y)

    def _reason(self, k: int) -> Reason:
        run, X, y = self._run, self._X, self._y
        stage, C = run.stages[k], run.settings.C
        balance, w = stage_balance(run.stages, k, X, y, C), stage.solution.w
        if not self.flat:
            return Reason(balance)
        negatives = X[remaining_rows(run.stages, k, len(y)) & ~y]
        middle = np.median if stage.centres == "medians" else np.mean
        centres = np.array([middle(side, axis=0) for side in (negatives, X[y])])
        turns = None
        if len(self.degrees):
            facing = w if w.any() else (centres[0] - centres[1]) * self.scaling.factor
            angle = float(np.arctan2(facing[1], facing[0]))
            angles = angle + np.radians(self.degrees)
            costs = direction_costs(
                np.column_stack([np.cos(angles), np.sin(angles)]),
                self.scaling.apply(X[y]),
                self.scaling.apply(negatives),
                C,
                stage.solution.anchor,
                self._captured_at[y] < k,
            )
            turns = Turns(angle, costs)
        return Reason(balance, self._nearest(balance), centres if stage.anchored else None, turns)

    def _nearest(self, balance: Balance) -> int | None:
        if len(rows := list(balance.shares)) != 2:
            return None
        gaps = self._X[rows] - balance.centre
        first, second = (np.hypot(*(gaps * unit).T) for unit in (1, self.scaling.factor))
        clear = first.argmin() == second.argmin() and second.min() < 0.98 * second.max()
        return rows[second.argmin()] if clear else None
