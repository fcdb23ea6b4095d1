"""Categories and ratings put many negatives on a stage's line, and are ranked all the same."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from optprec_core import CascadeWarning, OptPrecClassifier
from optprec_core.gallery import GALLERY

TABLES = {
    "one-hot": lambda rng, n: np.eye(4)[rng.integers(4, size=(n, 3))].reshape(n, -1),
    "one-hot, few repeats": lambda rng, n: np.eye(5)[rng.integers(5, size=(n, 8))].reshape(n, -1),
    "ratings": lambda rng, n: rng.integers(1, 6, size=(n, 3)).astype(float),
    "flags and a number": lambda rng, n: np.c_[rng.random((n, 6)) < 0.3, rng.normal(size=n)],
}


def sample(kind, n):
    rng = np.random.default_rng(0)
    X = TABLES[kind](rng, n + 5000)
    odds = X @ rng.normal(size=X.shape[1])
    y = rng.random(len(X)) < expit(1.6 * (odds - odds.mean()) / odds.std() - 4)
    return (X[:n], y[:n]), (X[n:], y[n:])


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@pytest.mark.parametrize("combine", ["cascade", "average"])
@pytest.mark.parametrize("n", [1000, 4000])
@pytest.mark.parametrize("kind", TABLES)
def test_the_ranking_is_about_as_good_as_logistic_regressions(kind, n, combine):
    training, (X, y) = sample(kind, n)
    ours, peer = (
        average_precision_score(y, model.fit(*training).decision_function(X))
        for model in (OptPrecClassifier(combine=combine), LogisticRegression())
    )
    assert ours > 0.8 * peer > 2 * y.mean()


def test_a_run_that_captures_nothing_says_why_and_flags_nothing():
    (X, y), _ = sample("one-hot", 4000)
    with pytest.warns(CascadeWarning, match="negatives lie on the last line together") as caught:
        model = OptPrecClassifier().fit(X, y)
    on_line = np.abs(model.stages_[-1].distance(X)) < 1e-6
    on_line[[stage.removed for stage in model.stages_[:-1]]] = False
    assert f"{(on_line & ~y).sum():,} negatives" in str(caught[0].message)
    assert not model.predict(X).any()
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    expected = LogisticRegression(tol=1e-10).fit(Z, y).predict_log_proba(Z)[:, 1]
    assert model.decision_function(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("name", GALLERY)
def test_points_in_general_position_are_ranked_by_the_lines_alone(name, kernel):
    data = GALLERY[name].sample()
    stages = OptPrecClassifier(kernel=kernel).fit(data.X, data.y).stages_
    assert not any(stage.fallback for stage in stages)
