import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy.optimize import linprog
from sklearn.datasets import make_classification
from sklearn.metrics import average_precision_score, get_scorer
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from optprec_core import (
    LinearDiscriminant,
    OptPrecClassifier,
    OptPrecDirect,
    OptPrecEnsemble,
    certify,
    run_cascade,
    stage_balance,
)
from optprec_core.data.weights import weighted_medians
from optprec_core.ranking.weighted import weighted_mean_precision

pytestmark = pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")

X, y = make_classification(240, 4, n_redundant=0, weights=[0.8], flip_y=0.05, random_state=1)
COUNTS = np.random.default_rng(0).integers(0, 4, len(y))
MODELS = [
    OptPrecClassifier(max_stages=8),
    OptPrecDirect(),
    LinearDiscriminant("density"),
    OptPrecClassifier(max_stages=4, kernel="rbf", gamma="cv", n_landmarks=20),
    OptPrecEnsemble(4, max_stages=2, random_state=0),
    OptPrecEnsemble(26, random_state=0),
]


def plain_objective(X, y, weights, removed, C):
    """The anchored program with weighted slack, by `linprog` on the primal."""
    mean = np.average(X, axis=0, weights=weights)
    Z = (X - mean) / np.sqrt(np.average((X - mean) ** 2, axis=0, weights=weights))
    left = np.setdiff1d(np.flatnonzero(~y), removed)
    a = np.average(Z[left], axis=0, weights=weights[left])
    a -= np.average(Z[y], axis=0, weights=weights[y])
    (p, d), n = Z[y].shape, len(left)
    A = np.block(
        [
            [-Z[left], Z[left], np.ones((n, 1)), np.zeros((n, p))],
            [Z[y], -Z[y], -np.ones((p, 1)), -np.eye(p)],
            [-a, a, np.zeros(1 + p)],
        ]
    )
    bounds = [(0, None)] * (2 * d) + [(None, None)] + [(0, None)] * p
    cost = np.r_[np.ones(2 * d), 0, C * weights[y]]
    return linprog(cost, A, np.r_[np.zeros(n), -np.ones(p + 1)], bounds=bounds).fun


@pytest.mark.parametrize(("n", "scale"), [(150, 1), (150, 1e-5), (150, 1e3), (1400, 1)])
def test_a_positives_weight_scales_its_slack(n, scale):
    X, y = make_classification(n, 3, n_redundant=0, class_sep=1.5, flip_y=0.02, random_state=2)
    y, weights = y == 1, scale * np.random.default_rng(n).lognormal(0, 1.5, n)
    stages = list(run_cascade(X, y, C=2, max_stages=4, sample_weight=weights))
    assert [stage.centres for stage in stages] == ["means"] * 4
    for k, stage in enumerate(stages):
        removed = [each.removed for each in stages[:k]]
        assert stage.objective == pytest.approx(plain_objective(X, y, weights, removed, 2))
        proof = certify(stages, k, X, y, 2, sample_weight=weights)
        assert proof.dual_objective == pytest.approx(proof.primal_objective)
        assert proof.violation < 1e-6 * max(scale, 1)
        pushes = stage_balance(stages, k, X, y, 2, sample_weight=weights).pushes
        assert sum(pushes.values()) == pytest.approx(sum(stage.duals.values()))


@pytest.mark.parametrize("target_recall", [None, 0.5])
def test_a_positives_weight_is_as_good_as_its_copies(target_recall):
    counts = np.where(y, COUNTS, 1)
    model = OptPrecClassifier(target_recall=target_recall)
    copied = model.fit(X.repeat(counts, axis=0), y.repeat(counts)).decision_function(X)
    assert model.fit(X, y, sample_weight=counts).decision_function(X) == pytest.approx(copied)


def test_a_long_table_is_weighted_alike(monkeypatch):
    short = OptPrecClassifier().fit(X, y, sample_weight=COUNTS).decision_function(X)
    monkeypatch.setattr("optprec_core.solver.row_order.MAX_SORTED_ROWS", 10)
    long = OptPrecClassifier().fit(X, y, sample_weight=COUNTS)
    assert long.decision_function(X) == pytest.approx(short)
    assert certify(long.stages_, 2, X, y, 1, sample_weight=COUNTS).violation < 1e-8


def test_a_heavy_negative_goes_in_one_removal():
    first = OptPrecClassifier().fit(X, y).stages_[0].removed
    weights = np.where(np.arange(len(y)) == first, 3, 1)
    stages = OptPrecClassifier().fit(X, y, {0: first}, sample_weight=weights).stages_
    assert first in stages[0].duals
    assert not any(first in stage.duals for stage in stages[1:])


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("weights", [COUNTS, COUNTS > 0], ids=["counts", "mask"])
def test_weight_zero_is_the_same_as_leaving_the_row_out(model, weights):
    kept = weights > 0
    # Neither wild values nor a third class may get a say.
    spoiled, labels = X.copy(), y.copy()
    spoiled[np.flatnonzero(~kept)[:5]], labels[np.flatnonzero(~kept)[-5:]] = -9999, 7
    without = model.fit(X[kept], y[kept], sample_weight=weights[kept]).decision_function(X)
    assert (model.fit(spoiled, labels, sample_weight=weights).decision_function(X) == without).all()


def test_stages_name_rows_by_their_place_in_all_of_x():
    kept = np.flatnonzero(COUNTS)
    whole = OptPrecClassifier().fit(X, y, sample_weight=COUNTS > 0).stages_
    for stage, short in zip(whole, OptPrecClassifier().fit(X[kept], y[kept]).stages_, strict=True):
        assert stage.captured.tolist() == kept[short.captured].tolist()
        assert list(stage.duals) == kept[list(short.duals)].tolist()
    assert certify(whole, 3, X, y, 1, sample_weight=COUNTS > 0).violation < 1e-8
    with pytest.raises(ValueError, match="its weight is 0"):
        OptPrecClassifier().fit(X, y, {0: np.argmin(COUNTS + y)}, sample_weight=COUNTS)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_weights_are_routed_through_a_pipeline_and_folds(model):
    folds = list(StratifiedKFold(2).split(X, y))
    with sklearn.config_context(enable_metadata_routing=True):
        asking = sklearn.clone(model).set_fit_request(sample_weight=True)
        scoring = get_scorer("average_precision").set_score_request(sample_weight=True)
        pipeline = make_pipeline(FunctionTransformer(), asking)
        params = {"sample_weight": COUNTS}
        found = cross_validate(
            pipeline, X, y, cv=folds, scoring=scoring, params=params, return_estimator=True
        )
    for fitted, (rows, _) in zip(found["estimator"], folds, strict=True):
        direct = model.fit(X[rows], y[rows], sample_weight=COUNTS[rows]).decision_function(X)
        assert (fitted.decision_function(X) == direct).all()
        assert (model.fit(X[rows], y[rows]).decision_function(X) != direct).any()


@pytest.mark.parametrize("kind", [np.array, list, pd.Series])
def test_weights_in_the_place_of_forced_removals_are_refused(kind):
    with pytest.raises(ValueError, match="pass them by name: sample_weight="):
        OptPrecClassifier().fit(X, y, kind(COUNTS))


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize(
    ("weights", "words"),
    [
        (COUNTS[1:], "one for each row"),
        (COUNTS - 1, "is -1 at position"),
        (COUNTS * np.nan, "is nan at position 0"),
        (["heavy"] * len(y), "more than numbers"),
        (COUNTS * 1e30, "pass numbers from 0 to 1e"),
        (COUNTS * 1e-300, "divide them by their mean"),
        (0 * y, "is zero"),
        (y, "one class only among the rows with a weight"),
    ],
)
def test_weights_that_cannot_be_used_are_named(model, weights, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, y, sample_weight=weights)


@pytest.mark.parametrize("seed", range(5))
def test_weighted_medians_and_mean_precision(seed):
    rng = np.random.default_rng(seed)
    values, counts = rng.integers(0, 30, (20, 6)).astype(float), rng.integers(0, 3, 20)
    assert (weighted_medians(values, counts / 7) == np.median(values.repeat(counts, 0), 0)).all()
    labels, weights = np.arange(20) < 6, rng.random(20)
    expected = average_precision_score(labels, values[:, 0], sample_weight=weights)
    assert weighted_mean_precision(labels, values[:, 0], weights) == pytest.approx(expected)
