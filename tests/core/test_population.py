"""Eq. 8 against closed forms and large samples."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score, roc_auc_score

from optprec_core.population import Populations, population_mean_precision


@pytest.mark.parametrize("ratio", [0.01, 1, 30, 1e6])
def test_closed_forms(ratio):
    # The false positive rate is the square of the recall, so the precision is 1 / (1 + ratio·r).
    value = population_mean_precision(stats.expon(scale=2), stats.expon(), ratio)
    assert value == pytest.approx(np.log1p(ratio) / ratio, rel=1e-8)
    for same in (stats.cauchy(), stats.poisson(3), stats.Normal()):
        assert population_mean_precision(same, same, ratio) == pytest.approx(1 / (1 + ratio))
    assert population_mean_precision(stats.uniform(2), stats.uniform(), ratio) == pytest.approx(1)


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        (stats.norm(2), stats.norm()),
        (stats.norm(), stats.norm(0.3, 1e-6)),
        (stats.beta(0.5, 0.5), stats.cauchy()),
        (stats.poisson(6), stats.poisson(3)),
        (stats.norm(4), stats.binom(8, 0.3)),
        (stats.rv_discrete(values=([0.5, 2.5], [0.3, 0.7])), stats.expon()),
    ],
)
def test_a_large_sample_agrees(positive, negative):
    rng, n = np.random.default_rng(0), 60_000
    scores = np.append(
        *(d.rvs(size=m, random_state=rng) for d, m in [(positive, n), (negative, 4 * n)])
    )
    y = np.arange(5 * n) < n
    populations = Populations(positive, negative)
    assert populations.mean_precision(4) == pytest.approx(
        average_precision_score(y, scores), abs=0.006
    )
    assert populations.roc_auc() == pytest.approx(roc_auc_score(y, scores), abs=0.006)


def test_the_auc_of_two_normals():
    auc = Populations(stats.Normal(mu=1.5, sigma=2), stats.norm()).roc_auc()
    assert auc == pytest.approx(stats.norm.cdf(1.5 / np.sqrt(5)), abs=1e-9)


@pytest.mark.parametrize(
    ("positive", "ratio", "message"),
    [
        ([1, 2], 1, "not a distribution"),
        (stats.gamma, 1, "all its parameters"),
        (stats.norm(0, -1), 1, "valid set of parameters"),
        (stats.norm([0, 1]), 1, "one valid set"),
        (stats.norm(), -1, "negatives to each positive"),
        (stats.norm(), np.nan, "negatives to each positive"),
    ],
)
def test_bad_input_is_refused(positive, ratio, message):
    with pytest.raises(ValueError, match=message):
        population_mean_precision(positive, stats.norm(), ratio)
