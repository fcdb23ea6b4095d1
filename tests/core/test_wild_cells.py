"""One wild cell does not ruin a model, and ordinary data is left alone."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.metrics import average_precision_score

from optprec_core import CascadeWarning, OptPrecClassifier, OptPrecEnsemble
from optprec_core.explain.run import Settings, fit_run
from optprec_core.from_arrays import dataset_of
from optprec_core.taming import Taming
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
    with pytest.warns(CascadeWarning, match="9 more"):
        model = OptPrecClassifier().fit(wild, rare)
    assert (model.predict(wild) == rare).all()


@given(st.integers(0, 2**32 - 1), st.integers(20, 3000))
def test_the_quick_look_misses_no_wild_cell_and_finds_none_in_ordinary_data(seed, n):
    rng = np.random.default_rng(seed)
    kinds = [rng.normal(size=n), rng.exponential(size=n), rng.random(n) < 0.01, np.ones(n)]
    table, labels = np.column_stack(kinds) * 10.0 ** rng.integers(-9, 9), np.arange(n) % 2 == 0
    assert Taming.of(table, labels)(table) is table
    row = rng.integers(n)
    table[row, 1] = 25 * np.ptp(table[:, 1]) * rng.choice([-1, 1]) + table[:, 1].mean()
    assert [(fence.row, fence.column) for fence in Taming.of(table, labels).fences] == [(row, 1)]


@pytest.mark.parametrize("name", eight_sets.NAMES)
def test_the_public_sets_have_none(public_data, name):
    assert not Taming.of(*eight_sets.load(public_data, name)).fences
