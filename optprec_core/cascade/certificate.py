"""A stage's solution object by object, and the proof that it is optimal.

Everything here is computed afresh from the data, without the solver.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, FrozenArrays
from ..data.scaling import Scaling
from ..data.weights import checked_weights, counted, of_rows
from ..data.wild_cells import WildCellGuard
from ..solver.row_order import by_value
from .loop import checked_data
from .stage import Stage


@dataclass(frozen=True, eq=False)
class Certificate(FrozenArrays):
    """A feasible primal and a feasible dual with one objective: then neither can be bettered.

    Attributes
    ----------
    in_program, values, slacks, duals : ndarray of shape (n_objects,)
        For each row of X: whether it is still in the program; ``w·z - θ``; its slack ξ, which is
        0 for a negative; and its dual, α for a positive and β for a negative.
    primal_objective, dual_objective : float
    violation : float
        The most by which any constraint of either program is broken.
    """

    in_program: Bools
    values: Floats
    slacks: Floats
    duals: Floats
    primal_objective: float
    dual_objective: float
    violation: float


def remaining_rows(stages: Sequence[Stage], k: int, n_rows: int) -> Bools:
    """Mark the rows that stage k's program holds: all but those removed before it."""
    remaining = np.ones(n_rows, bool)
    remaining[[stage.removed for stage in stages[:k] if stage.removed is not None]] = False
    return remaining


def certify(
    stages: Sequence[Stage],
    k: int,
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    *,
    sample_weight: ArrayLike | None = None,
) -> Certificate:
    """Check stage k of a run on (X, y) against the program that it claims to solve."""
    X, y = checked_data(X, y)
    given = checked_weights(sample_weight, y)
    X, solution, (kept, weights) = (
        WildCellGuard.of(X, y, given)(X),
        stages[k].solution,
        counted(given),
    )
    # Summed in the run's order, so that the units are the run's to the last bit.
    in_order, order = by_value(X[kept])
    Z = Scaling.of(in_order, weights if order is None else of_rows(weights, order)).apply(X)
    costs = float(C) * (np.ones(len(y)) if given is None else given)
    in_program = remaining_rows(stages, k, len(X)) & (costs > 0)
    values = Z @ solution.w - solution.theta
    slacks = np.where(y & in_program, np.maximum(values + 1, 0), 0.0)
    duals = np.where(slacks > 0, costs, 0.0)
    duals[solution.on_margin] = solution.margin_duals
    duals[solution.support] = solution.support_duals

    signed = np.where(y, -duals, duals)
    pull = signed @ Z
    broken = [0.0, -values[in_program & ~y].min(), abs(signed.sum()), -duals.min()]
    broken += [(duals - costs)[y].max(), duals[~in_program].max(initial=0), -solution.anchor_dual]
    if solution.anchor is not None:
        pull += solution.anchor_dual * solution.anchor
        broken.append(1 - solution.w @ solution.anchor)
    broken.append(np.abs(pull).max() - 1)
    return Certificate(
        in_program=in_program,
        values=values,
        slacks=slacks,
        duals=duals,
        primal_objective=float(np.abs(solution.w).sum() + costs @ slacks),
        dual_objective=float(duals[y].sum() + solution.anchor_dual),
        violation=float(max(broken)),
    )
