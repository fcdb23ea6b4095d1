"""`explore`, short of a browser."""

import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.linear_model import LogisticRegression

from optprec_core import OptPrecClassifier, mean_precision
from optprec_ui import explore
from optprec_ui.scene.model import gallery_scene
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.explorer import Explorer
from tests.support.harness import ROOT

DATA = gallery_scene().points.data
X, y = DATA.X, DATA.y


def test_the_example_notebook_runs():
    notebook = nbformat.read(ROOT / "examples" / "explore.ipynb", 4)
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    widget = "application/vnd.jupyter.widget-view+json"
    assert sum(widget in output.get("data", {}) for output in outputs) == 2
    assert any(output.get("text", "").startswith("178 points") for output in outputs)


def test_arrays_frames_and_datasets_give_the_same_run():
    frame = pd.DataFrame(X, columns=["a", "b"]).assign(kind=np.where(y, "ill", "well"))
    widgets = [explore(), explore(DATA), explore(X, y), explore(frame, "kind")]
    assert len({tuple(stage.removed for stage in each.run.stages) for each in widgets}) == 1
    assert widgets[-1].data.feature_names == ("a", "b")
    assert widgets[-1].data.class_names == ("well", "ill")
    widgets[0].stage = 99
    assert [each.stage for each in widgets[:2]] == [len(widgets[0].run.stages) - 1, 0]


@pytest.mark.parametrize(
    "settings",
    [
        {"C": np.float64(0.5), "max_stages": None},
        {"kernel": "rbf", "n_landmarks": 9, "random_state": 3},
        {"kernel": "rbf", "gamma": "cv", "combine": "average"},
        {"pos_label": False, "gamma": "cv"},
    ],
)
def test_a_model_is_shown_with_its_own_stages(settings):
    out = np.arange(len(y)) % 4 == 0
    model = OptPrecClassifier(**settings).fit(X[~out], y[~out])
    widget = explore(X, y, model, held_out=out)
    assert all(a is b for a, b in zip(widget.run.stages, model.stages_, strict=True))
    scores = model.decision_function(X[out]) * (1 if model.pos_label_ else -1)
    expected = mean_precision(y[out] == model.pos_label_, scores)
    assert widget.run.steps[-1].held_out.mean_precision == pytest.approx(expected)
    view = widget._session.explorer.view()
    assert len(view.film["frames"]) == len(model.stages_)
    refitted = Explorer(from_json(to_json(view.scene))).view().run
    same = np.array_equal(refitted.stages[0].weights, model.stages_[0].weights)
    assert same != ("other landmarks" in view.scene.caption)


def test_a_models_forced_removals_are_the_scenes():
    row = int(np.flatnonzero(~y)[0])
    model = OptPrecClassifier().fit(X, y, forced_removals={1: row})
    assert explore(X, y, model)._session.explorer.view().scene.forced == ((1, row + 1),)


MODEL = OptPrecClassifier().fit(X, y)


@pytest.mark.parametrize(
    ("arguments", "named", "message"),
    [
        ((X,), {}, "There is no y"),
        ((None, y), {}, "There is no X"),
        ((DATA, y), {}, "its own labels"),
        ((X, y[1:]), {}, "a label for each"),
        ((X[:, 0], y), {}, "a row of features"),
        ((np.where(X > 3, np.nan, X), y), {}, "NaN or infinity, first at position"),
        ((pd.DataFrame({"a": ["p", "q"]}), [0, 1]), {}, "encode its text"),
        ((pd.DataFrame({"a": pd.to_datetime([1, 2])}), [0, 1]), {}, "dates"),
        ((pd.DataFrame(X), "label"), {}, "no column 'label'"),
        ((X, np.arange(len(y)) % 3), {}, "pass pos_label"),
        ((X, np.where(y, 1, np.nan)), {}, "(?i)gaps|NaN"),
        ((X, y), {"held_out": 0.9}, "held_out is a share"),
        ((X, y, OptPrecClassifier()), {}, "not fitted"),
        ((X[::-1], y[::-1], MODEL), {}, "not the rows"),
        ((X[:-1], y[:-1], MODEL), {}, "not the rows"),
        ((X[:, :1], y, MODEL), {}, "fitted on 2 features"),
        ((X, y, LogisticRegression()), {}, "not fitted"),
        ((X, y, "forest"), {}, "pass a fitted scikit-learn model"),
        ((X, y, X), {}, "one score for each row"),
    ],
)
def test_bad_arguments_get_a_cause_and_a_cure(arguments, named, message):
    with pytest.raises((ValueError, TypeError), match=message):
        explore(*arguments, **named)


def test_without_anywidget_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "optprec_ui.hosts.notebook.widget", raising=False)
    with pytest.raises(ModuleNotFoundError, match="notebook"):
        explore()
