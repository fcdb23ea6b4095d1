"""Where a whole run loses mean precision on one side, and what its missed positives share.

The inspector suggests a change only if it gains 0.02 on the held-out points, or if the last allowed
stage still gains.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..cascade.scoring import score
from ..ranking.lost import precision_lost
from ..ranking.precision import mean_precision
from .duplicates import duplicates_of
from .fates import NEVER, fates
from .run import Run

NO_GAIN = 0.005
"""A rise in mean precision that is too small to speak of."""
_SIGNIFICANCE = 0.05


class Trait(NamedTuple):
    """A feature on one side of a value, and the rows of the missed and the found that have it."""

    feature: int
    below: bool
    value: float
    missed: Ints
    found: Ints


class Losses:
    """The loss after the last stage, on the training points (side 0) or the held-out ones.

    Attributes
    ----------
    costs : ndarray
        Each object's part of 1 − mean precision.
    let_in_by : ndarray
        The stage that accepts each object, or NEVER. An average counts as one stage, 0.
    by_stage : ndarray
        The cost of the negatives that each stage lets in.
    of_rejected : float
        The cost of the other negatives.
    curve : ndarray
        The mean precision after each stage.
    false_alarms : ndarray
        The rows of the accepted negatives, the costliest first.
    missed : ndarray
        The rows of the positives that are not accepted, the best first.
    """

    def __init__(self, run: Run, side: int) -> None:
        self.run, self.data = run, run.side(side)
        self.fate, y = fates(run, self.data), self.data.y
        self.costs = precision_lost(y, self.fate.scores)
        self.curve = np.array([each.mean_precision for each in run.standings(side)])
        accepted, cascade = self.fate.scores > 0, run.settings.combine == "cascade"
        self.let_in_by = self.fate.accepted_by if cascade else np.where(accepted, 0, NEVER)
        self.by_stage = np.bincount(
            self.let_in_by[accepted], self.costs[accepted], len(run.stages) if cascade else 1
        )
        self.of_rejected = float(self.costs[~accepted].sum())
        order = np.argsort(-self.fate.scores, kind="stable")
        self.false_alarms: Ints = order[(accepted & ~y)[order]]
        self.missed: Ints = order[(y & ~accepted)[order]]

    @property
    def last_gain(self) -> int:
        """The first stage that no later one betters by `NO_GAIN`."""
        return int(np.argmax(self.curve > self.curve.max() - NO_GAIN))

    def without(self, rows: Ints) -> float:
        """The mean precision if these negatives were not there, with the same stages."""
        return mean_precision(np.delete(self.data.y, rows), np.delete(self.fate.scores, rows))

    def combined_otherwise(self) -> float:
        """The mean precision of the same stages as an average, or as a cascade if they are one."""
        run = self.run
        other = score(
            run.stages,
            run.features(self.data.X),
            "average" if run.settings.combine == "cascade" else "cascade",
        )
        return mean_precision(self.data.y, other)

    def inseparable(self) -> tuple[Ints, Ints]:
        """The ids of the positives and negatives, of both sides, that share a missed one's spot.

        A spot counts only if it holds a negative.
        """
        X, y, ids = self.run.both_sides()
        negatives = duplicates_of(self.data.X[self.missed], X) & ~y
        return ids[duplicates_of(X[negatives], X) & y], ids[negatives]

    def trait(self) -> Trait | None:
        """The one threshold that best tells the missed positives from the found, if clearly.

        Its gap must pass Kolmogorov and Smirnov's test at 5%, shared out over the features.
        """
        rows = np.flatnonzero(self.data.y)
        missed, X = np.isin(rows, self.missed), self.data.X[rows]
        n, m = int(missed.sum()), int((~missed).sum())
        if not (n and m):
            return None
        order = np.argsort(X, axis=0)
        values = np.take_along_axis(X, order, axis=0)
        gaps = np.cumsum(np.where(missed, 1 / n, -1 / m)[order], axis=0)[:-1]
        gaps *= values[1:] > values[:-1]
        place, feature = map(int, np.unravel_index(np.abs(gaps).argmax(), gaps.shape))
        needed = np.sqrt(np.log(2 * X.shape[1] / _SIGNIFICANCE) / 2 * (1 / n + 1 / m))
        if abs(gaps[place, feature]) < needed:
            return None
        value, below = _roundest(values[place : place + 2, feature]), gaps[place, feature] > 0
        has: Bools = (X[:, feature] <= value) == below
        return Trait(feature, bool(below), value, rows[has & missed], rows[has & ~missed])


def _roundest(ends: Floats) -> float:
    """A number of few digits, from the first of these up to but not at the second."""
    low, high = ends.tolist()
    rounded = (float(f"{low / 2 + high / 2:.{digits}g}") for digits in range(1, 18))
    return float(next((value for value in rounded if low <= value < high), low))
