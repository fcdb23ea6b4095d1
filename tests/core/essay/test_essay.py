"""The essay's experiments, against scikit-learn and against what the essay says of them."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import auc, average_precision_score, precision_recall_curve

from optprec_core import OptPrecClassifier
from optprec_core.cascade.settings import Settings
from optprec_core.essay import ties
from optprec_core.essay.repair import trial
from optprec_core.essay.sampling import PAIRS, growing_sample
from optprec_core.essay.survey import Survey, outline, within_limits
from optprec_core.gallery import GALLERY
from optprec_core.population import population_mean_precision


@pytest.fixture(scope="module")
def data():
    sample = GALLERY["overlap"].sample()
    return replace(sample, X=sample.X @ [[30, 0.2], [10, 1]])


@pytest.fixture(scope="module")
def survey(data):
    return Survey.of(data, Settings())


def test_each_mark_is_its_methods_direction(data, survey):
    X, y, Z = data.X, data.y, survey.plane.X
    model = OptPrecClassifier().fit(X, y)
    marks = [
        (survey.fisher, LinearDiscriminantAnalysis().fit(X, y).decision_function(X)),
        (survey.logistic, LogisticRegression().fit(Z, y).decision_function(Z)),
        *((survey.stages[stage.index], -X @ stage.weights) for stage in model.stages_),
    ]
    for mark, scores in marks:
        along = Z @ [np.cos(mark.angle), np.sin(mark.angle)]
        assert np.corrcoef(along, scores)[0, 1] == pytest.approx(1)
        # A stage's line runs through points, whose order then hangs on the last bit.
        assert mark.mean_precision == pytest.approx(average_precision_score(y, scores), abs=0.003)
    assert survey.cascade == pytest.approx(average_precision_score(y, model.decision_function(X)))


def test_an_outline_is_exact_or_keeps_the_extremes(survey):
    landscape = survey.landscape
    angles, values = outline(landscape, -0.2, 0.2, 5000)
    np.testing.assert_array_equal(values[:-1], landscape.at((angles[1:] + angles[:-1]) / 2))
    angles, values = outline(landscape, -np.pi, np.pi, 50)
    assert len(angles) <= 104
    assert (values.min(), values.max()) == (landscape.values.min(), landscape.values.max())


def test_few_pairs_of_very_many_points_are_thinned_too():
    kept = within_limits(GALLERY["needle"].sample(9000, 0.0002), 250_000, 1000, seed=0)
    assert 500 < len(kept) <= 1000
    assert kept.y.any()


@pytest.mark.parametrize(("distance", "inside"), [(3, False), (1.6, False), (1.3, True), (1, True)])
def test_the_margin_collapses_inside_the_hull_and_the_anchor_does_not(distance, inside):
    outcome = trial(distance)
    assert outcome.inside == inside
    assert not outcome.printed.weights.any()
    assert outcome.margin.weights.any() != inside
    assert outcome.anchored.accepted.any()
    assert outcome.data.y[outcome.anchored.accepted].all()


@pytest.mark.parametrize("n_levels", [1, 2, 5, 50])
def test_the_three_rules_for_ties(n_levels):
    y, fine = ties.fine_scorer()
    scores = ties.coarsened(fine, n_levels)
    precisions, recalls, _ = precision_recall_curve(y, scores)
    nudged = scores + 0.5 * y + np.arange(len(y)) * 1e-6
    assert len(set(scores)) <= n_levels
    assert ties.tied_together(y, scores).size == pytest.approx(average_precision_score(y, scores))
    assert ties.positives_first(y, scores).size == pytest.approx(average_precision_score(y, nudged))
    assert ties.trapezoid(y, scores).size == pytest.approx(auc(recalls, precisions))


@pytest.mark.parametrize("pair", PAIRS.values(), ids=list(PAIRS))
def test_a_growing_sample_arrives_at_the_integral(pair):
    *_, largest = growing_sample(*pair, 10, (10, 20_000), seed=0)
    assert largest.mean_precision == pytest.approx(population_mean_precision(*pair, 10), abs=0.01)
