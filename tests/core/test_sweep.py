"""The sweep against brute force: scikit-learn's metric inside every arc, in whole numbers."""

import itertools
import math

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score

from optprec_core import best_direction
from optprec_core.sweep import count_pairs, subsample


def untied_directions(X):
    """One integer direction strictly inside each arc between the swaps of any two points."""
    normals = {(1, 0), (0, 1), (-1, 0), (0, -1)}
    for a, b in itertools.permutations(np.unique(X, axis=0).tolist(), 2):
        x, y = a[1] - b[1], b[0] - a[0]
        normals.add((x // math.gcd(x, y), y // math.gcd(x, y)))
    around = np.array(sorted(normals, key=lambda normal: math.atan2(*normal[::-1])))
    return around + np.roll(around, 1, axis=0)


def most_accepted(y, scores):
    most = np.zeros((~y).sum() + 1, int)
    for cut in scores:
        accepted = scores >= cut
        k = (accepted & ~y).sum()
        most[k:] = np.maximum(most[k:], (accepted & y).sum())
    return most


def layout(kind, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(2, 9 if kind == "scattered" else 16)
    X = {
        "scattered": rng.integers(-1000, 1000, (n, 2)),
        "grid": rng.integers(0, 4, (n, 2)),
        "coincident": rng.integers(-50, 50, (5, 2))[rng.integers(0, 5, n)],
        "collinear": rng.integers(-4, 5, (n, 1)) * rng.integers(-2, 3, 2),
    }[kind]
    y = rng.random(n) < 0.5
    y[0] = True
    return X, y


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", ["scattered", "grid", "coincident", "collinear"])
def test_the_sweep_equals_brute_force(kind, seed):
    X, y = layout(kind, seed)
    directions = untied_directions(X)
    values = [average_precision_score(y, X @ w) for w in directions]
    most = np.max([most_accepted(y, X @ w) for w in directions], axis=0)

    # Tenths are collinear on paper only, and units must not matter.
    for points in (X, X * 0.1 + 0.7, X * [1e-9, 1e6], X + 1e7):
        best = best_direction(points, y)
        assert best.mean_precision == pytest.approx(max(values), abs=1e-12)
        assert average_precision_score(y, points @ best.weights) == pytest.approx(max(values))
        assert best.most_captured.tolist() == most.tolist()
        if X.std(axis=0).all():
            angles = np.arctan2(*(directions * X.std(axis=0)).T[::-1])
            np.testing.assert_allclose(best.landscape.at(angles), values, atol=1e-12)


def test_a_large_landscape_does_not_drift():
    rng = np.random.default_rng(0)
    y = np.arange(1500) < 150
    X = (rng.normal(size=(1500, 2)) + y[:, None]).round(1)
    best = best_direction(X, y)
    for angle in rng.uniform(0, 2 * np.pi, 20):
        scores = (X / X.std(axis=0) * [np.cos(angle), np.sin(angle)]).sum(axis=1)
        expected = average_precision_score(y, scores)
        assert best.landscape.at(angle) == pytest.approx(expected, abs=1e-10)
    assert best.mean_precision == pytest.approx(best.landscape.values.max(), abs=1e-10)


def test_repeated_positives_change_the_value_by_passing_each_other():
    X, y = np.array([[0, 9], [-1, 0], [-1, 0], [1, 0]]), np.array([0, 1, 1, 1])
    left, right = best_direction(X, y).landscape.at([np.pi / 2 + 0.01, np.pi / 2 - 0.01])
    assert left == pytest.approx((2 / 3 + 2 / 3 + 3 / 4) / 3)
    assert right == pytest.approx((1 / 2 + 3 / 4 + 3 / 4) / 3)


@pytest.mark.parametrize("seed", range(5))
def test_the_threshold_gives_the_best_f1(seed):
    X, y = layout("grid", seed)
    best = best_direction(X, np.where(y, "yes", "no"), pos_label="yes")
    scores = X @ best.weights
    assert f1_score(y, scores > best.threshold) == max(f1_score(y, scores >= s) for s in scores)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.zeros((2, 3)), [0, 1], "two features"),
        (np.zeros((2, 2)), [0, 1, 1], "a label for each object"),
        (np.zeros((2, 2)), [0, 0], "needs a positive"),
        (np.zeros((0, 2)), [], "needs a positive"),
        ([[0, np.nan], [1, 1]], [0, 1], "NaN"),
        ([["a", "b"]], [1], "table of numbers"),
        (np.zeros((6000, 2)), np.arange(6000) % 2, "9,000,000 pairs.*5,000,000"),
    ],
)
def test_bad_input_is_refused(X, y, message):
    with pytest.raises(ValueError, match=message):
        best_direction(X, y)


@pytest.mark.parametrize(("n_positives", "n_negatives"), [(500, 9500), (2, 50_000), (9000, 3)])
def test_a_subsample_is_stratified_seeded_and_within_the_limit(n_positives, n_negatives):
    y = np.arange(n_positives + n_negatives) < n_positives
    X = np.random.default_rng(0).integers(0, 60, (len(y), 2)).astype(float)
    rows = subsample(X, y, 10_000)
    assert 5_000 < count_pairs(X[rows], y[rows]) <= 10_000
    assert abs(y[rows].sum() - y.mean() * len(rows)) <= 1
    assert 0 < y[rows].sum() < len(rows) == len(set(rows))
    assert rows.tolist() == subsample(X, y, 10_000).tolist() != subsample(X, y, 10_000, 1).tolist()
    assert subsample(X[rows], y[rows], 10_000).tolist() == list(range(len(rows)))
