import dataclasses
import subprocess
import sys
import time
from fractions import Fraction
from functools import cache
from itertools import count, pairwise

import numpy as np
import pytest

from optprec_core import (
    OptPrecClassifier,
    best_removals,
    guaranteed_precision,
    run_cascade,
    search_removals,
)
from optprec_core.cascade.orders import outcomes
from optprec_core.cascade.orders import search as removals
from optprec_core.gallery import GALLERY
from tests.support.reference import solve_stage


def small(seed, p=9, n=7, d=2, shift=1.0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(p + n) < p)
    return rng.normal(size=(p + n, d)) + shift * y[:, None], y


def one_hot(seed):
    rng = np.random.default_rng(seed)
    X = np.hstack([np.eye(n)[rng.integers(n, size=60)] for n in (3, 4, 5)])
    return X, rng.random(60) < 0.2 + 0.4 * X[:, 0]


def brute_force(X, y, max_stages, anchor, target=1.0):
    """Try every order, with a plain `linprog` for each stage. With the anchor, of support only."""
    solve = cache(lambda removed: solve_stage(X, y, sorted(removed), 10, anchor))

    def best(removed, found):
        stage, k = solve(removed), len(removed)
        now = found | set(stage.accepted)
        gain = sum(Fraction(i, i + k) for i in range(len(found) + 1, len(now) + 1))
        left = set(np.flatnonzero(~y)) - removed
        if len(now) >= target * y.sum() or k + 1 == max_stages or len(left) == 1:
            return gain
        return gain + max(best(removed | {row}, now) for row in (stage.duals if anchor else left))

    return float(best(frozenset(), set())) / y.sum()


def earned(X, y, forced, **settings):
    stages = list(run_cascade(X, y, forced_removals=forced, **{"max_stages": 12, **settings}))
    return stages, guaranteed_precision(stages, y.sum())


def assert_routes_are_real_runs(found, X, y, given=None, **settings):
    for route, forced in (
        (found.greedy, None),
        (found.given, given),
        (found.best, found.forced_removals),
    ):
        stages, guaranteed = earned(X, y, forced, **settings)
        nodes = [found.nodes[i] for i in route.nodes]
        assert route.order == tuple(stage.removed for stage in stages[:-1])
        assert route.so_far == pytest.approx(guaranteed.tolist())
        assert [node.stop_reason for node in nodes] == [stage.stop_reason for stage in stages]
        assert all(a >= b - 1e-9 for a, b in pairwise(route.reachable))
        assert found.guaranteed >= route.guaranteed - 1e-9


@pytest.mark.parametrize("anchor", [False, True])
def test_it_equals_brute_force(anchor):
    greedy_lost = 0
    for seed in range(12):
        X, y = small(seed)
        found = best_removals(X, y, C=10, max_stages=5, anchor=anchor)
        assert found.exact
        assert found.guaranteed == pytest.approx(brute_force(X, y, 5, anchor))
        assert_routes_are_real_runs(found, X, y, C=10, max_stages=5, anchor=anchor)
        if found.guaranteed > found.greedy.guaranteed + 1e-9:
            greedy_lost += 1
        else:
            assert found.best == found.greedy
    assert greedy_lost


@pytest.mark.parametrize(("max_stages", "target"), [(None, None), (1, None), (6, 0.6)])
@pytest.mark.parametrize("seed", range(4))
def test_every_stop_rule_holds(seed, max_stages, target):
    X, y = small(seed, n=5, shift=0.5)
    settings = {"C": 10, "max_stages": max_stages, "target_recall": target}
    found = best_removals(X, y, **settings)
    assert found.guaranteed == pytest.approx(brute_force(X, y, max_stages, True, target or 1))
    assert_routes_are_real_runs(found, X, y, **settings)


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@pytest.mark.parametrize("name", GALLERY)
def test_on_the_gallery_it_is_exact_and_its_order_earns_what_it_says(name):
    data = GALLERY[name].sample()
    found = best_removals(data.X, data.y)
    model = OptPrecClassifier(max_stages=12).fit(data.X, data.y, found.forced_removals)
    assert found.exact
    assert guaranteed_precision(model.stages_, data.y.sum())[-1] == pytest.approx(found.guaranteed)


def test_every_node_and_edge_says_what_a_run_gives():
    X, y = small(3, p=25, n=40)
    found = best_removals(X, y, max_stages=7)
    edges = [edge for node in found.nodes for edge in node.edges]
    assert len({edge.target for edge in edges}) == len(found.nodes) - 1 < len(edges)
    for node in found.nodes:
        stages, guaranteed = earned(X, y, dict(enumerate(node.order)), max_stages=7)
        stage = stages[node.stage]
        assert node.guaranteed == pytest.approx(guaranteed[node.stage])
        assert node.n_captured == len(stage.captured)
        assert node.n_captured_in_all == sum(len(s.captured) for s in stages[: node.stage + 1])
        assert [edge.row for edge in node.edges if edge.greedy] == [stage.removed][
            : len(node.edges)
        ]
        if node.edges:
            assert {edge.row: edge.dual for edge in node.edges} == pytest.approx(stage.duals)
        for edge in node.edges:
            assert found.nodes[edge.target].removed == tuple(sorted([*node.removed, edge.row]))
        assert found.follow(node.order).order == node.best_order
        _, best = earned(X, y, dict(enumerate(node.best_order)), max_stages=7)
        assert node.best == pytest.approx(best[-1])
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.nodes[0].best = 1


@pytest.mark.parametrize("max_nodes", [0, 800])
def test_a_given_order_is_traced_though_it_removes_no_support_negative(max_nodes):
    data = GALLERY["detour"].sample()
    given = {0: 79, 2: 78}
    found = best_removals(data.X, data.y, forced_removals=given, max_nodes=max_nodes)
    assert_routes_are_real_runs(found, data.X, data.y, given)
    assert [(edge.dual, edge.greedy) for edge in found.nodes[0].edges if edge.row == 79] == [
        (0, False)
    ]
    if max_nodes:
        assert found.given.guaranteed < found.given.reachable[1] < found.guaranteed
    with pytest.raises(ValueError, match="did not remove row 77 at stage 0"):
        found.follow([77])


@pytest.mark.parametrize("max_nodes", [0, 30, 200])
def test_a_beam_on_kernel_features_is_flagged_and_never_worse_than_greedy(max_nodes):
    X, y = small(0, p=40, n=80, shift=0.7)
    features = OptPrecClassifier(kernel="rbf", n_landmarks=20).fit(X, y).feature_map_(X)
    found = best_removals(features, y, max_nodes=max_nodes)
    assert not found.exact
    assert len(found.nodes) <= max_nodes + 2 * 12
    assert_routes_are_real_runs(found, features, y)
    assert (found.guaranteed > found.greedy.guaranteed) == (max_nodes > 0)


@pytest.mark.parametrize("tries", [0, 10])
@pytest.mark.parametrize("seed", range(8))
def test_with_several_optima_or_collapses_the_routes_are_still_real_runs(seed, tries, monkeypatch):
    monkeypatch.setattr(removals, "_MAX_TRIES", tries)
    (X, y), settings = one_hot(seed), {"anchor": seed % 4 > 0, "max_stages": 8}
    given = dict(enumerate(np.flatnonzero(~y)[:2].tolist()))
    found = best_removals(X, y, forced_removals=given, max_nodes=200, **settings)
    assert_routes_are_real_runs(found, X, y, given, **settings)
    assert all((e.dual is None) == node.collapsed for node in found.nodes for e in node.edges)


def test_the_search_reports_progress_and_can_end_at_a_deadline():
    data = GALLERY["needle"].sample()
    steps = list(search_removals(data.X, data.y))
    shares, so_far = [s.share for s in steps], [s.so_far.guaranteed for s in steps if s.so_far]
    assert shares == sorted(shares)
    assert 0 == shares[0] < shares[-1] <= 1
    assert all(a <= b + 1e-9 for a, b in pairwise(so_far))
    assert so_far[0] < so_far[-1]

    asked = count()
    found = best_removals(
        data.X, data.y, deadline=lambda: time.monotonic() + (100 if next(asked) < 150 else -1)
    )
    assert not found.exact
    assert_routes_are_real_runs(found, data.X, data.y)
    with pytest.raises(TimeoutError):
        best_removals(data.X, data.y, deadline=time.monotonic() - 1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"max_nodes": -1}, "max_nodes is -1"),
        ({"C": 0}, "C is 0"),
        ({"forced_removals": {0: 0}}, "is a positive"),
    ],
)
def test_unusable_settings_are_explained(settings, cause):
    with pytest.raises(ValueError, match=cause):
        best_removals([[0], [3], [2], [5]], [1, 1, 0, 0], **settings)


def test_it_needs_neither_scikit_learn_nor_scipy():
    program = (
        "import sys, optprec_core\n"
        "found = optprec_core.best_removals([[0], [3], [2], [5]], [1, 1, 0, 0], C=10)\n"
        "print(found.forced_removals, sorted({'sklearn', 'scipy'} & set(sys.modules)))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "{0: 2} []"
    )


def test_a_beam_is_called_exact_only_where_it_has_the_best():
    claims = set()
    stray = GALLERY["stray"].sample()
    for X, y in [(stray.X, stray.y), *(small(seed, p=15, n=30, shift=2) for seed in range(6))]:
        whole = best_removals(X, y, max_stages=8, max_nodes=10_000)
        assert all(bool(node.edges) != bool(node.stop_reason) for node in whole.nodes)
        for max_nodes in (0, 20, 40):
            beam = best_removals(X, y, max_stages=8, max_nodes=max_nodes)
            claims.add((beam.exact, any(node.cut for node in beam.nodes)))
            for node in (node for node in beam.nodes if node.exact):
                assert node.best == pytest.approx(whole.follow(node.order).guaranteed)
    assert claims >= {(True, True), (False, True)}


@pytest.mark.parametrize("name", GALLERY)
def test_the_default_budget_is_under_a_hundred_times_the_stages_of_a_fit(name):
    data = GALLERY[name].sample()
    found = best_removals(data.X, data.y, anchor=False)
    assert found.n_programs < 100 * len(found.greedy.nodes)


def test_an_optimum_that_a_fit_does_not_reach_is_not_believed(monkeypatch):
    class Lucky(outcomes.TrainingSet):
        def solve(self, *arguments):
            line = super().solve(*arguments)
            return line._replace(accepted=np.ones_like(line.accepted))

    monkeypatch.setattr(outcomes, "TrainingSet", Lucky)
    X, y = small(3, p=25, n=40)
    found = best_removals(X, y)
    assert not found.exact
    assert_routes_are_real_runs(found, X, y)
