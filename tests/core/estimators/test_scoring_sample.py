from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from optprec_core.estimators.members import Member
from optprec_core.estimators.scoring_sample import ScoringSample
from optprec_core.estimators.weighing import Group, Weighing


def sample_of(seed, n=60):
    """Some rows repeat, within a class and across the classes."""
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, n, (n, 1)).astype(float), rng.random(n) < 0.3
    return ScoringSample.of(X, y, rng.uniform(1, 3, n), rng), rng


@pytest.mark.parametrize("seed", range(5))
def test_a_row_is_drawn_as_often_as_its_share_says(seed):
    sample, rng = sample_of(seed)
    among, total = np.arange(len(sample.y)), np.zeros(len(sample.y))
    expected = 30 * sample.counts / sample.counts.sum()
    for _ in range(500):
        places, times = sample.draw(among, 30, rng)
        assert np.abs(times - expected[places]).max() < 1
        total[places] += times
    assert total / 500 == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("seed", range(5))
def test_equal_rows_are_held_out_together(seed):
    sample, rng = sample_of(seed)
    values, folds = sample.X[:, 0], sample.folds(4, rng)
    assert len(set(zip(values, folds, strict=True))) == len(set(values)) < len(values)
    assert max(np.ptp(np.bincount(folds[side])) for side in sample.sides()) <= 1
    drawn = sample.sides()[0]
    assert (sample.unseen_by(drawn) == ~np.isin(values, values[drawn])).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_cut_has_the_best_f1(seed):
    sample, rng = sample_of(seed)
    scores = rng.integers(0, 6, len(sample.y)) + 2.0 * sample.y
    cuts = [sample.best_cut(scores), *np.arange(-0.5, 8)]
    found, *others = (f1_score(sample.y, scores > c, sample_weight=sample.counts) for c in cuts)
    assert found == pytest.approx(max(others))


class Given(Member):
    """A member that scores by one column."""

    def scores(self, X):
        return X[:, self.stages[0]]


def test_views_are_weighed_by_logistic_regression_on_rows_that_they_did_not_draw():
    rng = np.random.default_rng(0)
    y = np.arange(400) < 100
    X = rng.normal(size=(400, 4)) + y[:, None] * [2, 1, -0.3, -0.3]
    sample = ScoringSample.of(X, y, None, rng)
    X, y, halves = sample.X.copy(), sample.y, np.arange(400).reshape(-1, 2).T
    # The last two members know their own half by heart, and mislead on the other.
    X[halves[0], 2], X[halves[1], 3] = 5 * y[halves[0]], 5 * y[halves[1]]
    weighing = Weighing(sample := replace(sample, X=X))
    for columns in ((0, 0), (1, 1), (2, 3)):
        weighing.groups.append(group := Group(sample))
        for rows, column in zip(halves, columns, strict=True):
            group.add(Given(rows, None, (column,)))
    weighing.update()
    weighing.result()
    peer = LogisticRegression(C=1 / 10, tol=1e-8).fit(X[:, :2] / X[:, :2].std(axis=0), y)
    assert weighing.weights == pytest.approx([*peer.coef_[0], 0], abs=0.01)
