"""What `explore` makes of sparse tables, pipelines that code their input, rules and weights."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from optprec_core import OptPrecClassifier, OptPrecDirect
from optprec_core.explain.fates import fates
from optprec_ui.hosts.notebook.opening import explorer_for
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.explorer import Explorer

pytestmark = pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")

rng = np.random.default_rng(0)
y = rng.random(240) < 0.25
X = rng.normal(size=(240, 3)) + y[:, None]
towns = [f"t{n}" for n in (rng.integers(0, 9, 240) + 2 * y) % 10]
frame = pd.DataFrame({"town": towns, "age": X[:, 0]}, index=[f"c{i}" for i in range(240)])
texts = [
    " ".join(f"w{i}" for i in [*rng.integers(0, 400, 5), 900 + hit * i % 4])
    for i, hit in enumerate(y)
]
COLUMNS = make_column_transformer((OneHotEncoder(), ["town"]), remainder="passthrough")
CODED = [(COLUMNS, frame), (TfidfVectorizer(), texts), (TfidfVectorizer(), pd.Series(texts))]


def shown(X, y, model, held_out=None):
    view = explorer_for(X, y, model, held_out, None).view()
    assert view.film["frames"]
    return view


@pytest.mark.parametrize(("coder", "rows"), CODED)
def test_a_pipeline_that_ends_in_a_cascade_shows_its_own_stages(coder, rows):
    model = make_pipeline(clone(coder), OptPrecClassifier(max_stages=4)).fit(rows, y)
    run = shown(rows, y, model).run
    assert run.stages == model[-1].stages_
    assert fates(run, run.training).scores == pytest.approx(model.decision_function(rows))
    assert {"town_t3", "w900"} & set(run.training.feature_names)


def test_a_search_a_label_column_and_an_index_are_understood():
    pipeline = make_pipeline(clone(COLUMNS), OptPrecClassifier(max_stages=3))
    search = GridSearchCV(pipeline, {"optprecclassifier__C": [1, 3]}, cv=2).fit(frame, y)
    run = shown(frame.assign(ill=y), "ill", search).run
    assert run.stages == search.best_estimator_[-1].stages_
    assert run.training.ids.tolist() == frame.index.tolist()


def test_a_step_need_not_name_its_features():
    lengths = FunctionTransformer(lambda rows: np.array([[len(t), t.count("9")] for t in rows]))
    model = make_pipeline(lengths, OptPrecClassifier(max_stages=2)).fit(texts, y)
    assert shown(texts, y, model).run.training.feature_names == ("x0", "x1")


@pytest.mark.parametrize("last", [OptPrecDirect(), LogisticRegression()], ids=repr)
@pytest.mark.parametrize(("coder", "rows"), CODED)
def test_any_other_is_refitted_whole_on_the_training_rows(coder, rows, last):
    model = make_pipeline(clone(coder), clone(last)).fit(rows, y)
    view = shown(rows, y, model)
    data, training = view.scene.points.data, np.flatnonzero(~view.scene.points.held_out)
    part = frame.iloc[training] if rows is frame else [texts[i] for i in training]
    assert data.scores == pytest.approx(clone(model).fit(part, y[training]).decision_function(rows))
    assert ("the 200 commonest of your" in view.scene.caption) == (rows is not frame)
    assert {"town_t3", "w900"} & set(data.feature_names)
    assert view.film["contest"]["table"]


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.coo_matrix])
def test_a_sparse_table_is_shown(form):
    table = form(X * (X > 0))
    assert (table.toarray() == shown(table, y, None).scene.points.data.X).all()
    model = OptPrecClassifier(max_stages=3).fit(table, y)
    assert shown(table, y, model).run.stages == model.stages_
    assert "refitted" in shown(table, y, OptPrecDirect().fit(table, y)).scene.caption
    with pytest.raises(ValueError, match="the limit is 25,000,000"):
        shown(form((240, 200_000)), y, None)


@pytest.mark.parametrize("rule", ["gain", lambda choice: choice.supports[-1]])
def test_a_model_with_another_rule_is_shown_saved_and_set_beside_the_papers(rule):
    model = OptPrecClassifier(max_stages=6, removal=rule).fit(X, y)
    explorer = explorer_for(X, y, model, None, None)
    own = [stage.removed for stage in model.stages_]
    view = explorer.view()
    for each in (view, Explorer(from_json(to_json(view.scene))).view()):
        assert [stage.removed for stage in each.run.stages] == own
    assert ("Its rule's removals" in view.scene.caption) == callable(rule)
    back = {"type": "unforce"}, {"type": "set", "name": "removal", "value": "dual"}
    explorer.apply([{"type": "set", "name": "pin", "value": True}, *back])
    greedy = [stage.removed for stage in OptPrecClassifier(max_stages=6).fit(X, y).stages_]
    assert [stage.removed for stage in explorer.view().run.stages] == greedy != own
    assert "The runs part at stage" in explorer.view().film["contest"]["text"]


def test_a_model_with_weights_stands_beside_the_cascade():
    out = np.arange(240) % 4 == 0
    model = OptPrecClassifier().fit(X[~out], y[~out], sample_weight=1 + y[~out])
    scene = shown(X, y, model, out).scene
    assert scene.points.data.scores == pytest.approx(model.decision_function(X))
    assert "The explorer has no weights" in scene.caption
