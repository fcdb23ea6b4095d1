"""Fit any of the settings: choose its loss, minimise it, and place the threshold."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays
from ..cascade.stage import project
from ..data.scaling import Scaling
from ..data.sparse import Standardised, is_sparse, sparse_scaling
from ..data.weights import Weights, weighted_quantile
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

    def at_prior(self, X: Floats, prior: float, counts: Weights = None) -> "Fit":
        """Accept this share of the training objects X, if the setting learns no threshold."""
        if self.objective.setting not in NEED_A_PRIOR:
            return self
        cut = weighted_quantile(project(X, self.weights), counts, 1 - prior)
        return replace(self, intercept=-cut)


def fit_line(
    X: Any,
    y: Bools,
    objective: Objective,
    tol: float = TOLERANCE,
    max_iter: int = MAX_ITERATIONS,
    counts: Weights = None,
) -> Fit:
    """Minimise the objective on the features as given. The prior is the share of positives.

    X may be a CSR table. `counts` are the objects' weights, all above 0.
    """
    # The solvers work on standardised features, with the penalty rescaled to mean the same.
    alpha, setting = objective.alpha, objective.setting
    scaling = sparse_scaling(X, counts) if is_sparse(X) else Scaling.of(X, counts)
    factor, counts = scaling.factor, np.ones(len(y)) if counts is None else counts
    between_means = counts * np.where(y, 1 / (counts @ y), -1 / (counts @ ~y))
    if np.abs(between_means @ _standardised(X, scaling, False)).max() < _SAME_MEANS:
        # Then w = 0 is the optimum of every loss, and any other answer would be rounding error.
        factor = 0 * factor
    if objective.penalty == "l2":
        # Where the penalty outweighs the variance, it is what sets the curvature.
        factor = factor / np.hypot(1, np.sqrt(alpha) * factor)
    learns_offset = objective.loss == "maxent" and setting not in NEED_A_PRIOR
    Z = _standardised(X, replace(scaling, factor=factor), learns_offset)
    alphas = alpha * (factor if objective.penalty == "l1" else factor**2)
    alphas = np.where(factor > 0, np.maximum(alphas, 1e-200), 1)

    if objective.loss == "hinge":
        problem = Problem(Z, y, counts, HINGES[setting], objective.penalty, alphas)
        solution = solve_hinge(problem, tol, max_iter)
        offset = hinge_intercept(Z @ solution.w, y, counts)
    else:
        alphas = np.append(alphas, 0) if learns_offset else alphas
        problem = Problem(Z, y, counts, NORMALISATIONS[setting].loss, objective.penalty, alphas)
        solution = solve_smooth(problem, tol, max_iter)
        offset = solution.w[-1] if learns_offset else 0

    weights = solution.w[: X.shape[1]] * factor + 0.0
    intercept = float(offset - weights @ scaling.mean)
    fit = Fit(objective, weights, intercept, solution.pulls, solution.n_iter, solution.converged)
    return fit.at_prior(X, float(counts @ y / counts.sum()), counts)


def _standardised(X: Any, scaling: Scaling, with_ones: bool) -> Floats | Standardised:
    if is_sparse(X):
        table = Standardised.of(X, scaling)
        return table.with_ones() if with_ones else table
    return np.column_stack([scaling.apply(X), np.ones(len(X))]) if with_ones else scaling.apply(X)
