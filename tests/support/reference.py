"""The library's programs solved the plain way: with a row for every object, or for every pair.

These share no code with the library. The tests check its answers against them, and the
benchmarks its speed.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC


class Reference(NamedTuple):
    objective: float
    w: np.ndarray
    duals: dict[int, float]
    accepted: np.ndarray
    centres: str | None


def solve_stage(
    X: np.ndarray, y: np.ndarray, removed: Sequence[int], C: float = 1.0, anchor: bool = True
) -> Reference:
    """Solve the stage that follows these removals, by one fresh `linprog` on the primal."""
    Z = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
    remaining = np.setdiff1d(np.flatnonzero(~y), removed)
    means = Z[remaining].mean(axis=0) - Z[y].mean(axis=0)
    if not anchor or np.abs(means).max() <= 1e-6:
        return _solve(Z, y, remaining, C, None, None)
    result = _solve(Z, y, remaining, C, means, "means")
    if len(result.accepted) == 0:
        medians = np.median(Z[remaining], axis=0) - np.median(Z[y], axis=0)
        if np.abs(medians).max() > 1e-6:
            return _solve(Z, y, remaining, C, medians, "medians")
    return result


def _solve(
    Z: np.ndarray,
    y: np.ndarray,
    remaining: np.ndarray,
    C: float,
    anchor: np.ndarray | None,
    centres: str | None,
) -> Reference:
    # The variables are w⁺, w⁻, θ and ξ, with w = w⁺ − w⁻:
    #     −w·n + θ     ≤ 0
    #      w·p − θ − ξ ≤ −1
    #     −w·a         ≤ −1
    P, N = Z[y], Z[remaining]
    (p, d), n = P.shape, len(N)
    rows: list[list[Any]] = [
        [-N, N, np.ones((n, 1)), None],
        [P, -P, -np.ones((p, 1)), -sparse.eye_array(p)],
    ]
    if anchor is not None:
        rows.append([-anchor[None], anchor[None], None, None])
    A: Any = sparse.block_array(rows)
    b = np.where(np.arange(A.shape[0]) < n, 0.0, -1.0)
    cost = np.concatenate([np.ones(2 * d), [0], np.full(p, C)])
    bounds = [(0, None)] * (2 * d) + [(None, None)] + [(0, None)] * p
    result = linprog(cost, A_ub=A, b_ub=b, bounds=bounds)
    if result.x is None or result.fun is None:
        raise RuntimeError(result.message)
    w = result.x[:d] - result.x[d : 2 * d]
    beta = -result.ineqlin.marginals[:n]
    held = beta > 1e-9
    return Reference(
        objective=result.fun,
        w=w,
        duals=dict(zip(remaining[held].tolist(), beta[held].tolist(), strict=True)),
        accepted=np.flatnonzero(y & (Z @ w < (N @ w).min() - 1e-7)),
        centres=centres,
    )


def on_explicit_pairs(X: np.ndarray, y: np.ndarray, loss: str, alpha: float) -> np.ndarray:
    """Minimise pairwise discrimination's objective under L2, with a row for each pair."""
    differences = (X[y][:, None] - X[~y]).reshape(-1, X.shape[1])
    # A classifier needs two classes, and flipping a pair with its label changes no loss.
    signs = np.resize([1, -1], len(differences))
    differences *= signs[:, None]
    shared = {"C": 1 / (alpha * len(signs)), "fit_intercept": False, "max_iter": 100_000}
    if loss == "hinge":
        peer = LinearSVC(loss="hinge", tol=1e-4, random_state=0, **shared)
    else:
        peer = LogisticRegression(tol=1e-6, **shared)
    weights: np.ndarray = peer.fit(differences, signs).coef_[0]
    return weights
