"""The forces, the cost of a direction and the depth of a positive, against plain answers."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from optprec_core import fewest_negatives_ahead, run_cascade, stage_balance
from optprec_core.explain.depth import shallowest_lines
from optprec_core.explain.turning import direction_costs
from tests.support.reference import solve_stage

seeds, costs = st.integers(0, 2**32 - 1), st.sampled_from([0.01, 0.3, 1.0, 100.0])


def clouds(seed, grid, d=None):
    """On a grid they have ties and duplicates. Close clouds bind the anchor, or collapse."""
    rng = np.random.default_rng(seed)
    p, n, d = rng.integers(2, 12), rng.integers(4, 30), d or rng.integers(1, 5)
    y = rng.permutation(np.arange(p + n) < p)
    X = 1.5 * rng.normal(size=(p + n, d)) + y[:, None] * rng.uniform(0, 4, d)
    return (X.round() if grid else X), y


def standardised(X, like):
    return (X - like.mean(axis=0)) / like.std(axis=0)


@given(seeds, st.booleans(), costs, st.booleans())
def test_the_forces_balance_and_are_a_plain_linprogs_duals(seed, grid, C, anchor):
    X, y = clouds(seed, grid)
    stages = list(run_cascade(X, y, C=C, anchor=anchor, max_stages=3))
    for k, stage in enumerate(stages):
        found, solution = stage_balance(stages, k, X, y, C), stage.solution
        slack = standardised(X, X) @ solution.w - solution.theta + 1
        assert set(np.flatnonzero(y & (slack > 1e-6))) <= set(found.pushes)
        assert all(y[row] and slack[row] > -1e-6 for row in found.pushes)
        if not found.pushes:
            assert not found.shares
            assert np.isnan(found.centre).all()
            continue
        load = sum(found.pushes.values())
        assert load + solution.anchor_dual == pytest.approx(stage.objective)
        assert sum(found.shares.values()) == pytest.approx(1)
        centre, balance_point = standardised(np.array([found.centre, found.balance_point]), X)
        pull = 0 if solution.anchor is None else solution.anchor_dual * solution.anchor
        subgradient, used = load * (balance_point - centre) + pull, solution.w != 0
        assert np.abs(subgradient).max() < 1 + 1e-5
        assert subgradient[used] == pytest.approx(np.sign(solution.w[used]), abs=1e-5)
        if not (grid or stage.collapsed):
            duals = solve_stage(X, y, [s.removed for s in stages[:k]], C, anchor).duals
            shares = {row: dual / sum(duals.values()) for row, dual in duals.items()}
            assert found.shares == pytest.approx(shares, abs=1e-6)


@given(seeds, st.booleans(), costs, st.booleans())
def test_a_directions_cost_is_a_linprogs_and_least_at_the_stages_own(seed, grid, C, anchor):
    X, y = clouds(seed, grid)
    Z, stage = standardised(X, X), next(run_cascade(X, y, C=C, anchor=anchor))
    a, own = stage.solution.anchor, [stage.solution.w] * (not stage.collapsed)
    directions = np.vstack([*own, np.random.default_rng(seed).normal(size=(4, X.shape[1]))])
    directions /= np.linalg.norm(directions, axis=1)[:, None]
    found = direction_costs(directions, Z[y], Z[~y], C, a)
    totals = found.norm + C * found.slack
    assert not (totals < stage.objective * (1 - 1e-6)).any()
    if own:
        assert totals[0] == pytest.approx(stage.objective, rel=1e-6)
        assert found.captured[0] == stage.n_accepted
    for u, total in zip(directions, totals, strict=True):
        if a is not None and u @ a <= 0:
            assert np.isnan(total)
            continue
        # The variables are s and the slacks.
        rows = np.c_[Z[y] @ u - (Z[~y] @ u).min(), -np.eye(y.sum())]
        bounds = [(0 if a is None else 1 / (u @ a), None)] + [(0, None)] * y.sum()
        plain = linprog([np.abs(u).sum(), *[C] * y.sum()], rows, -np.ones(y.sum()), bounds=bounds)
        assert total == pytest.approx(plain.fun, rel=1e-6)


@given(seeds, st.sampled_from([1, 0.1, 1e-7, 1e9]))
def test_the_fewest_negatives_ahead_are_those_of_brute_force(seed, unit):
    X, y = clouds(seed, grid=True, d=2)
    # In whole numbers: each direction that ties two points, turned by a hair either way.
    gaps = np.array([a - b for a, b in combinations(X.astype(int), 2) if (a != b).any()])
    normals = 1000 * gaps[:, ::-1] * [1, -1]
    scores = X.astype(int) @ np.vstack([s * normals + t * gaps for s in (1, -1) for t in (1, -1)]).T
    expected = [(scores[~y] >= each).sum(axis=0).min() for each in scores[y]]
    assert fewest_negatives_ahead(X * [unit, 1], y).tolist() == expected
    for positive, count, weights in zip(X[y], *shallowest_lines(X, y), strict=True):
        assert ((X[~y] - positive) @ weights >= 0).sum() == count


@given(seeds, st.booleans())
def test_no_positive_is_captured_before_its_depth(seed, grid):
    X, y = clouds(seed, grid, d=2)
    depths = dict(zip(np.flatnonzero(y), fewest_negatives_ahead(X, y), strict=True))
    assert all(depths[row] <= s.index for s in run_cascade(X, y) for row in s.captured)


def test_other_than_two_features_are_refused():
    with pytest.raises(ValueError, match="needs two"):
        fewest_negatives_ahead([[0], [1]], [0, 1])
