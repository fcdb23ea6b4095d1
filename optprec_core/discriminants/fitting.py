"""Fit any of the settings: choose its loss, minimise it, and place the threshold."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays
from ..cascade.stage import project
from ..data.scaling import Scaling
from .cutting_planes import solve_hinge
from .hinge import HINGES, hinge_intercept
from .maxent import NORMALISATIONS, Setting
from .problem import Penalty, Problem
from .quasi_newton import solve_smooth

Loss = Literal["maxent", "hinge"]

SETTINGS = tuple(NORMALISATIONS)
NEED_A_PRIOR = ("pairwise", "density")
"""Adding a constant to every score leaves their losses as they were, so they learn no threshold."""
TOLERANCE = 1e-6
MAX_ITERATIONS = 5000
_SAME_MEANS = 1e-13


@dataclass(frozen=True)
class Objective:
    """What is minimised. See :class:`LinearDiscriminant`."""

    setting: Setting = "class"
    loss: Loss = "maxent"
    penalty: Penalty = "l2"
    alpha: float = 0.01

    def __post_init__(self) -> None:
        if self.loss == "hinge" and self.setting not in HINGES:
            raise ValueError(
                f"The {self.setting} setting has no hinge loss: pass loss='maxent', or "
                "setting='class' or 'pairwise'."
            )

    @property
    def cure_for_zero(self) -> str:
        """Why every weight can be 0 under this objective, and what to try."""
        if (self.setting, self.loss) == ("class", "hinge"):
            return (
                "The hinge loss can do no better than giving every object one score, as is common "
                "when the smaller class lies within the larger. Try the logistic loss or the "
                f"pairwise setting{', or a lower α' if self.penalty == 'l1' else ''}."
            )
        if self.penalty == "l1":
            return "The penalty outweighs all that a line would gain. Try a lower α."
        return "The two classes have the same mean. Try other features."


@dataclass(frozen=True, eq=False)
class Fit(FrozenArrays):
    """A line that accepts x where ``x @ weights + intercept > 0``.

    `pulls` holds minus the loss's slope in each training object's score: above 0, the fit would
    gain by scoring that object higher.
    """

    objective: Objective
    weights: Floats
    intercept: float
    pulls: Floats
    n_iter: int
    converged: bool

    def scores(self, X: Floats) -> Floats:
        """Score the rows of X, high first."""
        return project(X, self.weights) + self.intercept

    def at_prior(self, X: Floats, prior: float) -> "Fit":
        """Accept this share of the training objects X, if the setting learns no threshold."""
        if self.objective.setting not in NEED_A_PRIOR:
            return self
        return replace(self, intercept=-float(np.quantile(project(X, self.weights), 1 - prior)))


def fit_line(
    X: Floats,
    y: Bools,
    objective: Objective,
    tol: float = TOLERANCE,
    max_iter: int = MAX_ITERATIONS,
) -> Fit:
    """Minimise the objective on the features as given. The prior is the share of positives."""
    # The solvers work on standardised features, with the penalty rescaled to mean the same.
    scaling, alpha, setting = Scaling.of(X), objective.alpha, objective.setting
    Z, factor = scaling.apply(X), scaling.factor
    if np.abs(Z[y].mean(axis=0) - Z[~y].mean(axis=0)).max() < _SAME_MEANS:
        # Then w = 0 is the optimum of every loss, and any other answer would be rounding error.
        Z, factor = 0 * Z, 0 * factor
    if objective.penalty == "l2":
        # Where the penalty outweighs the variance, it is what sets the curvature.
        damping = 1 / np.hypot(1, np.sqrt(alpha) * factor)
        Z *= damping
        factor = factor * damping
    alphas = alpha * (factor if objective.penalty == "l1" else factor**2)
    alphas = np.where(factor > 0, np.maximum(alphas, 1e-200), 1)

    if objective.loss == "hinge":
        problem = Problem(Z, y, HINGES[setting], objective.penalty, alphas)
        solution = solve_hinge(problem, tol, max_iter)
        offset = hinge_intercept(Z @ solution.w, y)
    else:
        learns_offset = setting not in NEED_A_PRIOR
        if learns_offset:
            Z, alphas = np.column_stack([Z, np.ones(len(Z))]), np.append(alphas, 0)
        problem = Problem(Z, y, NORMALISATIONS[setting].loss, objective.penalty, alphas)
        solution = solve_smooth(problem, tol, max_iter)
        offset = solution.w[-1] if learns_offset else 0

    weights = solution.w[: X.shape[1]] * factor + 0.0
    intercept = float(offset - weights @ scaling.mean)
    fit = Fit(objective, weights, intercept, solution.pulls, solution.n_iter, solution.converged)
    return fit.at_prior(X, float(y.mean()))
