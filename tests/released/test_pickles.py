"""A model that a release pickled loads, and scores as it did."""

import json
import pickle
from pathlib import Path

import pytest
from sklearn.base import clone


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize(
    "path",
    sorted(Path(__file__).parent.glob("*/*.pickle")),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_it_scores_the_same_and_can_be_fitted_again(path):
    recorded = json.loads(path.with_name("scores.json").read_text())
    X, (scores, labels) = recorded["X"], recorded[path.stem]
    model = pickle.loads(path.read_bytes())
    assert model.decision_function(X) == pytest.approx(scores, abs=1e-10)
    assert model.predict(X).tolist() == labels
    assert type(model).__name__ in repr(model)
    assert clone(model).fit(X, ["hit", "miss"] * 6).classes_.tolist() == ["hit", "miss"]
