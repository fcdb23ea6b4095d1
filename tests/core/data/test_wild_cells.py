"""One wild cell does not ruin a model, and ordinary data is left alone."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.metrics import average_precision_score

from optprec_core import (
    CascadeWarning,
    OptPrecClassifier,
    OptPrecEnsemble,
    best_removals,
    certify,
    guaranteed_precision,
    run_cascade,
)
from optprec_core.cascade.settings import Settings
from optprec_core.data.from_arrays import dataset_of
from optprec_core.data.wild_cells import WildCellGuard
from optprec_core.explain.run import fit_run
from tests.support import eight_sets

y = np.arange(400) < 80
X, NEW = np.random.default_rng(0).normal(size=(2, 400, 3)) + 1.5 * y[:, None]


def spoiled(where, value):
    wild = X.copy()
    wild[where] = value
    return wild


@pytest.mark.parametrize(
    "model", [OptPrecClassifier(), OptPrecClassifier(kernel="rbf"), OptPrecEnsemble(random_state=0)]
)
@pytest.mark.parametrize(
    ("where", "value"),
    [((200, 1), -9999), (200, 1e8), (3, -1e8), ((slice(200, 215), 2), 9999), ((9, 0), 1.7e308)],
)
def test_the_model_ranks_as_well_as_without_and_warns(model, where, value):
    clean = average_precision_score(y, clone(model).fit(X, y).decision_function(NEW))
    row, column = np.argwhere(spoiled(where, value) != X)[0]
    with pytest.warns(CascadeWarning, match=f"Row {row} has .* in column {column},"):
        fitted = clone(model).fit(spoiled(where, value), y)
    assert average_precision_score(y, fitted.decision_function(NEW)) > clean - 0.03


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_explorers_run_is_the_classifiers_and_both_name_the_column(kernel):
    frame = pd.DataFrame(spoiled((200, 1), -9999), columns=["a", "b", "c"])
    with pytest.warns(CascadeWarning, match="Row 200 has -9999 in column 'b'"):
        model = OptPrecClassifier(kernel=kernel).fit(frame, y)
    run = fit_run(dataset_of(frame, y), settings=Settings(kernel=kernel))
    assert [s.objective for s in run.stages] == [s.objective for s in model.stages_]
    assert "Row 201 has -9999 in column 'b'" in run.warning
    assert frame.b[200] == -9999


def test_far_values_that_mark_the_positives_still_do():
    rare = np.arange(400) < 10
    wild = np.random.default_rng(0).normal(size=(400, 2)) + [1e6, 0] * rare[:, None]
    with pytest.warns(CascadeWarning, match="keep their order.* 9 more"):
        model = OptPrecClassifier().fit(wild, rare)
    assert (model.predict(wild) == rare).all()


def far_group(kind):
    """A training and a test set, in which one row in forty lies far out in column 0."""
    rng = np.random.default_rng(0)
    table, far, labels = (
        rng.normal(size=(6000, 3)),
        rng.random(6000) < 0.025,
        rng.random(6000) < 0.02,
    )
    if kind in ("the furthest are positive", "over many magnitudes"):
        table[far, 0] = rng.uniform(500, 5000, far.sum())
        labels = table[:, 0] > 3000
        table[far, 0] **= 5 if kind == "over many magnitudes" else 1
    elif kind in ("another column parts them", "one far value"):
        table[far, 0] = -1000 + table[far, 0] * (kind != "one far value")
        labels = far & (table[:, 1] > 0.15)
    elif kind in ("negatives that look positive", "on the positives' side"):
        labels &= ~far
        table[labels | far, 1:] += 2.5
        table[:, 0] += 1000 * far + 2 * labels * (kind == "on the positives' side")
    else:
        table[labels] += 2
        table[far, 0] = {"gaps": -9999, "high gaps": 9999}.get(kind, 1000 * (table[far, 0] + 9))
    return (table[:3000], labels[:3000]), (table[3000:], labels[3000:])


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@pytest.mark.parametrize("model", [OptPrecClassifier(), OptPrecEnsemble(16, random_state=0)])
@pytest.mark.parametrize(
    "kind",
    [
        "the furthest are positive",
        "over many magnitudes",
        "another column parts them",
        "one far value",
        "negatives that look positive",
        "on the positives' side",
        "gaps",
        "high gaps",
        "slips of the unit",
    ],
)
def test_a_far_group_says_what_it_has_to_say_and_no_more(model, kind, monkeypatch):
    """As well as the better of two ways without the guard: as it is, and with medians."""
    training, test = far_group(kind)

    def figure(read):
        fitted = clone(model).fit(read(training[0]), training[1])
        return average_precision_score(test[1], fitted.decision_function(read(test[0])))

    with monkeypatch.context() as patch:
        patch.setattr(WildCellGuard, "of", lambda *_: WildCellGuard())
        best = max(figure(np.array), figure(lambda X: np.where(np.abs(X) > 99, 0, X)))
    assert figure(np.array) > best - 0.04 > 0.7
    guard = WildCellGuard.of(*training)
    once = guard(training[0])
    assert (guard(once) == once).all()
    assert not WildCellGuard.of(once, training[1]).fences


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@pytest.mark.parametrize("settings", [{}, {"kernel": "rbf"}, {"kernel": "rbf", "gamma": 60.0}])
@pytest.mark.parametrize("where", [(200, 1), (slice(0, 12), 0), None])
def test_every_function_sees_the_estimators_data(where, settings):
    table = spoiled(where, -9999) if where else X
    model = OptPrecClassifier(max_stages=4, n_landmarks=12, **settings).fit(table, y)
    given = model.feature_map_(table) if settings else table
    stages = list(run_cascade(given, y, max_stages=4))
    assert [s.objective for s in stages] == [s.objective for s in model.stages_]
    assert (np.any([s.accepts(given) for s in stages], axis=0) == model.predict(table)).all()
    assert not (settings and stages[0].guard.fences)
    proof = certify(model.stages_, 3, given, y, model.C)
    assert proof.violation < 1e-6
    assert proof.primal_objective == pytest.approx(proof.dual_objective)
    best = best_removals(given, y, max_stages=4)
    model.fit(table, y, best.forced_removals)
    assert guaranteed_precision(model.stages_, 80)[-1] == pytest.approx(best.guaranteed)


@given(st.integers(0, 2**32 - 1), st.integers(20, 3000))
def test_the_quick_look_misses_no_wild_cell_and_finds_none_in_ordinary_data(seed, n):
    rng = np.random.default_rng(seed)
    kinds = [rng.normal(size=n), rng.exponential(size=n), rng.random(n) < 0.01, np.ones(n)]
    table, labels = np.column_stack(kinds) * 10.0 ** rng.integers(-9, 9), np.arange(n) % 2 == 0
    assert WildCellGuard.of(table, labels)(table) is table
    row = rng.integers(n)
    table[row, 1] = 25 * np.ptp(table[:, 1]) * rng.choice([-1, 1]) + table[:, 1].mean()
    assert [(fence.row, fence.column) for fence in WildCellGuard.of(table, labels).fences] == [
        (row, 1)
    ]


@pytest.mark.parametrize("name", eight_sets.NAMES)
def test_the_public_sets_have_none(public_data, name):
    assert not WildCellGuard.of(*eight_sets.load(public_data, name)).fences
