"""Minimise a smooth loss with SciPy's L-BFGS-B."""

import numpy as np
from scipy.optimize import Bounds, minimize

from ..arrays import Floats
from .problem import Problem, Solution

_MAX_STARTS = 5


def solve_smooth(problem: Problem, tol: float, max_iter: int) -> Solution:
    """Stop when no slope of the objective, in a direction that is allowed, exceeds `tol`.

    Under L1 the weights are written as ``u − v`` with u, v ≥ 0. The penalty is then linear, and a
    weight whose two parts rest on their bounds is exactly 0.
    """
    Z, alphas, split = problem.Z, problem.alphas, problem.penalty == "l1"
    d = len(alphas)

    def weights(x: Floats) -> Floats:
        return x[:d] - x[d:] if split else x

    def objective(x: Floats) -> tuple[float, Floats]:
        loss, pulls = problem.at(weights(x))
        force = pulls @ Z
        if split:
            return loss + float(alphas @ (x[:d] + x[d:])), np.r_[alphas - force, alphas + force]
        return loss + problem.price(x), alphas * x - force

    x, n_iter = np.zeros(2 * d if split else d), 0
    # A stale memory of the curvature can stall the line search. A fresh start then gets further.
    for _ in range(_MAX_STARTS):
        result = minimize(
            objective,
            x,
            jac=True,
            method="L-BFGS-B",
            bounds=Bounds(0, np.inf) if split else None,
            options={"gtol": tol, "ftol": 0, "maxiter": max_iter - n_iter, "maxcor": 30},
        )
        x, n_iter = result.x, n_iter + result.nit
        converged = np.abs(np.minimum(result.jac, x) if split else result.jac).max() <= tol
        if converged or n_iter >= max_iter:
            break
    w = weights(x)
    return Solution(w, problem.at(w)[1], n_iter, bool(converged))
