"""The short cuts for many features and for many positives reach the plain program's optimum."""

import time
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from optprec_core import certify, run_cascade
from optprec_core.solver import columns, interior, row_order
from optprec_core.solver.grouping import Grouping
from optprec_core.solver.interior import Guess
from optprec_core.solver.vertex import optimum_at
from tests.support.reference import solve_stage


def clouds(n, n_positives, d, seed=0):
    y = np.arange(n) < n_positives
    return np.random.default_rng(seed).normal(size=(n, d)) + y[:, None] / np.sqrt(d), y


def assert_optimal(stages, k, X, y, C):
    proof = certify(stages, k, X, y, C)
    assert proof.primal_objective == pytest.approx(proof.dual_objective, rel=1e-6)
    assert proof.violation < 1e-6


def check(X, y, n_stages=3, **settings):
    stages = list(run_cascade(X, y, max_stages=n_stages, **settings))
    removed, found = [stage.removed for stage in stages], np.zeros(len(y), bool)
    for k, stage in enumerate(stages):
        assert_optimal(stages, k, X, y, settings.get("C", 1.0))
        if stage.centres != "medians":
            plain = solve_stage(X, y, removed[:k], **settings).objective
            assert stage.objective == pytest.approx(plain, rel=1e-6)
        assert stage.captured.tolist() == np.flatnonzero(stage.accepts(X) & y & ~found).tolist()
        found |= stage.accepts(X)


@given(
    st.integers(0, 2**32 - 1),
    st.sampled_from([0.01, 1.0, 100.0]),
    st.booleans(),
    st.sampled_from(["plain", "grid", "repeated"]),
)
def test_a_guessed_basis_leads_to_the_optimum(seed, C, anchor, kind):
    X, y = clouds(90, 10 + seed % 60, 6, seed)
    X = {"plain": X, "grid": X.round(), "repeated": np.column_stack([X, X[:, 0], 0 * y])}[kind]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(columns, "_MOST_NARROW", 2)
        check(X, y, C=C, anchor=anchor)


@pytest.mark.parametrize("C", [0.1, 10.0])
@pytest.mark.parametrize("copied", ["nothing", "rows", "features", "negated features"])
def test_on_a_wide_table_the_guess_needs_no_simplex_method(monkeypatch, copied, C):
    X, y = clouds(900, 300, 210)
    if copied == "rows":
        X[1::10] = X[::10]
    elif copied != "nothing":
        X[:, -20:] = X[:, :20] if copied == "features" else 1 - X[:, :20]
    monkeypatch.setattr(columns, "run_model", lambda highs: pytest.fail("The guess was wrong."))
    stages = list(run_cascade(X, y, C=C, max_stages=2))
    for k in range(2):
        assert_optimal(stages, k, X, y, C)


def test_a_passed_deadline_stops_a_wide_program():
    with pytest.raises(TimeoutError):
        next(run_cascade(*clouds(700, 200, 210), deadline=time.monotonic()))


@pytest.mark.parametrize("seed", range(6))
def test_of_all_bases_only_the_optimal_ones_pass(seed):
    rng = np.random.default_rng(seed)
    entries = np.column_stack([3 * rng.normal(size=(5, 2)), [1, 1, 1, -1, -1]])
    entries[1] = entries[seed % 2]
    cost, upper = np.array([-1.0, -1, -1, 0, 0]), np.array([0.3, 0.3, 0.3, np.inf, np.inf])
    rows, balance = entries.T[:2], entries.T[2:]
    bounds = [(0, top) for top in upper]
    best = linprog(cost, np.vstack([rows, -rows]), np.ones(4), balance, [0], bounds).fun
    found = []
    for basic, at_top in product(combinations(range(7), 3), product([False, True], repeat=7)):
        guess = Guess(np.isin(range(7), basic), np.array(at_top))
        with np.errstate(all="ignore"):
            found.append(optimum_at(guess, entries, cost, upper, 1.0, 1e-9))
    objectives = [optimum.objective for optimum in found if optimum]
    assert objectives
    np.testing.assert_allclose(objectives, best, atol=1e-8)


def test_a_wrong_guess_costs_only_time(monkeypatch):
    monkeypatch.setattr(columns, "_MOST_NARROW", 2)
    monkeypatch.setattr(interior, "_MOST_ITERATIONS", 1)
    check(*clouds(90, 30, 6))


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("digits", [0, 9])
def test_a_long_table_of_balanced_classes(monkeypatch, digits, offset):
    monkeypatch.setattr(row_order, "MAX_SORTED_ROWS", 100)
    X, y = clouds(3000, 1500, 3)
    check(X.round(digits) + offset, y)


@pytest.mark.parametrize("n", [30, 300, 21_000])
def test_groups_keep_to_one_side_and_know_their_sums(n):
    rng = np.random.default_rng(n)
    positives = rng.normal(size=(n, 2))
    grouping = Grouping(positives, singly=False)
    for w in rng.normal(size=(8, 2)):
        grouping.split(values := positives @ w, 0.5, 1e-9)
        for group, (size, total) in enumerate(zip(grouping.sizes, grouping.sums, strict=True)):
            members = grouping.group == group
            assert (members.sum(), len(set(values[members] > 0.5))) == (size, 1)
            np.testing.assert_allclose(total, positives[members].sum(axis=0), atol=1e-9)
