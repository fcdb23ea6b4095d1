import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_digits, load_iris, load_wine, make_circles, make_classification
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from optprec_core import CascadeWarning, OptPrecClassifier, mean_precision
from tests.support import eight_sets

X, y = make_classification(300, 4, n_redundant=0, weights=[0.85], random_state=1)


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@parametrize_with_checks(
    [
        OptPrecClassifier(),
        OptPrecClassifier(anchor=False, C=10),
        OptPrecClassifier(combine="average"),
        OptPrecClassifier(removal="gain", max_stages=5),
        OptPrecClassifier(kernel="rbf"),
        OptPrecClassifier(kernel="rbf", gamma="cv", max_stages=3, n_landmarks=20),
    ]
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_pipeline_grid_search_and_pickle():
    search = GridSearchCV(
        make_pipeline(StandardScaler(), OptPrecClassifier()),
        {"optprecclassifier__max_stages": [1, 10]},
        scoring="average_precision",
    ).fit(X, y)
    assert search.best_score_ > 3 * y.mean()
    copy = pickle.loads(pickle.dumps(search))
    assert (copy.decision_function(X) == search.decision_function(X)).all()


@pytest.mark.parametrize("load", [load_iris, load_wine, load_digits])
def test_one_against_the_rest_needs_no_calibration(load):
    model = OneVsRestClassifier(OptPrecClassifier())
    assert cross_val_score(model, *load(return_X_y=True)).mean() > 0.9


def test_an_accepted_objects_score_does_not_depend_on_the_stages_that_follow():
    short, long = (OptPrecClassifier(max_stages=m).fit(X, y).decision_function(X) for m in (3, 20))
    assert (short > 0).any()
    assert (short[short > 0] == long[short > 0]).all()


def test_data_frames_and_string_labels_with_the_first_class_retrieved():
    frame = pd.DataFrame(X, columns=list("abcd"), index=np.arange(len(X))[::-1])
    labels = np.where(y, "fraud", "honest")
    model = OptPrecClassifier(pos_label="fraud").fit(frame, labels)
    plain = OptPrecClassifier().fit(X, y)
    assert model.feature_names_in_.tolist() == list("abcd")
    assert (model.decision_function(frame) == -plain.decision_function(X)).all()
    assert ((model.predict(frame) == "fraud") == plain.predict(X)).all()
    assert get_scorer("roc_auc")(model, frame, labels) > 0.8
    with pytest.raises(ValueError, match=r"pass one of \['fraud', 'honest'\]"):
        OptPrecClassifier(pos_label="Fraud").fit(frame, labels)


@pytest.mark.parametrize("combine", ["cascade", "average"])
def test_staged_results_are_those_of_shorter_runs(combine):
    model = OptPrecClassifier(max_stages=6, combine=combine).fit(X, y)
    staged = list(zip(model.staged_decision_function(X), model.staged_predict(X), strict=True))
    assert len(staged) == 6
    for k, (decision, predicted) in enumerate(staged):
        shorter = OptPrecClassifier(max_stages=k + 1, combine=combine).fit(X, y)
        assert (decision == shorter.decision_function(X)).all()
        assert (predicted == shorter.predict(X)).all()


def test_scores_order_by_stage_and_then_by_distance():
    model = OptPrecClassifier(max_stages=6).fit(X, y)
    margins = np.column_stack([s.threshold - X @ s.weights for s in model.stages_])
    first = np.where((margins > 0).any(axis=1), (margins > 0).argmax(axis=1), 6)
    margin = margins[np.arange(len(X)), np.minimum(first, 5)]
    assert (np.diff(model.decision_function(X)[np.lexsort((-margin, first))]) <= 0).all()


def test_averaging_is_the_mean_standardised_distance():
    model = OptPrecClassifier(combine="average").fit(X, y)
    distances = [
        (s.threshold - X @ s.weights) / np.linalg.norm(s.weights * X.std(axis=0))
        for s in model.stages_
    ]
    assert model.decision_function(X) == pytest.approx(np.mean(distances, axis=0), abs=1e-9)


def test_equal_rows_get_equal_scores_in_any_batch():
    wide, labels = make_classification(200, 37, random_state=0)
    model = OptPrecClassifier().fit(wide, labels)
    assert len(np.unique(model.decision_function(np.tile(wide[5], (9001, 1))))) == 1


def test_warnings():
    ring, inner = make_circles(200, noise=0.05, factor=0.3, random_state=0)
    with pytest.warns(CascadeWarning) as caught:
        model = OptPrecClassifier(anchor=False, max_stages=5).fit(ring, inner)
    assert "5 of 5 stages collapsed" in str(caught[0].message)
    assert "No stage captured" in str(caught[1].message)
    assert caught[0].filename == __file__
    assert not model.predict(ring).any()
    assert mean_precision(inner, model.decision_function(ring)) == 0.5
    with pytest.warns(CascadeWarning, match=r"stages \[7\] were not used"):
        OptPrecClassifier(max_stages=2).fit(X, y, forced_removals={7: int(np.argmin(y))})


@pytest.mark.parametrize("name", eight_sets.NAMES)
def test_the_defaults_retrieve_on_public_data(public_data, name):
    features, labels = eight_sets.load(public_data, name)
    model = OptPrecClassifier().fit(features, labels)
    assert sum(len(stage.captured) for stage in model.stages_) > 0
    assert mean_precision(labels, model.decision_function(features)) > labels.mean() + 0.15


@pytest.mark.parametrize("name", ["mammography", "wilt", "ecoli", "haberman"])
def test_a_feature_that_is_nearly_always_zero_does_not_ruin_a_run(public_data, name):
    features, labels = eight_sets.load(public_data, name)
    rare = np.zeros(len(labels))
    rare[np.random.default_rng(0).choice(np.flatnonzero(~labels), 5, replace=False)] = 1
    plain, spoiled = (
        mean_precision(labels, OptPrecClassifier().fit(data, labels).decision_function(data))
        for data in (features, np.column_stack([features, rare]))
    )
    assert spoiled > plain - 0.1


def test_the_core_imports_no_interface_code():
    program = (
        "import sys, pkgutil, importlib, optprec_core as core\n"
        "for module in pkgutil.walk_packages(core.__path__, 'optprec_core.'):\n"
        "    importlib.import_module(module.name)\n"
        "print(sorted({'streamlit', 'plotly', 'optprec_ui'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_recipe_for_several_classes_reaches_nine_in_ten_on_iris(kernel):
    model = OneVsRestClassifier(CalibratedClassifierCV(OptPrecClassifier(kernel=kernel)))
    assert cross_val_score(model, *load_iris(return_X_y=True)).mean() >= 0.9
