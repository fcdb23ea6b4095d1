"""Another model beside ours is scored for the positive class, on rows that it has not seen."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier, LGBMRegressor, early_stopping
from scipy.stats import mannwhitneyu, norm, rankdata
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import IsolationForest, RandomForestClassifier
from sklearn.feature_selection import RFE
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsOneClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import LabelEncoder, StandardScaler
from sklearn.svm import SVC
from xgboost import XGBClassifier, XGBRegressor

from optprec_core.data.from_arrays import dataset_of
from optprec_core.data.holdout import hold_out
from optprec_core.ranking.paired import lead_of_positives
from optprec_ui import explore
from optprec_ui.hosts.notebook.opening import explorer_for

pytestmark = pytest.mark.filterwarnings(
    "ignore:X does not have valid", "error::UserWarning:optprec"
)

RNG = np.random.default_rng(0)
N = 360
y, OUT = np.arange(N) % 5 == 0, np.arange(N) % 4 == 0
NOISE = RNG.normal(size=(N, 3))
X = NOISE + 1.5 * y[:, None]
WORDS = np.where(y, "fraud", "ok")
LGBM = {"n_estimators": 20, "n_jobs": 1, "verbose": -1}
XGB = {"n_estimators": 20, "n_jobs": 1}


def opened(X, labels, model, held_out=OUT, pos_label=None):
    return explorer_for(X, labels, model, held_out, pos_label).workspace.scene


def figure(scene):
    data = scene.points.data.subset(scene.points.held_out)
    return average_precision_score(data.y, data.scores)


def scores_of(model, X, column=1):
    if hasattr(model, "predict_proba") and not hasattr(model, "decision_function"):
        return model.predict_proba(X)[:, column]
    return getattr(model, "decision_function", model.predict)(X) * (1 if column else -1)


@pytest.mark.parametrize(
    ("labels", "fitted_on", "column"),
    [
        (WORDS, LabelEncoder().fit_transform(WORDS), 0),
        (WORDS, y.astype(int), 1),
        (WORDS, ~y, 0),
        (np.where(y, 1, 2), np.where(y, 0, 1), 0),
        (np.where(y, 1, -1), y.astype(float), 1),
        (y, np.where(y, 0, 1), 0),
        (np.where(y, 3, 7), np.where(y, 3, 7), 0),
    ],
)
@pytest.mark.parametrize(
    "model",
    [
        SVC(),
        GridSearchCV(make_pipeline(StandardScaler(), Ridge()), {"ridge__alpha": [1, 9]}, cv=2),
        LGBMClassifier(**LGBM),
        LGBMRegressor(**LGBM),
        XGBRegressor(**XGB),
    ],
)
def test_the_scores_are_the_positives_however_the_labels_were_coded(
    model, labels, fitted_on, column
):
    model = clone(model).fit(X[~OUT], fitted_on[~OUT])
    scene = opened(X, labels, model)
    expected = average_precision_score(y[OUT], scores_of(model, X[OUT], column))
    assert figure(scene) == pytest.approx(expected)
    assert "copy" not in scene.caption


KINDS = np.array(["low", "mid", "high"])[np.arange(N) % 3]
IN_A_ROW = NOISE + np.outer(np.arange(N) % 3, [6, 6, 0])


@pytest.mark.parametrize("held_out", [OUT, None])
@pytest.mark.parametrize("coded", [KINDS, LabelEncoder().fit_transform(KINDS), np.arange(N) % 3])
@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        make_pipeline(StandardScaler(), SVC(decision_function_shape="ovo")),
        GridSearchCV(SVC(decision_function_shape="ovo"), {"C": [1]}, cv=2),
        RFE(SVC(kernel="linear", decision_function_shape="ovo"), n_features_to_select=2),
        OneVsOneClassifier(RidgeClassifier()),
    ],
)
def test_each_of_three_classes_gets_its_own_scores(model, coded, held_out):
    model = clone(model).fit(IN_A_ROW[~OUT], coded[~OUT])
    for kind in ("low", "mid", "high"):
        assert figure(opened(IN_A_ROW, KINDS, model, held_out, kind)) > 0.99


@pytest.mark.parametrize("kind", [1, 2, 3])
@pytest.mark.parametrize(
    ("model", "fitted_on"),
    [
        (XGBClassifier(**XGB), np.arange(N) % 3),
        (KNeighborsRegressor(), np.arange(N) % 3),
        (KNeighborsClassifier(), np.arange(N) % 3 == 0),
    ],
)
def test_codes_are_not_taken_for_labels_nor_one_class_for_another(model, fitted_on, kind):
    model = clone(model).fit(IN_A_ROW[~OUT], fitted_on[~OUT])
    assert figure(opened(IN_A_ROW, np.arange(N) % 3 + 1, model, OUT, kind)) > 0.95


@pytest.mark.parametrize("names", [["net income", "age (years)", "b_c"], [2, 0, 1], None])
@pytest.mark.parametrize(
    "model", [LGBMClassifier(**LGBM), XGBClassifier(**XGB), make_pipeline(LGBMClassifier(**LGBM))]
)
def test_columns_are_found_under_the_names_that_a_library_gives_them(model, names):
    frame = pd.DataFrame(X * [1, 10, 100], [f"P{i}" for i in range(N)], names or ["a", "b", "c"])
    rows = frame if names else frame.to_numpy()
    model = clone(model).fit(rows[~OUT], y[~OUT])
    given = frame.iloc[:, ::-1] if names else frame
    data = opened(given.assign(kind=WORDS), "kind", model).points.data
    assert rankdata(data.scores) == pytest.approx(rankdata(scores_of(model, rows)))
    assert data.ids[3] == "P3"


def test_a_dataset_is_matched_to_the_model_by_its_names():
    frame = pd.DataFrame(IN_A_ROW, columns=[*"abc"])
    model = LogisticRegression().fit(frame[~OUT], KINDS[~OUT])
    assert figure(opened(dataset_of(frame[[*"cab"]], KINDS, "mid"), None, model)) > 0.99


def test_an_outlier_detector_retrieves_the_unusual():
    model = IsolationForest(n_estimators=9, random_state=0).fit(X[~OUT & ~y])
    expected = average_precision_score(y[OUT], -model.score_samples(X[OUT]))
    assert figure(opened(X, y, model)) == pytest.approx(expected)


def frozen_inside(X, y):
    forest = FrozenEstimator(RandomForestClassifier(20, random_state=0).fit(X, y))
    return CalibratedClassifierCV(forest, cv=2).fit(X, y)


FITS = [
    lambda X, y: RandomForestClassifier(20, random_state=np.random.RandomState(0)).fit(X, y),
    lambda X, y: make_pipeline(StandardScaler(), KNeighborsRegressor(1)).fit(X, y),
    lambda X, y: GridSearchCV(SVC(gamma=30), {"C": [1, 9]}, cv=2).fit(X, y),
    lambda X, y: LGBMClassifier(**LGBM, min_child_samples=2).fit(X, y, sample_weight=1 + 3 * y),
    lambda X, y: XGBClassifier(**XGB, early_stopping_rounds=3).fit(
        X, y, eval_set=[(X, y)], verbose=False
    ),
    lambda X, y: FrozenEstimator(KNeighborsClassifier(1).fit(X, y)),
    frozen_inside,
]


@pytest.mark.parametrize("held_out", [None, 0.3, OUT])
@pytest.mark.parametrize("seen", [np.ones(N, bool), RNG.random(N) < 0.75])
@pytest.mark.parametrize("fit", FITS)
def test_a_model_that_saw_the_held_out_rows_does_no_better_than_chance_on_noise(
    fit, seen, held_out
):
    scene = opened(NOISE, y, fit(NOISE[seen], y[seen]), held_out)
    assert figure(scene) < 0.4
    assert "a copy of your model" in scene.caption
    assert np.array_equal(scene.points.data.split, scene.points.held_out)


def test_even_a_line_that_saw_them_is_fitted_again_and_the_users_model_is_left_alone():
    model = LogisticRegression(class_weight={"fraud": 9, "ok": 1}).fit(X, WORDS)
    before, fair = model.coef_.copy(), clone(model).fit(X[~OUT], WORDS[~OUT])
    assert opened(X, WORDS, model).points.data.scores == pytest.approx(-fair.decision_function(X))
    assert np.array_equal(model.coef_, before)


def stopped_early(X, y):
    model, stop = LGBMClassifier(**LGBM | {"n_estimators": 200}), early_stopping(3, verbose=False)
    return model.fit(X[60:], y[60:], eval_set=[(X[:60], y[:60])], callbacks=[stop])


@pytest.mark.filterwarnings("ignore:.*eval_set")
@pytest.mark.parametrize("fit", [*FITS, stopped_early])
def test_a_model_that_kept_to_the_split_keeps_its_own_scores(fit):
    rows = np.random.default_rng(1).permutation(np.flatnonzero(~OUT))
    model = fit(X[rows], y[rows])
    verdict = explore(X, y, model, held_out=OUT)._session.explorer.view().film["contest"]
    assert (
        verdict["table"][1][2] == f"{average_precision_score(y[OUT], scores_of(model, X[OUT])):.2f}"
    )


class Fixed:
    """A model that cannot be copied."""

    def fit(self, X, y):
        return self

    def predict(self, X):
        return X[:, 0]


class Wrapped(Fixed, BaseEstimator):
    """One that can, and learns nothing."""

    def __sklearn_is_fitted__(self):
        return True


@pytest.mark.parametrize("model", [Fixed(), Wrapped(), X[:, 0], list(-X[:, 0])])
def test_what_cannot_be_fitted_again_gets_a_verdict_only_with_its_split(model):
    unknown, known = (
        explorer_for(X, y, model, held_out, None).view().film["contest"] for held_out in (None, OUT)
    )
    assert (unknown["table"], "which rows" in unknown["text"]) == ([], True)
    assert known["table"][1][2] == f"{average_precision_score(y[OUT], X[OUT, 0]):.2f}"


def test_scores_that_belong_to_no_class_get_a_question():
    with pytest.raises(ValueError, match="not clear which of the model's scores are for 'mid'"):
        opened(IN_A_ROW, KINDS, Fixed(), OUT, "mid")
    with pytest.raises(ValueError, match="has 3 classes, and y has fewer"):
        opened(IN_A_ROW, KINDS == "mid", LogisticRegression().fit(IN_A_ROW, KINDS), None)
    with pytest.raises(ValueError, match="several scores"):
        opened(X, y, Ridge().fit(X, X[:, :2]))
    with pytest.raises(ValueError, match=r"needs the columns \['a'"):
        opened(X, y, Ridge().fit(pd.DataFrame(X, columns=[*"abc"]), y))


def test_the_lead_of_the_positives_is_mann_and_whitneys():
    scores = np.round(NOISE[:, 0] - 0.3 * y)
    test = mannwhitneyu(scores[y], scores[~y], alternative="less", use_continuity=False)
    assert lead_of_positives(y, scores) == pytest.approx(norm.ppf(test.pvalue))


@pytest.mark.parametrize("held_out", [OUT, 0.25])
def test_a_copy_is_fitted_on_medians_of_the_training_rows_alone(held_out):
    out = OUT if held_out is OUT else hold_out(y, held_out)
    values, gaps = X + 3 * out[:, None], np.arange(X.size).reshape(X.shape) % 7 == 0
    data = replace(dataset_of(values, y), gaps=gaps).prepared(np.ones(N, bool))
    fair = np.where(gaps, np.nanmedian(np.where(gaps, np.nan, values)[~out], axis=0), values)
    # It has seen every row, and remembers them, so that a copy has to take its place.
    model = KNeighborsClassifier(weights="distance").fit(fair, y)
    shown = opened(data, None, model, held_out).points.data
    assert pytest.approx(fair) == shown.X
    expected = clone(model).fit(fair[~out], y[~out]).predict_proba(fair)[:, 1]
    assert shown.scores == pytest.approx(expected)
