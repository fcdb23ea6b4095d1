"""Why a stage came out as it did."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats
from ..cascade.certificate import remaining_rows
from ..cascade.stage import Stage
from ..data.scaling import Scaling
from ..solver.program import StageProgram

Motion = Literal["appears", "stays", "slides", "turns", "clockwise", "anticlockwise"]

# A swing of less than about 3° looks like a slide.
_LEAST_SWING = 0.05
_HARD_MARGIN_COST = 1e6


@dataclass(frozen=True)
class Diagnosis:
    """The facts from which a stage is told.

    Attributes
    ----------
    motion : str or None
        How the line differs from the last stage's. None at stage 0 and without a line.
    twin : int or None
        The row of a negative that remains on the very spot of the one removed.
    tied : bool
        Whether another negative's dual equals the largest.
    least_C : float or None
        For a collapsed stage, the C above which there would be a line. It is infinite when the
        positives' mean lies inside the convex hull of the remaining negatives.
    """

    motion: Motion | None
    twin: int | None
    tied: bool
    least_C: float | None


def diagnose(stages: Sequence[Stage], X: Floats, y: Bools) -> Diagnosis:
    """Explain the last of these stages, which ran on (X, y)."""
    stage = stages[-1]
    negatives = remaining_rows(stages, stage.index, len(y)) & ~y
    twin = None
    if stage.removed is not None:
        suspects = np.flatnonzero(negatives & (X[:, 0] == X[stage.removed, 0]))
        same = (X[suspects] == X[stage.removed]).all(axis=1) & (suspects != stage.removed)
        twin = int(suspects[same][0]) if same.any() else None
    return Diagnosis(
        motion=_motion(stages[-2], stage) if stage.index and not stage.collapsed else None,
        twin=twin,
        tied=len(stage.solution.strongest) > 1,
        least_C=_least_cost(X, y, negatives) if stage.collapsed else None,
    )


def _motion(before: Stage, after: Stage) -> Motion:
    if before.collapsed:
        return "appears"
    old, new = (
        np.append(stage.solution.w, stage.solution.theta) / np.linalg.norm(stage.solution.w)
        for stage in (before, after)
    )
    if np.abs(new - old).max() < 1e-7:
        return "stays"
    if np.linalg.norm((new - old)[:-1]) < _LEAST_SWING:
        return "slides"
    if len(after.weights) != 2:
        return "turns"
    return "anticlockwise" if old[0] * new[1] > old[1] * new[0] else "clockwise"


def _least_cost(X: Floats, y: Bools, negatives: Bools) -> float:
    """w = 0 is optimal while C·N⁺ is at most 1 over the L∞ distance from μ⁺ to the hull.

    That reciprocal is the least ‖w‖₁ which separates the mean from the negatives by a unit margin.
    """
    Z = Scaling.of(X).apply(X)
    mean, rows = Z[y].mean(axis=0, keepdims=True), np.flatnonzero(negatives)
    program = StageProgram(mean, Z[rows], np.zeros(1, np.int64), rows, _HARD_MARGIN_COST)
    norm = np.abs(program.solve(anchor=None).w).sum()
    return float(norm / y.sum()) if norm else np.inf
