"""What the cascade records of each stage."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

import numpy as np

from ..arrays import FARTHEST, Bools, Floats, FrozenArrays, Ints
from ..data.sparse import is_sparse
from ..data.wild_cells import NO_GUARD, WildCellGuard
from ..solver.solution import Solution

Centres = Literal["means", "medians"]


class StopReason(StrEnum):
    """Why a run ended. When several hold, the first in this list is given."""

    ALL_CAPTURED = "all_captured"
    TARGET_RECALL = "target_recall"
    MAX_STAGES = "max_stages"
    ONE_NEGATIVE_LEFT = "one_negative_left"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True, eq=False)
class Fallback(FrozenArrays):
    """A logistic regression, whose log odds are ``threshold - x @ weights``.

    On repeated rows, ratings or categories, `n_on_line` negatives can lie on a stage's line
    together. The distance to such a line ties them, and with them most of the positives.
    """

    weights: Floats
    threshold: float
    n_on_line: int


@dataclass(frozen=True, eq=False)
class Stage(FrozenArrays):
    """One classifier of the cascade, and what it did to the training set.

    Attributes
    ----------
    index : int
        k, counted from 0.
    weights, threshold
        The stage accepts x when ``x @ weights < threshold``. With the linear kernel both are in
        the units of X; with the RBF kernel x is the object's similarities to the landmarks,
        ``model.feature_map_(X)``. With wild cells x is a row of ``model.taming_(X)``.
    captured : ndarray
        S_k: the row numbers of the positives that this stage is the first to accept.
    n_accepted : int
        How many positives it accepts, whether or not an earlier stage did.
    removed : int or None
        The row number of the negative that goes, or None on the last stage.
    forced : bool
        Whether the caller chose that negative.
    centres : {"means", "medians"} or None
        What the anchor joins, or None if the program has no anchor.
    solution : Solution
        The program's optimum in full.
    stop_reason : StopReason or None
        Set on the last stage only.
    guard : WildCellGuard
        What x passes before the line: nothing, unless the rows that the cascade was given had
        wild cells. `accepts` and `distance` apply it.
    fallback : Fallback or None
        What ranks the objects that no stage accepts, if this stage's line cannot.
    gains : {row: number} or None
        Where ``removal="gain"`` chose among several: what each one's removal would capture.
    """

    index: int
    weights: Floats
    threshold: float
    captured: Ints
    n_accepted: int
    removed: int | None
    forced: bool
    centres: Centres | None
    solution: Solution
    stop_reason: StopReason | None
    guard: WildCellGuard = NO_GUARD
    fallback: Fallback | None = None
    gains: dict[int, float] | None = None

    @property
    def objective(self) -> float:
        """``‖w‖₁ + C Σ ξ``, in standardised units."""
        return self.solution.objective

    @property
    def duals(self) -> dict[int, float]:
        """The dual of each support negative, by row number."""
        return self.solution.duals

    @property
    def collapsed(self) -> bool:
        """Whether w = 0, so that there is no line and nothing is accepted."""
        return not self.solution.w.any()

    @property
    def anchored(self) -> bool:
        """Whether the program had the anchor row."""
        return self.centres is not None

    def accepts(self, X: Floats) -> Bools:
        """Tell which rows of X lie strictly on the positives' side."""
        return project(self.guard(X), self.weights) < self.threshold

    def distance(self, X: Floats) -> Floats:
        """Measure the standardised distance of each row to the line, above 0 where accepted.

        A collapsed stage has no line, and gives 0.
        """
        length = np.linalg.norm(self.solution.w) or 1.0
        values = project(self.guard(X), self.weights).clip(-FARTHEST, FARTHEST)
        return (self.threshold - values) / length


def project(X: Floats, weights: Floats) -> Floats:
    """Compute ``X @ weights`` such that equal rows give equal results, which BLAS does not.

    The results level off at the largest float, so that no finite row gives an infinity or a NaN.
    """
    if is_sparse(X):
        return np.nan_to_num(X @ weights)
    X = np.ascontiguousarray(X)
    values: Floats = np.einsum("ij,j->i", X, weights)
    if (far := ~np.isfinite(values)).any():
        # Shrunk by a power of two, which is exact, a row's terms can cancel without overflowing.
        powers = np.frexp(np.abs(X[far]).max(axis=1))[1]
        shrunk = np.einsum("ij,j->i", np.ldexp(X[far], -powers[:, None]), weights)
        with np.errstate(over="ignore"):
            values[far] = np.nan_to_num(np.ldexp(shrunk, powers), nan=np.nan)
    return values
