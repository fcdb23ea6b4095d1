from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm, ttest_rel
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from optprec_core import Dataset, OptPrecClassifier
from optprec_core.comparison.methods import METHODS, TIE_RULES
from optprec_core.comparison.paper import CLAIMS, PRINTED
from optprec_core.comparison.parzen import ParzenClassifier
from optprec_core.comparison.protocol import Comparison
from optprec_core.comparison.results import Cell, Column, Failure, p_value
from optprec_core.essay.ties import favouring_positives
from optprec_core.gallery import GALLERY

X, y = make_classification(120, 4, n_redundant=0, weights=[0.7], flip_y=0.1, random_state=3)


def dataset(features=X, labels=y):
    names = tuple(map(str, range(features.shape[1])))
    return Dataset(features, labels == 1, names, np.arange(1, len(labels) + 1))


def compared(data, methods, **options):
    return Comparison({"data": data}, methods, **options).run()[0]


def cell_of(scores):
    return Cell({"distance": [[float(score)] for score in scores]})


@pytest.mark.parametrize(
    ("method", "estimator"),
    [
        ("lda", LinearDiscriminantAnalysis()),
        ("optprec-10", OptPrecClassifier(C=10, anchor=False, max_stages=10)),
        ("averaged", OptPrecClassifier(combine="average")),
    ],
)
@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
def test_a_cell_is_scikit_learns_cross_validation(method, estimator):
    folds = StratifiedKFold(10, shuffle=True, random_state=4)
    expected = cross_val_score(estimator, X, y, cv=folds, scoring="average_precision")
    cell = compared(dataset(), [method], seed=4).cells[method]
    assert cell.scores() == pytest.approx(expected)
    assert cell.deviation() == pytest.approx(np.std(expected, ddof=1))
    recalls, precisions = cell.curve()
    assert np.diff(recalls, prepend=0) @ precisions == pytest.approx(expected.mean())


def test_every_method_runs_and_a_singular_covariance_stops_no_other():
    column = compared(dataset(np.column_stack([X, X[:, 0]])), list(METHODS), n_folds=2)
    assert column.cells["qd"].failure.cause == "singular covariance"
    assert set(column.measured()) == set(METHODS) - {"qd"}
    assert column.cells["ensemble"].mean() > y.mean() + 0.2


# scikit-learn 1.6 passes an option that SciPy 1.16 deprecates.
@pytest.mark.filterwarnings("error", "ignore:scipy.optimize. The `disp` and `iprint` options")
@pytest.mark.parametrize("features", [np.ones((8, 2)), np.arange(8.0)[:, None] % 2 * 1e300])
def test_degenerate_data_gives_a_figure_or_a_reason_in_every_cell(features):
    column = compared(dataset(features, np.arange(8) % 2), list(METHODS), n_folds=2)
    assert list(column.cells) == list(METHODS)
    assert all(cell.failure or 0.5 <= cell.mean() <= 1 for cell in column.cells.values())


def test_too_few_positives_are_named_and_the_next_dataset_goes_on():
    few = dataset(labels=np.arange(len(X)) < 4)
    first, second = Comparison({"few": few, "enough": dataset()}, ["lda"]).run()
    assert first.cells["lda"].failure == Failure(
        "too few positives", "10 folds need 10 positives, not 4. Use 4 folds, or add positives."
    )
    assert (first.leaders(), second.leaders()) == (set(), {"lda"})


def test_a_run_can_be_left_and_taken_up_again():
    comparison = Comparison({"data": dataset()}, ["qd", "lda"], n_folds=3)
    steps = list(islice(comparison, 4))
    assert [(step.method, step.fold) for step in steps[2:]] == [("lda", 2), ("qd", 0)]
    assert [step.share for step in steps] == pytest.approx([0, 1 / 6, 2 / 6, 3 / 6])
    assert (list(comparison.columns[0].cells), comparison.finished) == (["lda"], False)
    assert comparison.run() == [compared(dataset(), ["lda", "qd"], n_folds=3)]
    assert comparison.finished


def test_all_rows_are_scored_and_only_slow_methods_train_on_fewer(monkeypatch):
    features, labels = make_classification(3000, 4, n_redundant=0, weights=[0.98], random_state=0)
    seen, fit = [], ParzenClassifier.fit
    spy = lambda model, X, y: seen.append((len(y), y.sum())) or fit(model, X, y)  # noqa: E731
    monkeypatch.setattr(ParzenClassifier, "fit", spy)
    data = replace(dataset(features, labels), scores=features[:, 0])
    column = compared(data, ["lda", "parzen", "boosting"], n_folds=3, max_rows=300)
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    parts = list(folds.split(features, labels))
    assert (column.n_rows, column.n_positives) == (3000, labels.sum())
    assert seen == [(300, labels[train].sum()) for train, _ in parts]
    assert column.notes[0].endswith("scored on all: Parzen.")
    assert sum(map(len, column.cells["parzen"].precisions["distance"])) == labels.sum()
    peers = {"lda": LinearDiscriminantAnalysis(), "boosting": HistGradientBoostingClassifier()}
    for method, model in peers.items():
        expected = cross_val_score(model, features, labels, cv=folds, scoring="average_precision")
        assert column.cells[method].scores() == pytest.approx(expected)
    given = column.cells["scores"]
    for k, (_, test) in enumerate(parts):
        own = features[test, 0]
        assert given.scores()[k] == pytest.approx(average_precision_score(labels[test], own))
        assert given.top[20][k] == labels[test][np.argsort(-own)[:20]].mean()


def test_scores_from_a_models_own_training_rows_cannot_lead():
    data = replace(dataset(), scores=y.astype(float))
    assert compared(data, ["lda"]).leaders() == {"lda"}
    backwards = compared(replace(data, scores=-data.scores), ["lda"])
    assert backwards.cells["scores"] == compared(data, ["lda"]).cells["scores"]
    assert "reversed" in backwards.notes[0]
    assert compared(replace(data, split=np.arange(len(y)) < 9), ["lda"]).leaders() == {"lda"}


def test_a_collapsed_model_gets_the_base_rate_or_100_by_the_tie_rule():
    cell = compared(GALLERY["ring"].sample(), ["optprec-1"]).cells["optprec-1"]
    assert cell.collapsed == 10
    assert [cell.mean(rule) for rule in TIE_RULES] == pytest.approx([0.2, 0.2, 1])


def test_stage_alone_ranks_by_the_first_stage_that_accepts():
    cell = compared(dataset(), ["anchored"], n_folds=3).cells["anchored"]
    folds = StratifiedKFold(3, shuffle=True, random_state=0).split(X, y)
    for (train, test), measured in zip(folds, cell.scores("stage"), strict=True):
        stages = OptPrecClassifier().fit(X[train], y[train]).stages_
        first = [
            next((s.index for s in stages if x @ s.weights < s.threshold), 99) for x in X[test]
        ]
        assert measured == pytest.approx(average_precision_score(y[test], -np.array(first)))


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3)), max_size=20))
def test_positives_first_is_a_nudge_in_their_favour(objects):
    labels, scores = map(np.array, zip((True, 1), *objects, strict=True))
    nudged = scores + 0.5 * labels + 0.001 * np.arange(len(labels))
    assert average_precision_score(labels, favouring_positives(labels, scores)) == pytest.approx(
        average_precision_score(labels, nudged)
    )


def test_the_t_test_is_scipys():
    for first, second in np.random.default_rng(0).random((20, 2, 10)):
        expected = ttest_rel(first, second, alternative="greater").pvalue
        assert p_value(first, second) == pytest.approx(expected)
    assert (p_value(first, first), p_value(first + 0.1, first)) == (1, 0)


def test_bold_is_for_the_best_and_those_not_significantly_worse():
    cells = {
        "lda": cell_of([0.9, 0.8, 0.7, 0.9]),
        "qd": cell_of([0.89, 0.78, 0.69, 0.88]),
        "svm": cell_of([0.5, 0.9, 0.8, 0.6]),
        "parzen": Cell(failure=Failure("no", "No.")),
    }
    assert Column("data", 0, 0, 0, 4, 0, cells=cells).leaders() == {"lda", "svm"}


def test_the_claims_hold_on_the_printed_figures_and_fail_on_a_level_field():
    wobble = np.tile([-1, 1], 5) / np.std(np.tile([-1, 1], 5), ddof=1)

    def columns(figures):
        table = {name: Column(name, 0, 0, 0, 10, 0) for name, _ in PRINTED}
        for (name, method), (mean, deviation) in figures.items():
            table[name].cells[method] = cell_of((mean + deviation * wobble) / 100)
        return list(table.values())

    assert [claim.judge(columns(PRINTED)).holds for claim in CLAIMS] == [True] * 6
    level = columns(dict.fromkeys(PRINTED, (80, 10)))
    assert [claim.judge(level).holds for claim in CLAIMS] == [False] * 6
    assert [claim.judge(columns({})) for claim in CLAIMS] == [None] * 6


def test_parzen_against_a_plain_search():
    points, labels = X[:40, :2], y[:40]

    def density(x, others, width):
        return norm.pdf(x, others, width).prod(axis=1).sum()

    def likelihood(width):
        return sum(
            np.log(density(x, points[(labels == labels[i]) & (np.arange(40) != i)], width))
            for i, x in enumerate(points)
        )

    model = ParzenClassifier().fit(points, labels)
    assert model.width_ == pytest.approx(max(np.geomspace(0.2, 2, 60), key=likelihood), rel=0.03)
    positive, negative = (density(X[50, :2], points[labels == k], model.width_) for k in (1, 0))
    assert model.decision_function(X[50:51, :2]) == pytest.approx(np.log(positive / negative))


@parametrize_with_checks([ParzenClassifier()])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["knn"]}, "no method 'knn'"),
        ({"n_folds": 1}, "2 or more"),
        ({"seed": -1}, "from 0"),
        ({"max_rows": 5}, "allow 20 or more"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        Comparison({"data": dataset()}, **{"methods": ["lda"], **options})
