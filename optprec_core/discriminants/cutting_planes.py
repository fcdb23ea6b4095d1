"""Minimise a hinge loss by cutting planes, as in Joachims's SVM-perf.

The loss is convex, so its tangent at any w is a plane ``offset − force·w`` that lies under it
everywhere. The highest of the planes so far stands in for the loss in a small master program,

    minimise    penalty(w) + ξ
    subject to  forceₖ·w + ξ ≥ offsetₖ      for every plane k      (dual λₖ ≥ 0, Σ λₖ = 1)

whose optimum is a lower bound on the true one. Its size does not depend on the number of objects.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls

from ..arrays import Floats
from ..solver.highs import OPTIMAL, new_model, run_model
from .problem import Problem, Solution

# The master's solutions jump about, so each plane is cut only this far towards the latest one.
_STRIDE = 0.1
_FLATNESS = 100.0
_ROUNDING = 16 * np.finfo(float).eps


class _Proposal(NamedTuple):
    w: Floats
    duals: Floats
    bound: float


class _LinearMaster:
    """The master under L1, in w = u − v. HiGHS restarts from its last basis."""

    def __init__(self, alphas: Floats) -> None:
        self._columns = np.arange(2 * len(alphas) + 1, dtype=np.int32)
        n = len(self._columns)
        self._highs = new_model(
            primal_feasibility_tolerance=1e-10, dual_feasibility_tolerance=1e-10
        )
        self._highs.addVars(n, np.zeros(n), np.full(n, np.inf))
        # HiGHS reads a huge cost as infinite. One far smaller already keeps a weight at 0.
        costs = np.minimum(alphas, 1e9)
        self._highs.changeColsCost(n, self._columns, np.r_[costs, costs, 1])

    def cut(self, force: Floats, offset: float) -> _Proposal | None:
        highs, columns = self._highs, self._columns
        highs.addRow(offset, np.inf, len(columns), columns, np.r_[force, -force, 1])
        if run_model(highs) != OPTIMAL:
            return None
        solution = highs.getSolution()
        u, v = np.reshape(solution.col_value[:-1], (2, -1))
        return _Proposal(u - v, np.array(solution.row_dual), highs.getObjectiveValue())


class _QuadraticMaster:
    """The master under L2, as Lawson and Hanson's least-distance program, which NNLS solves.

    That needs a sum of squares, so ξ is replaced by a very flat parabola that has slope 1 at the
    last ξ. The bound comes from the duals, and holds whatever that error is.
    """

    def __init__(self, alphas: Floats) -> None:
        self._roots = np.sqrt(alphas)
        # The first plane says that the loss is never below 0.
        self._forces, self._offsets = np.zeros((len(alphas), 1)), np.zeros(1)
        self._xi = 0.0

    def cut(self, force: Floats, offset: float) -> _Proposal | None:
        forces = self._forces = np.column_stack([self._forces, force / self._roots])
        offsets = self._offsets = np.append(self._offsets, offset)
        heights = 1 + (offsets - self._xi) / _FLATNESS
        system = np.vstack([forces / np.sqrt(_FLATNESS), np.ones(len(offsets)), heights])
        try:
            shares, _ = nnls(system, np.r_[np.zeros(len(system) - 1), 1], maxiter=30 * len(offsets))
        except RuntimeError:
            return None
        duals = shares / shares.sum()
        x = forces @ duals
        bound = offsets @ duals - x @ x / 2
        x *= shares.sum() / (1 - heights @ shares)
        self._xi = float((offsets - x @ forces).max())
        return _Proposal(x / self._roots, duals[1:], float(bound))


def solve_hinge(problem: Problem, tol: float, max_iter: int) -> Solution:
    """Stop when the objective is proven to be within `tol` of its minimum."""
    Z, y, sparse = problem.Z, problem.y, problem.penalty == "l1"
    master = (_LinearMaster if sparse else _QuadraticMaster)(problem.alphas)
    w = best = np.zeros(len(problem.alphas))
    proposal, least, converged = _Proposal(w, np.ones(1), 0.0), np.inf, False
    visited: list[Floats] = []
    while len(visited) < max_iter:
        loss, pulls = problem.at(w)
        value, force = loss + problem.price(w), pulls @ Z
        if value < least:
            best, least = w, value
        # Under L1 only the master's own solutions, being vertices, have exact zeros.
        if visited and value - proposal.bound <= tol and (w is proposal.w or not sparse):
            best, converged = w, True
            break
        visited.append(w)
        if (latest := master.cut(force, loss + float(force @ w))) is None:
            break
        proposal = latest
        close = least - proposal.bound <= tol
        w = proposal.w if close else best + _STRIDE * (proposal.w - best)

    # The optimum is often w = 0, which the planes only close in on. What is left of w is then
    # rounding error, and would rank the objects as if it meant something.
    at_zero, at_best = (problem.at(w)[0] + problem.price(w) for w in (0 * best, best))
    if at_best >= at_zero * (1 - _ROUNDING):
        best = np.zeros_like(best)

    # At a kink the slope is not unique. The duals give the mix of slopes that holds w in place.
    pulls = np.zeros(len(y))
    for k in np.flatnonzero(proposal.duals > 0):
        pulls += proposal.duals[k] * problem.at(visited[k])[1]
    return Solution(best, pulls, len(visited), converged)
