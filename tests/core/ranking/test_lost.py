from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from optprec_core import precision_lost


def by_brute_force(y, scores):
    costs = [Fraction(0)] * len(y)
    for positive in np.flatnonzero(y):
        ahead = scores >= scores[positive]
        for negative in np.flatnonzero(ahead & ~y):
            costs[negative] += Fraction(1, int(ahead.sum()) * int(y.sum()))
    return list(map(float, costs))


@pytest.mark.parametrize("levels", [1, 2, 5, 1000])
@pytest.mark.parametrize("seed", range(10))
def test_the_costs_are_the_definitions_and_add_up_exactly(seed, levels):
    rng = np.random.default_rng(seed)
    n = rng.integers(1, 40)
    y, scores = rng.random(n) < rng.random(), rng.integers(levels, size=n)
    y[rng.integers(n)] = True
    costs = precision_lost(y, scores)
    assert costs == pytest.approx(by_brute_force(y, scores), abs=1e-14)
    assert costs.sum() == pytest.approx(1 - average_precision_score(y, scores), abs=1e-12)
    order = rng.permutation(n)
    assert np.array_equal(precision_lost(y[order], scores[order]), costs[order])


def test_it_takes_the_labels_and_scores_that_mean_precision_takes():
    expected = [0.375, 0, 0.125, 0]
    assert precision_lost(list("abab"), [4, 3, 2, 1], pos_label="b").tolist() == expected
    assert precision_lost([-1, 1, -1, 1], [2**60 + i for i in (3, 2, 1, 0)]).tolist() == expected
    assert precision_lost([0, 1, 0, 1], [np.inf, 1, 0, -np.inf]).tolist() == expected
    with pytest.raises(ValueError, match="needs a positive"):
        precision_lost([0, 0], [1, 2])
