import dataclasses
import pickle
import time

import highspy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optprec_core import SolverError, certify, guaranteed_precision, mean_precision, run_cascade
from optprec_core.cascade.scoring import score, staged_scores
from tests.support.reference import solve_stage

seeds = st.integers(0, 2**32 - 1)
costs = st.sampled_from([1e-3, 0.05, 1.0, 10.0, 1e3])


def on_a_line(positives, negatives):
    X = np.array([*positives, *negatives], float)[:, None]
    return X, np.arange(len(X)) < len(positives)


def fit(X, y, **settings):
    return list(run_cascade(X, y, **{"C": 10, **settings}))


def blobs(seed, grid=False, n_positives=None):
    rng = np.random.default_rng(seed)
    p, n, d = n_positives or rng.integers(1, 25), rng.integers(1, 150), rng.integers(1, 5)
    y = rng.permutation(np.arange(p + n) < p)
    X = rng.normal(size=(p + n, d)) + y[:, None] * rng.uniform(0, 2, d)
    return (X.round() if grid else X), y


def removals(stages):
    return [stage.removed for stage in stages[:-1]]


@pytest.mark.parametrize(
    ("positives", "negatives", "weight", "threshold"),
    [([0, 1], [3, 5], 0.5, 1.5), ([-5, -4], [-2, -1], 0.5, -1)],
)
def test_separable_examples(positives, negatives, weight, threshold):
    (stage,) = fit(*on_a_line(positives, negatives))
    assert (stage.weights[0], stage.threshold) == pytest.approx((weight, threshold))
    assert list(stage.duals) == [2]
    assert stage.captured.tolist() == [0, 1]
    assert (stage.removed, stage.stop_reason) == (None, "all_captured")


@pytest.mark.parametrize(("factor", "shift"), [(1e-10, 0), (1, 1e9), (1e250, 0), (1e-250, 0)])
def test_extreme_units(factor, shift):
    X, y = on_a_line([0, 1], [3, 5])
    X = X * factor + shift
    (stage,) = fit(X, y)
    assert (X @ stage.weights < stage.threshold).tolist() == y.tolist()


def test_the_anchor_rescues_a_collapse():
    X, y = on_a_line([0, 1, 8], [2, 5])
    assert fit(X, y, anchor=False)[0].collapsed
    first, second = stages = fit(X, y)
    assert (first.weights[0], first.threshold) == pytest.approx((2, 4))
    assert (first.captured.tolist(), first.removed) == ([0, 1], 3)
    assert first.anchored
    assert first.solution.anchor_dual > 0
    assert (second.weights[0], second.threshold) == pytest.approx((0.5, 2.5))
    assert (len(second.captured), second.stop_reason) == (0, "one_negative_left")
    assert mean_precision(y, score(stages, X)) == pytest.approx(13 / 15)


def test_forced_removal():
    first, second = fit(*on_a_line([0, 1], [3, 5, -8]), forced_removals={0: 4})
    assert (first.removed, first.forced) == (4, True)
    assert second.captured.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"forced_removals": {0: 0}}, "is a positive"),
        ({"forced_removals": {0: 99}}, "only 7 rows"),
        ({"forced_removals": {0: 3, 1: 3}}, "went at stage 0"),
        ({"forced_removals": {0: -1}}, "counted from 0"),
        ({"forced_removals": [3]}, "stage: row number"),
        ({"C": 0}, "C is 0"),
        ({"C": np.nan}, "C is nan"),
        ({"max_stages": 2.5}, "whole number"),
        ({"target_recall": 80}, "target_recall is 80"),
    ],
)
def test_unusable_settings_are_explained(settings, cause):
    with pytest.raises(ValueError, match=cause):
        fit(*on_a_line([0, 1, 9], [2, 3, 4, 5]), **settings)


def test_stop_rules():
    X, y = on_a_line([0, 1, 3, 5], [2, 4, 6, 7, 8, 9])
    for rule, n_stages, reason in [
        ({"max_stages": None}, 3, "all_captured"),
        ({"max_stages": 1}, 1, "max_stages"),
        ({"target_recall": 0.5}, 1, "target_recall"),
        ({"target_recall": 0.51}, 2, "target_recall"),
    ]:
        stages = fit(X, y, **rule)
        assert [stage.stop_reason for stage in stages] == [None] * (n_stages - 1) + [reason]
        assert stages[-1].removed is None


def test_a_collapse_removes_the_negative_furthest_towards_the_positives():
    stages = fit(*on_a_line([3, 4], [0, 1, 9, 6, -3]), anchor=False)
    assert [stage.collapsed for stage in stages] == [True, True, False]
    assert removals(stages) == [4, 5]


def test_coinciding_means_leave_the_anchor_out():
    stage = fit(*on_a_line([-1, 1], [-2, 2]))[0]
    assert stage.collapsed
    assert not stage.anchored


@pytest.mark.parametrize("sign", [1, -1])
def test_equal_duals_go_to_the_lowest_values(sign):
    X = np.array([[1, 1], [-2, -2], [-3, -3], [sign, -sign], [-sign, sign], [9, 9]], float)
    stage = fit(X, np.arange(6) < 3)[0]
    assert stage.duals[3] == pytest.approx(stage.duals[4])
    assert X[stage.removed].tolist() == [-1, 1]


def test_removing_one_of_two_coincident_negatives_leaves_the_line():
    first, second, third = fit(*on_a_line([0, 1, 3], [2, 2, 9, 10]))
    assert second.threshold / second.weights == pytest.approx(first.threshold / first.weights)
    assert [len(stage.captured) for stage in (first, second, third)] == [2, 0, 1]


def test_a_constant_feature_gets_no_weight():
    X, y = blobs(3)
    rounding_only = np.where(y, 0.3, 0.1 + 0.2)
    stages = fit(np.column_stack([X, np.full(len(X), 0.1), rounding_only]), y)
    assert not any(stage.weights[-2:].any() for stage in stages)
    assert removals(stages) == removals(fit(X, y))


def test_a_solver_failure_is_an_error(monkeypatch):
    failure = highspy.HighsModelStatus.kSolveError
    monkeypatch.setattr(highspy.Highs, "getModelStatus", lambda self: failure)
    with pytest.raises(SolverError, match="Solve error"):
        fit(*blobs(0))


def test_a_passed_deadline_stops_the_solver():
    with pytest.raises(TimeoutError):
        fit(*blobs(0), deadline=time.monotonic() - 1)


def test_stages_are_frozen_even_after_pickling():
    stage = pickle.loads(pickle.dumps(fit(*blobs(0))[0]))
    with pytest.raises(dataclasses.FrozenInstanceError):
        stage.threshold = 0
    with pytest.raises(ValueError, match="read-only"):
        stage.weights[0] = 0


def assert_matches_linprog(X, y, C, anchor, unique):
    stages = fit(X, y, C=C, anchor=anchor, max_stages=5)
    for k, stage in enumerate(stages):
        expected = solve_stage(X, y, removals(stages)[:k], C, anchor)
        # On a grid an optimum need not be unique, and only some optima call for the medians.
        if unique or expected.centres == stage.centres:
            assert stage.objective == pytest.approx(expected.objective, rel=1e-6)
        if unique and stage.removed is not None and not stage.collapsed:
            assert expected.duals[stage.removed] == pytest.approx(max(expected.duals.values()))
        certificate = certify(stages, k, X, y, C)
        assert certificate.primal_objective == pytest.approx(stage.objective, rel=1e-6)
        assert certificate.dual_objective == pytest.approx(stage.objective, rel=1e-6)
        assert certificate.violation < 1e-6 * max(1, C)


@given(seeds, st.booleans(), costs, st.booleans())
def test_each_stage_equals_a_fresh_linprog(seed, grid, C, anchor):
    assert_matches_linprog(*blobs(seed, grid), C, anchor, unique=not grid)


@settings(max_examples=12)
@given(seeds, st.booleans(), costs, st.booleans())
def test_grouping_many_positives_changes_nothing(seed, grid, C, anchor):
    assert_matches_linprog(*blobs(seed, grid, n_positives=700), C, anchor, unique=not grid)


def test_the_certificate_exposes_a_wrong_solution():
    X, y = blobs(1)
    stage = fit(X, y)[0]
    moved = dataclasses.replace(stage.solution, theta=stage.solution.theta + 0.25)
    assert certify([dataclasses.replace(stage, solution=moved)], 0, X, y, 10).violation >= 0.25


@given(seeds, st.booleans(), costs, st.booleans(), st.sampled_from([0, 1e9]))
def test_invariants(seed, grid, C, anchor, shift):
    X, y = blobs(seed, grid)
    X = X + shift
    stages = fit(X, y, C=C, anchor=anchor)
    remaining, found = ~y, np.zeros(len(y), bool)
    for stage in stages:
        accepted = X @ stage.weights < stage.threshold
        assert not (accepted & remaining).any()
        assert stage.captured.tolist() == np.flatnonzero(accepted & y & ~found).tolist()
        found |= accepted
        if stage.removed is not None:
            assert remaining[stage.removed]
            remaining[stage.removed] = False
    assert ((score(stages, X) > 0) == found).all()

    guaranteed = guaranteed_precision(stages, y.sum())
    training = [mean_precision(y, scores) for scores in staged_scores(stages, X)]
    assert (np.diff(guaranteed) >= 0).all()
    assert (guaranteed <= np.array(training) + 1e-12).all()


@given(seeds, st.booleans())
def test_units_and_row_order_do_not_matter(seed, anchor):
    X, y = blobs(seed)
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(y))
    units = 10.0 ** rng.uniform(-6, 6, X.shape[1]) * rng.choice([-1, 1], X.shape[1])
    other = ((X + rng.normal(0, 50, X.shape[1])) * units)[order]
    ours, theirs = fit(X, y, anchor=anchor), fit(other, y[order], anchor=anchor)
    assert removals(ours) == order[removals(theirs)].tolist()
    assert [list(s.captured) for s in ours] == [sorted(order[s.captured]) for s in theirs]
    assert score(ours, X)[order] == pytest.approx(score(theirs, other), abs=1e-6)
