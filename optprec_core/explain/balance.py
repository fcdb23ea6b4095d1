"""A stage's optimum as a balance of forces: why the line is where it is, and which negative goes.

A positive that has not cleared the margin pushes against the line with its dual α, and the
support negatives bear that load with their duals β. With B = Σα = Σβ, optimality says

    n̄ = p̄ + (g − γa) / B,    where p̄ = Σαz / B and n̄ = Σβz / B,

g is a subgradient of ‖w‖₁, a is the anchor and γ its dual. So the supports balance near p̄.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, FrozenArrays
from ..cascade.certificate import certify
from ..cascade.loop import checked_data
from ..cascade.stage import Stage
from ..data.weights import checked_weights
from ..data.wild_cells import WildCellGuard


@dataclass(frozen=True, eq=False)
class Balance(FrozenArrays):
    """The forces on one stage's line.

    Attributes
    ----------
    pushes : {row: α}
        The positives that push. One with slack has α = C, and one on the margin a part of that.
    shares : {row: β / Σβ}
        The support negatives. At a collapse these are one choice of many.
    centre, balance_point : ndarray of shape (n_features,)
        p̄ and n̄, in the units of X. They are NaN if no positive pushes.
    """

    pushes: dict[int, float]
    shares: dict[int, float]
    centre: Floats
    balance_point: Floats


def stage_balance(
    stages: Sequence[Stage],
    k: int,
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    *,
    sample_weight: ArrayLike | None = None,
) -> Balance:
    """Find who pushes against stage k's line, and who bears that load.

    The arguments are those of :func:`certify`.

    Examples
    --------
    >>> from optprec_core import run_cascade
    >>> X, y = [[2, 1], [0, 0], [0, 4]], [1, 0, 0]
    >>> stages = list(run_cascade(X, y, C=10))
    >>> stage_balance(stages, 0, X, y, C=10).centre.tolist()
    [2.0, 1.0]
    """
    X, y = checked_data(X, y)
    weights = checked_weights(sample_weight, y)
    duals = certify(stages, k, X, y, C, sample_weight=weights).duals
    least = 1e-9 * min(C * (1 if weights is None else weights[y].mean()), 1)
    X = WildCellGuard.of(X, y, weights)(X)
    pushing, bearing = (np.flatnonzero(side & (duals > least)) for side in (y, ~y))
    if not (len(pushing) and len(bearing)):
        return Balance({}, {}, *np.full((2, X.shape[1]), np.nan))
    alpha, beta = (duals[rows] / duals[rows].sum() for rows in (pushing, bearing))
    return Balance(
        pushes=dict(zip(pushing.tolist(), duals[pushing].tolist(), strict=True)),
        shares=dict(zip(bearing.tolist(), beta.tolist(), strict=True)),
        centre=alpha @ X[pushing],
        balance_point=beta @ X[bearing],
    )
