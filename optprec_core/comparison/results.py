"""What a comparison measured, and which differences are significant."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .methods import GIVEN, TieRule

SIGNIFICANCE = 0.05


class Failure(NamedTuple):
    """Why a cell has no figure: in a few words, and as a sentence with the cure."""

    cause: str
    message: str


@dataclass(frozen=True)
class Cell:
    """One method on one dataset.

    Attributes
    ----------
    precisions : {tie rule: [[float]]}
        For each fold, the precision at each held-out positive, the best first. A rule that gives
        the same as "distance" is left out.
    collapsed : int
        The number of folds in which every stage collapsed to w = 0.
    failure : Failure or None
        Set instead of `precisions` if the method failed on any fold.
    top : {n: [float]}
        For each fold, the precision among its best n. Objects that tie there count by share.
    """

    precisions: dict[TieRule, list[list[float]]] = field(default_factory=dict)
    collapsed: int = 0
    failure: Failure | None = None
    top: dict[int, list[float]] = field(default_factory=dict)

    def scores(self, rule: TieRule = "distance") -> Floats:
        """The mean precision of each fold."""
        return np.array([np.mean(fold) for fold in self._folds(rule)])

    def mean(self, rule: TieRule = "distance") -> float:
        """The mean over the folds."""
        return float(self.scores(rule).mean())

    def deviation(self, rule: TieRule = "distance") -> float:
        """The sample standard deviation over the folds."""
        return float(self.scores(rule).std(ddof=1))

    def curve(self, rule: TieRule = "distance") -> tuple[Floats, Floats]:
        """Average the folds' precision-recall staircases, so that the area is `mean`.

        Each precision holds from the previous recall up to its own.
        """
        folds = self._folds(rule)
        steps = [np.arange(1, len(fold) + 1) / len(fold) for fold in folds]
        recalls = np.unique(np.concatenate(steps))
        heights = [
            np.asarray(fold)[np.searchsorted(own, recalls)]
            for fold, own in zip(folds, steps, strict=True)
        ]
        return recalls, np.mean(heights, axis=0)

    def _folds(self, rule: TieRule) -> list[list[float]]:
        return self.precisions.get(rule, self.precisions["distance"])


@dataclass(frozen=True)
class Column:
    """The methods' cells on one dataset, all from the same folds."""

    name: str
    n_rows: int
    n_positives: int
    n_features: int
    n_folds: int
    seed: int
    notes: tuple[str, ...] = ()
    cells: dict[str, Cell] = field(default_factory=dict)

    def measured(self, methods: Iterable[str] | None = None) -> dict[str, Cell]:
        """The cells that have figures, of these methods or of all."""
        wanted = self.cells if methods is None else methods
        return {m: self.cells[m] for m in wanted if m in self.cells and not self.cells[m].failure}

    def top_sizes(self) -> list[int]:
        """The sizes of the top that were measured, those nearest a fold's positives first."""
        sizes = {n for cell in self.cells.values() for n in cell.top}
        return sorted(sizes, key=lambda n: abs(np.log(n * self.n_folds / self.n_positives)))

    def leaders(self, rule: TieRule = "distance") -> set[str]:
        """The methods to print in bold: the best, and those not significantly worse than it."""
        cells = {method: cell for method, cell in self.measured().items() if method != GIVEN}
        if not cells:
            return set()
        best = max(cells.values(), key=lambda cell: cell.mean(rule))
        return {method for method, cell in cells.items() if not beats(best, cell, rule)}


def beats(first: Cell, second: Cell, rule: TieRule = "distance") -> bool:
    """Tell whether the first is significantly better."""
    return p_value(first.scores(rule), second.scores(rule)) < SIGNIFICANCE


def p_value(first: Floats, second: Floats) -> float:
    """Run the one-sided paired t-test of "the first is no better than the second".

    It is written out because ``scipy.stats`` takes longer to import than the page to open, and
    gives NaN where the two agree on every fold.
    """
    from scipy.special import stdtr

    differences = (first - second).round(12)
    n, spread = len(differences), differences.std(ddof=1)
    if not spread:
        return 0.0 if differences[0] > 0 else 1.0
    return float(stdtr(n - 1, -differences.mean() / spread * np.sqrt(n)))
