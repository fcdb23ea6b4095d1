"""Cuts and paired comparisons, against brute force and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, confusion_matrix

from optprec_core import Cut, OptPrecClassifier, compare_rankings, counts_at
from optprec_core.cascade.settings import Settings
from optprec_core.data.holdout import stratified_folds
from optprec_core.explain.out_of_fold import out_of_fold_ranks
from optprec_core.gallery import GALLERY
from optprec_core.ranking.paired import disagreements, positives_in_top

SEEDS = st.integers(0, 2**32 - 1)


def tied_scores(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(rng.integers(8, 60)) < rng.integers(1, 8))
    return y, *np.round(rng.normal(size=(2, len(y))) + y, rng.integers(0, 3))


@given(SEEDS, st.integers(1, 70), st.floats(0.01, 1))
def test_a_cut_is_the_best_threshold_that_meets_its_demand(seed, budget, share):
    y, scores, _ = tied_scores(seed)
    tried = {t: counts_at(t, y, scores) for t in [np.inf, *scores]}
    for t, (found, missed, alarms) in tried.items():
        matrix = confusion_matrix(y, scores >= t, labels=[False, True])
        assert (found, missed, alarms) == (matrix[1, 1], matrix[1, 0], matrix[0, 1])
    within = [t for t, c in tried.items() if c.found + c.false_alarms <= budget]
    assert Cut("budget", budget).threshold(y, scores) == min(within)
    reached = [t for t, c in tried.items() if c.found >= share * y.sum() - 1e-9]
    assert Cut("recall", share).threshold(y, scores) == max(reached)
    precise = [t for t, c in tried.items() if c.found >= share * (c.found + c.false_alarms) - 1e-9]
    assert Cut("precision", share).threshold(y, scores) == max(
        precise, key=lambda t: (tried[t].found, t)
    )


@pytest.mark.parametrize(
    "cut", [("budget", 0), ("budget", 2.5), ("recall", 0), ("precision", 80), ("recall", np.nan)]
)
def test_a_cut_that_means_nothing_is_refused(cut):
    with pytest.raises(ValueError, match="give a"):
        Cut(*cut)


@given(SEEDS, st.integers(1, 8))
def test_the_figures_are_scikit_learns_and_ties_count_by_share(seed, n):
    y, first, second = tied_scores(seed)
    found = compare_rankings(y, first, second, n)
    expected = [average_precision_score(y, scores) for scores in (first, second)]
    assert found.mean_precision[:2] == pytest.approx(expected)
    edge = np.sort(first)[-n]
    by_hand = y[first > edge].sum() + y[first == edge].mean() * (n - (first > edge).sum())
    assert found.in_top.first == pytest.approx(by_hand) == positives_in_top(y, first, n)
    assert compare_rankings(y, first, 3 * first, n).mean_precision[2:] == (0, 0)


def test_the_interval_is_that_of_a_plain_paired_bootstrap():
    rng, y = np.random.default_rng(0), np.arange(400) < 50
    shared = rng.normal(size=400) + 1.5 * y
    first, second = shared + rng.normal(size=(2, 400)) * [[0.3], [0.8]]
    differences = []
    for _ in range(600):
        rows = np.append(rng.integers(0, 50, 50), rng.integers(50, 400, 350))
        figures = [average_precision_score(y[rows], scores[rows]) for scores in (first, second)]
        differences.append(figures[0] - figures[1])
    expected = np.percentile(differences, [2.5, 97.5])
    assert compare_rankings(y, first, second, 20).mean_precision[2:] == pytest.approx(
        expected, abs=0.02
    )


def test_disagreements_at_the_top_come_first():
    first = np.arange(100.0)
    second = first.copy()
    second[[99, 90, 0, 30]] = second[[90, 99, 30, 0]]
    assert disagreements(first, second, 9).tolist() in ([90, 99, 0, 30], [90, 99, 30, 0])


def test_ranks_out_of_fold_are_those_of_a_classifier_on_the_other_folds():
    data = GALLERY["overlap"].sample()
    *_, (share, ranks) = out_of_fold_ranks(data, Settings())
    folds = stratified_folds(data.y, 5, 0)
    for fold in (folds == k for k in range(5)):
        model = OptPrecClassifier().fit(data.X[~fold], data.y[~fold])
        scores = model.decision_function(data.X[fold])
        assert ranks[fold].tolist() == [[(scores >= s).sum(), fold.sum()] for s in scores]
    assert share == 1
