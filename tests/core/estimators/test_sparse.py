import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from optprec_core import (
    LinearDiscriminant,
    OptPrecClassifier,
    OptPrecDirect,
    OptPrecEnsemble,
    run_cascade,
)
from optprec_core.discriminants.experiment import VARIANTS

pytestmark = pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")

MADE_DENSE = [
    OptPrecClassifier(max_stages=4),
    OptPrecClassifier(max_stages=4, kernel="rbf"),
    OptPrecEnsemble(6, random_state=0),
]
MODELS = [*MADE_DENSE, OptPrecDirect(), LinearDiscriminant()]

rng = np.random.default_rng(0)
y = rng.random(200) < 0.25
frame = pd.DataFrame(
    {
        "town": (rng.integers(0, 20, 200) + 5 * y).astype(str),
        "age": rng.normal(40 + 8 * y, 6),
        "note": [" ".join(f"w{i}" for i in rng.integers(0, 30, 4) + 6 * hit) for hit in y],
    }
)


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("coder", [(OneHotEncoder(), ["town"]), (TfidfVectorizer(), "note")])
def test_a_sparse_pipeline_scores_as_its_dense_twin(model, coder):
    columns = make_column_transformer(coder, ("passthrough", ["age"]))
    pipeline = make_pipeline(columns, clone(model)).fit(frame, y)
    X = columns.fit_transform(frame)
    assert sparse.issparse(X)
    twin = clone(model).fit(X.toarray(), y).decision_function(columns.transform(frame).toarray())
    assert pipeline.decision_function(frame) == pytest.approx(twin, abs=1e-5)


@pytest.mark.parametrize("model", MADE_DENSE, ids=repr)
def test_a_table_too_large_to_make_dense_is_refused(model):
    X, labels = sparse.eye_array(1_000_000, format="csr"), np.arange(1_000_000) % 2
    with pytest.raises(ValueError, match=r"1,000,000,000,000 cells, and the limit is 25,000,000"):
        clone(model).fit(X, labels)
    with pytest.raises(ValueError, match="use OptPrecDirect"):
        next(run_cascade(X, labels))


@pytest.mark.parametrize(
    "model",
    [OptPrecClassifier(), OptPrecEnsemble(3, n_landmarks=4, random_state=0), LinearDiscriminant()],
    ids=repr,
)
def test_a_table_to_score_may_be_larger(model):
    X = sparse.random_array((40, 1000), density=0.05, format="csr", random_state=0)
    model.fit(X, np.arange(40) % 2)
    scores = model.decision_function(sparse.vstack([X] * 700))
    assert (scores == np.tile(model.decision_function(X), 700)).all()


@pytest.mark.parametrize(
    "model",
    [OptPrecDirect(), *(LinearDiscriminant(*kind) for kind in VARIANTS)],
    ids=repr,
)
def test_a_table_that_stays_sparse_gives_the_dense_line(monkeypatch, model):
    X = np.column_stack([pd.get_dummies(frame.town), frame.age]).astype(float)
    weights = np.arange(200) % 3
    expected = clone(model).fit(X, y, weights).decision_function(X)
    monkeypatch.setattr("optprec_core.data.weights._MOST_MERGED_CELLS", 0)
    found = clone(model).fit(sparse.csr_array(X), y, weights).decision_function(sparse.csc_array(X))
    assert found == pytest.approx(expected, abs=0.02 * expected.std())


def test_a_discriminant_takes_a_table_that_could_never_be_dense():
    X, labels = sparse.eye_array(100_000, format="csr"), np.arange(100_000) % 2
    assert (LinearDiscriminant(alpha=1e-6).fit(X, labels).predict(X) == labels).all()
