import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.preprocessing import StandardScaler

from optprec_core import OptPrecClassifier, mean_precision
from optprec_core.cascade.kernel_width import search_gamma
from optprec_core.cascade.settings import Settings
from optprec_core.data.kernel import RbfMap
from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY

pytestmark = pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")


def stripes(seed, n=300):
    """Classes that alternate faster than the usual width can follow."""
    X = np.random.default_rng(seed).uniform(0, 1, (n, 1))
    return X, np.sin(12 * np.pi * X[:, 0]) > 0


def test_the_features_are_scikit_learns_kernel_on_a_bounded_sample():
    data = GALLERY["needle"].sample()
    features = RbfMap.fit(data.X, data.y, 0.7, n_landmarks=40)(data.X)
    rows = features.argmax(axis=0)
    Z = StandardScaler().fit_transform(data.X)
    assert features == pytest.approx(rbf_kernel(Z, Z[rows], gamma=0.7))
    assert (len(set(rows)), data.y[rows].sum()) == (40, 20)


@pytest.mark.parametrize("name", ["ring", "moons"])
def test_the_default_kernel_solves_what_no_line_does(name):
    data, new = GALLERY[name].sample(), GALLERY[name].sample(2000, draw=1)
    model = OptPrecClassifier(kernel="rbf").fit(data.X, data.y)
    assert model.stop_reason_ == "all_captured"
    assert mean_precision(data.y, model.decision_function(data.X)) == 1
    assert mean_precision(new.y, model.decision_function(new.X)) > 0.99
    assert OptPrecClassifier().fit(data.X, data.y).stop_reason_ == "max_stages"


@pytest.mark.parametrize("gamma", ["scale", 2.0, "cv"])
def test_the_explorer_gets_the_classifiers_stages(gamma):
    data = GALLERY["overlap"].sample()
    model = OptPrecClassifier(kernel="rbf", gamma=gamma).fit(data.X, data.y)
    given = list(search_gamma(data.X, data.y, Settings()))[-1] if gamma == "cv" else gamma
    run = fit_run(data, settings=Settings(kernel="rbf", gamma=given))
    assert [(s.removed, s.threshold) for s in run.stages] == [
        (s.removed, s.threshold) for s in model.stages_
    ]


def test_cross_validation_finds_a_narrow_width_as_a_grid_search_does():
    (X, y), (new, labels) = stripes(0), stripes(1)
    usual = OptPrecClassifier(kernel="rbf", max_stages=3).fit(X, y)
    tuned = OptPrecClassifier(kernel="rbf", max_stages=3, gamma="cv").fit(X, y)
    search = GridSearchCV(
        usual,
        {"gamma": [1, 1 / 4, 4, 1 / 16, 16]},
        scoring="average_precision",
        cv=StratifiedKFold(3, shuffle=True, random_state=0),
    ).fit(X, y)
    assert tuned.feature_map_.gamma == search.best_params_["gamma"] > 1
    assert tuned.gamma == "cv"
    before, after = (mean_precision(labels, m.decision_function(new)) for m in (usual, tuned))
    assert after > max(before + 0.1, 0.95)


@pytest.mark.parametrize("n_positives", [1, 2])
def test_too_few_positives_for_three_folds_still_get_a_width(n_positives):
    X = np.array([[0, 0], [0, 0.1], [5, 5], [6, 5], [5, 6], [6, 6]])
    model = OptPrecClassifier(kernel="rbf", gamma="cv").fit(X, np.arange(6) < n_positives)
    assert model.feature_map_.gamma in np.array([1, 1 / 4, 4, 1 / 16, 16]) / 2
    assert n_positives > 1 or model.feature_map_.gamma == 1 / 2
