import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import rosen, rosen_der
from scipy.special import expit
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve
from sklearn.utils.estimator_checks import parametrize_with_checks

from optprec_core import CascadeWarning, OptPrecDirect, best_direction
from optprec_core.data.scaling import Scaling
from optprec_core.data.sparse import Standardised, sparse_scaling
from optprec_core.direct import line
from optprec_core.direct.descent import descend
from optprec_core.direct.smooth import smooth_precision
from optprec_core.gallery import GALLERY

X, y = make_classification(600, 8, n_informative=6, weights=[0.85], random_state=0)


def figure(model, X, y):
    return average_precision_score(y, model.decision_function(X))


@parametrize_with_checks([OptPrecDirect(), OptPrecDirect(C=0.1)])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("spread", [0.1, 3, 100])
def test_the_smooth_figure_is_the_sum_over_pairs_and_has_its_slopes(spread):
    rng = np.random.default_rng(0)
    scores, counts = rng.normal(0, spread, 60), rng.integers(1, 4, 60)
    value, slopes = smooth_precision(scores, 15, counts.astype(float))
    own, others = scores[:15].repeat(counts[:15]), scores[15:].repeat(counts[15:])
    i = 0.5 + expit(own - own[:, None]).sum(axis=1)
    c = expit(others - own[:, None]).sum(axis=1)
    assert value == pytest.approx(np.mean(i / (i + c)), abs=1e-3)
    nudged = [smooth_precision(scores + 1e-7 * e, 15, counts.astype(float))[0] for e in np.eye(60)]
    assert slopes == pytest.approx((np.array(nudged) - value) / 1e-7, abs=1e-6)


def test_the_descent_follows_a_curved_valley():
    found = descend(lambda x: (rosen(x), rosen_der(x)), np.array([-1.2, 1, 0.5]), 1e-14, 500)
    assert found == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("name", GALLERY)
@pytest.mark.parametrize("draw", [0, 1])
def test_in_a_plane_it_comes_close_to_the_exact_optimum(name, draw):
    data = GALLERY[name].sample(draw=draw)
    found = figure(OptPrecDirect().fit(data.X, data.y), data.X, data.y)
    assert found > best_direction(data.X, data.y).mean_precision - 0.01


def test_it_ranks_new_rows_better_than_the_logistic_regression_that_it_starts_from():
    X, y = make_classification(20_000, 20, n_informative=10, weights=[0.97], random_state=0)
    ours, theirs = (
        figure(model.fit(X[::2], y[::2]), X[1::2], y[1::2])
        for model in (OptPrecDirect(), LogisticRegression())
    )
    assert ours > theirs + 0.02


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(("d", "share"), [(2, 0.05), (6, 0.05), (6, 0.5)])
def test_starting_on_a_sample_costs_nothing(monkeypatch, form, d, share):
    X, y = make_classification(8000, d, n_redundant=0, weights=[1 - share], random_state=3)
    whole = figure(OptPrecDirect().fit(X, y), X, y)
    monkeypatch.setattr(line, "_SAMPLE", 500)
    assert figure(OptPrecDirect().fit(form(X), y), X, y) > whole - 0.005


@pytest.mark.parametrize(("unit", "offset"), [(1, 30), (1, 1e12), (1e-200, 0), (1e200, 0)])
def test_a_large_table_that_is_not_copied_gives_the_same_line(monkeypatch, unit, offset):
    monkeypatch.setattr("optprec_core.data.weights._MOST_MERGED_CELLS", 0)
    monkeypatch.setattr(line, "_SAMPLE", 100)
    monkeypatch.setattr(line, "_SAMPLE_PER_FEATURE", 1)
    table = X * unit + offset
    copied = OptPrecDirect().fit(table, y).decision_function(table)
    monkeypatch.setattr("optprec_core.direct.table._FEWEST_UNCOPIED_CELLS", 0)
    assert OptPrecDirect().fit(table, y).decision_function(table) == pytest.approx(copied, abs=0.05)


def test_the_line_is_its_coefficients_and_cuts_at_the_best_f1():
    model = OptPrecDirect().fit(X, y)
    scores = model.decision_function(X)
    assert scores == pytest.approx(X @ model.coef_[0] + model.intercept_[0])
    precision, recall, _ = precision_recall_curve(y, scores)
    best = np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))
    assert f1_score(y, model.predict(X)) == pytest.approx(best)
    named = OptPrecDirect().fit(X, np.where(y, "fraud", "honest"))
    assert (named.coef_ == -model.coef_).all()


def test_units_constant_columns_and_row_order_do_not_matter():
    order = np.random.default_rng(0).permutation(len(y))
    other = np.column_stack([X * np.logspace(-150, 150, 8), np.full(len(y), 0.3)])
    scores = OptPrecDirect().fit(other[order], y[order]).decision_function(other)
    assert scores == pytest.approx(OptPrecDirect().fit(X, y).decision_function(X), abs=0.1)
    assert (OptPrecDirect().fit(X[order], y[order]).coef_ == OptPrecDirect().fit(X, y).coef_).all()


@pytest.mark.parametrize("d", [2, 8])
def test_a_weight_is_as_good_as_copies_in_either_class(d):
    counts, own = np.random.default_rng(0).integers(0, 4, len(y)), X[:, :d]
    copied = OptPrecDirect().fit(own.repeat(counts, axis=0), y.repeat(counts))
    weighted = OptPrecDirect().fit(own, y, counts)
    assert weighted.decision_function(own) == pytest.approx(copied.decision_function(own), abs=1e-6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("C", [1e-12, 1e-4, 1e12])
@pytest.mark.parametrize("weight", [1e-12, 1e-3, 1, 1e12])
def test_extreme_penalties_and_weights_still_rank(C, weight):
    assert figure(OptPrecDirect(C).fit(X, y, weight), X, y) > 1.5 * y.mean()


def test_a_sparse_table_is_never_made_dense():
    rng = np.random.default_rng(0)
    labels, columns = rng.random(5000) < 0.1, rng.integers(0, 50_000, (5000, 10))
    columns[labels, 0] = rng.integers(0, 5, labels.sum())
    cells = np.ones(columns.size), (np.arange(5000).repeat(10), columns.ravel())
    table = sparse.coo_array(cells, shape=(5000, 50_000))
    tracemalloc.start()
    found = figure(OptPrecDirect().fit(table, labels), table, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found > 0.99
    assert peak < 5000 * 50_000 * 8 / 50


@pytest.mark.parametrize("weights", [None, np.linspace(0.1, 5, len(y))])
def test_a_sparse_table_is_standardised_as_a_dense_one(weights):
    table = np.column_stack([X * (X > 1), X[:, 0] + 1e9, 0 * y, 0 * y + 0.1, 1e200 * (X[:, 1] > 2)])
    ours, plain = sparse_scaling(sparse.csr_array(table), weights), Scaling.of(table, weights)
    assert ours.factor == pytest.approx(plain.factor, rel=1e-9, abs=0)
    Z, expected = Standardised.of(sparse.csr_array(table), ours), plain.apply(table)
    w = np.arange(table.shape[1], dtype=float)
    assert pytest.approx(expected @ w) == Z @ w
    assert X[:, 2] @ Z == pytest.approx(X[:, 2] @ expected)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, sparse.csc_matrix])
@pytest.mark.parametrize("gap", [-9999, 0])
def test_wild_cells_are_replaced(form, gap):
    clean = np.column_stack([X[:, :4] > 2, X + 1000])
    spoiled = clean.copy()
    spoiled[np.flatnonzero(y == 0)[:3], 4:8] = gap
    with pytest.warns(CascadeWarning, match=f"has {gap} in column 4"):
        model = OptPrecDirect().fit(form(spoiled), y)
    assert figure(model, form(spoiled), y) > figure(OptPrecDirect().fit(clean, y), clean, y) - 0.02
