"""What the solver returns."""

from dataclasses import dataclass

from ..arrays import Floats, FrozenArrays, Ints


@dataclass(frozen=True, eq=False)
class Solution(FrozenArrays):
    """The optimum of one stage's linear program, in standardised units.

    Attributes
    ----------
    w, theta, objective
        The primal solution and its cost.
    support, support_duals : ndarray
        The row numbers of the negatives whose dual β is not 0, and those duals.
    on_margin, margin_duals : ndarray
        The row numbers of the positives with ``w·z = θ - 1``, and their duals α. Any other
        positive has α = C, times its weight, if it needs slack, and α = 0 if it does not.
    anchor : ndarray or None
        The vector a of the row ``w·a ≥ 1``, or None if the program has no such row.
    anchor_dual : float
        That row's dual γ. Above 0, the anchor is holding the line up.
    """

    w: Floats
    theta: float
    objective: float
    support: Ints
    support_duals: Floats
    on_margin: Ints
    margin_duals: Floats
    anchor: Floats | None
    anchor_dual: float

    @property
    def duals(self) -> dict[int, float]:
        """The dual of each support negative, by row number."""
        return dict(zip(self.support.tolist(), self.support_duals.tolist(), strict=True))

    @property
    def strongest(self) -> Ints:
        """The support negatives that share the largest dual, to within the solver's accuracy."""
        duals = self.support_duals
        return self.support[duals >= duals.max(initial=0) * (1 - 1e-7)]
