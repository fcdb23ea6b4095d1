"""What a stage's program would cost if its line had to face another way."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..solver.columns import TOLERANCE


class Costs(NamedTuple):
    """For each unit vector u, the cheapest solution ``w = s·u`` of the program.

    Attributes
    ----------
    offset : ndarray
        t, the least u·z of any negative. The line u·z = t touches them.
    scale : ndarray
        s. The margin is 1/s wide. It is 0 where no line is cheapest, and NaN where the anchor
        forbids u.
    norm, slack : ndarray
        ‖w‖₁ and Σξ, so that the cost is ``norm + C * slack``.
    captured : ndarray
        How many positives are captured, by this line or before it.
    """

    offset: Floats
    scale: Floats
    norm: Floats
    slack: Floats
    captured: Ints


def direction_costs(
    directions: Floats,
    positives: Floats,
    negatives: Floats,
    C: float,
    anchor: Floats | None = None,
    captured_before: Bools | None = None,
) -> Costs:
    """Slide a line up to the negatives in each direction, and find the best margin for it.

    All is in standardised units. With dᵢ = t − u·zᵢ the cost ``s‖u‖₁ + C Σ max(0, 1 − s·dᵢ)`` is
    convex in s, and bends at each 1/dᵢ. The anchor asks for s ≥ 1/(u·a).
    """
    offset, length = (directions @ negatives.T).min(axis=1), np.abs(directions).sum(axis=1)
    depths = offset[:, None] - directions @ positives.T
    inside = depths > TOLERANCE * length[:, None]
    captured = (inside if captured_before is None else inside | captured_before).sum(axis=1)

    # As s grows, the deepest positives clear the margin first, and no longer lower the slope.
    depths.sort(axis=1)
    n_short = np.count_nonzero(C * depths.cumsum(axis=1) <= length[:, None], axis=1)
    padded = np.column_stack([depths, np.full(len(depths), np.inf)])
    scale = 1 / padded[np.arange(len(depths)), n_short]
    if anchor is not None:
        along = directions @ anchor
        scale = np.maximum(scale, 1 / np.where(along > TOLERANCE, along, np.nan))
    slack = np.maximum(1 - scale[:, None] * depths, 0).sum(axis=1)
    return Costs(offset, scale, scale * length, slack, captured)
