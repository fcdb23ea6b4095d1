"""What stands in for SciPy and scikit-learn in a browser gives their answers."""

import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler

from optprec_core.data import bundled
from optprec_core.data.dataset import Dataset
from optprec_core.data.holdout import stratified_folds
from optprec_core.data.kernel import RbfMap
from optprec_core.data.scaling import Scaling
from optprec_core.explain.hull import closed_hull
from optprec_core.explain.logistic import fit_logistic

SEEDS = st.integers(0, 2**32 - 1)


def labelled(seed, gap=1.0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(rng.integers(12, 90)) < rng.integers(3, 9))
    return rng.normal(size=(len(y), rng.integers(1, 6))) + gap * y[:, None], y


@given(SEEDS)
def test_the_folds_are_scikit_learns(seed):
    X, y = labelled(seed)
    ours = stratified_folds(y, 3, seed)
    theirs = StratifiedKFold(3, shuffle=True, random_state=seed).split(X, y)
    assert [np.flatnonzero(ours == k).tolist() for k in range(3)] == [t.tolist() for _, t in theirs]


@given(SEEDS, st.booleans())
def test_the_hull_is_qhulls(seed, on_a_grid):
    X = np.random.default_rng(seed).normal(size=(60, 2))
    X = np.round(2 * X) if on_a_grid else X * [1e-9, 1e6]
    (x, y), theirs = X[closed_hull(X)].T, ConvexHull(X / np.ptp(X, axis=0))
    assert set(map(tuple, X[theirs.vertices])) <= set(zip(x, y, strict=True))
    area = (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2
    assert area / np.ptp(X, axis=0).prod() == pytest.approx(theirs.volume)


def test_the_hull_of_a_line_is_its_ends():
    assert closed_hull(np.array([[1.0, 1], [0, 0], [3, 3], [2, 2]])).tolist() == [1, 2, 1]
    assert closed_hull(np.ones((1, 2))).tolist() == [0, 0, 0]


@given(SEEDS, st.sampled_from([0.0, 1.0, 30.0]))
def test_logistic_regression_is_scikit_learns(seed, gap):
    X, y = labelled(seed, gap)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "sklearn.linear_model", None)
        ours = fit_logistic(Dataset(X, y, ("x",) * X.shape[1], np.arange(len(y)) + 1))
    Z = StandardScaler().fit_transform(X)
    theirs = LogisticRegression(tol=1e-10, max_iter=10_000).fit(Z, y).decision_function(Z)
    assert ours.threshold - X @ ours.weights == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("metric", ["sqeuclidean", "cityblock"])
def test_the_kernel_is_the_same(metric, monkeypatch):
    X = np.random.default_rng(0).normal(size=(50, 7))
    features = RbfMap(Scaling.of(X), X[:9], 0.3, metric)
    with_scipy = features(X)
    monkeypatch.setitem(sys.modules, "scipy.spatial.distance", None)
    assert features(X) == pytest.approx(with_scipy, rel=1e-14)


def test_saved_sets_stand_in_for_scikit_learns(tmp_path, monkeypatch):
    expected = {name: bundled.load_bundled(name) for name in bundled.BUNDLED}
    for each in bundled.BUNDLED.values():
        np.savez(tmp_path / each.loader, **bundled.bundled_arrays(each.loader))
    monkeypatch.setattr(bundled, "SAVED_FOLDER", tmp_path)
    monkeypatch.setitem(sys.modules, "sklearn", None)
    for name, data in expected.items():
        np.testing.assert_equal(vars(bundled.load_bundled(name)), vars(data))
