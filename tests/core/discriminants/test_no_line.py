import warnings

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.model_selection import StratifiedKFold

from optprec_core import LinearDiscriminant, NoLineWarning
from optprec_core.discriminants.experiment import VARIANTS, experiment_fits
from optprec_core.gallery import GALLERY


def zero_is_optimal(X, y):
    """Whether negatives, weighing at most 1 each, can balance all the positives' pull."""
    rows = np.column_stack([X, np.ones(len(X))])
    return linprog(
        np.zeros((~y).sum()), A_eq=rows[~y].T, b_eq=rows[y].sum(0), bounds=(0, 1)
    ).success


@pytest.mark.parametrize("name", ["needle", "ring", "overlap", "moons"])
@pytest.mark.parametrize("alpha", [1e-4, 0.003, 0.02, 1, 100])
def test_the_hinge_gives_exact_zeros_and_warns_just_where_zero_is_optimal(name, alpha):
    data = GALLERY[name].sample()
    with warnings.catch_warnings(record=True, action="always") as caught:
        model = LinearDiscriminant("class", "hinge", alpha=alpha).fit(data.X, data.y)
    expected = zero_is_optimal(data.X, data.y)
    assert expected == (name in ("needle", "ring"))
    assert model.coef_.any() != expected
    assert [each.category for each in caught] == [NoLineWarning] * expected


def test_the_experiment_marks_just_the_folds_in_which_zero_is_optimal():
    data = GALLERY["needle"].sample()
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(data.X, data.y)
    expected = [zero_is_optimal(data.X[train], data.y[train]) for train, _ in folds]
    *_, (_, experiment) = experiment_fits(data, 0.02)
    assert np.isnan(experiment.results["AUC", "l2"]["class", "hinge"]).tolist() == expected


@pytest.mark.parametrize("variant", VARIANTS)
def test_classes_with_one_mean_get_no_line(variant):
    X, y = np.random.default_rng(0).normal(size=(50, 2)), np.arange(50) < 15
    X[y] += X[~y].mean(axis=0) - X[y].mean(axis=0)
    with pytest.warns(NoLineWarning):
        assert not LinearDiscriminant(*variant).fit(X, y).coef_.any()


def test_small_weights_that_mean_something_are_kept():
    data = GALLERY["overlap"].sample()
    model = LinearDiscriminant("pairwise", "hinge", alpha=1e9).fit(data.X, data.y)
    between_means = data.X[data.y].mean(axis=0) - data.X[~data.y].mean(axis=0)
    assert model.coef_[0] / model.coef_[0, 0] == pytest.approx(between_means / between_means[0])
