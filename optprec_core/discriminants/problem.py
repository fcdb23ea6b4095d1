"""What the solvers are given, and what they give back."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..data.sparse import Standardised
from .hinge import ScoreLoss

Penalty = Literal["l1", "l2"]


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise ``loss(Z @ w, y, counts)`` plus ``Σ alphasⱼ·|wⱼ|`` or ``Σ alphasⱼ·wⱼ²/2``."""

    Z: Floats | Standardised
    y: Bools
    counts: Floats
    loss: ScoreLoss
    penalty: Penalty
    alphas: Floats

    def at(self, w: Floats) -> tuple[float, Floats]:
        """The loss with these weights, and each object's pull."""
        return self.loss(self.Z @ w, self.y, self.counts)

    def price(self, w: Floats) -> float:
        """The penalty on these weights."""
        return float(self.alphas @ (np.abs(w) if self.penalty == "l1" else w * w / 2))


class Solution(NamedTuple):
    """The weights, and each object's pull on them: ``Z.T @ pulls`` balances the penalty."""

    w: Floats
    pulls: Floats
    n_iter: int
    converged: bool
