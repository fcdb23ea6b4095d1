import numpy as np
import pytest
from scipy.spatial.distance import pdist

from optprec_core.data.scaling import Scaling
from optprec_core.estimators.lenses import Bending, Whitening, relevance


@pytest.mark.parametrize("seed", range(5))
def test_relevance_is_the_largest_difference_over_all_intervals(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, [1, 2, 5, 12], (40, 4)).astype(float), np.arange(40) < 9
    for found, values in zip(relevance(X, y), X.T, strict=True):
        inside = [(low <= values) & (values <= high) for low in values for high in values]
        assert found == pytest.approx(max(abs(i[y].mean() - i[~y].mean()) for i in inside))


@pytest.mark.parametrize(("n", "d"), [(50, 1), (50, 6), (4, 6), (15, 90), (1, 3)])
def test_whitened_distances_are_mahalanobis_distances(n, d):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, d)) @ rng.normal(size=(d, d))
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    covariance = np.atleast_2d(np.cov(Z[:n].T, bias=True)) if n > 1 else np.zeros((d, d))
    expected = pdist(Z, "mahalanobis", VI=np.linalg.inv(covariance + 0.1 * np.eye(d)))
    found = pdist(Whitening.of(Scaling.of(X), [X[:n]], 0.1)(X))
    assert found / found[0] == pytest.approx(expected / expected[0])


def test_bent_features_make_a_line_or_a_v():
    X, y = np.random.default_rng(0).normal(size=(31, 3)), np.arange(31) < 10
    X[:, 2] = X[:, 2] > 0
    bent = np.column_stack([Bending.of(X, y)(X), np.ones(31)])
    assert bent.shape[1] == 2 + 2 + 1 + 1
    for target in (X.sum(axis=1), np.abs(X[:, 1] - np.median(X[~y, 1]))):
        assert bent @ np.linalg.lstsq(bent, target)[0] == pytest.approx(target, abs=1e-9)


def test_of_many_features_the_telling_ones_are_kept():
    X, y = np.random.default_rng(0).normal(size=(200, 500)), np.arange(200) < 60
    X[y, -3:] += 1.5
    columns = Bending.of(X, y).columns
    assert (set(columns[:3]), len(columns)) == ({497, 498, 499}, 80)
