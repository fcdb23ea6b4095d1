"""The short cuts for many features and for many positives reach the plain program's optimum."""

import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from optprec_core import certify, columns, row_order, run_cascade
from optprec_core.grouping import Grouping
from optprec_core.program import StageProgram
from tests.support.reference import solve_stage


def clouds(n, n_positives, d, seed=0):
    y = np.arange(n) < n_positives
    return np.random.default_rng(seed).normal(size=(n, d)) + y[:, None] / np.sqrt(d), y


def check(X, y, n_stages=3, **settings):
    stages = list(run_cascade(X, y, max_stages=n_stages, **settings))
    removed, found = [stage.removed for stage in stages], np.zeros(len(y), bool)
    for k, stage in enumerate(stages):
        proof = certify(stages, k, X, y, settings.get("C", 1.0))
        assert proof.primal_objective == pytest.approx(proof.dual_objective, rel=1e-6)
        assert proof.violation < 1e-6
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


def test_on_a_wide_table_the_guess_leaves_the_simplex_method_little_to_do():
    X, y = clouds(700, 200, 210)
    program = StageProgram(X[y], X[~y], np.flatnonzero(y), np.flatnonzero(~y), 1.0)
    program.solve(None)
    assert program._columns.highs.getInfo().simplex_iteration_count < 20
    with pytest.raises(TimeoutError):
        next(run_cascade(X, y, deadline=time.monotonic()))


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
