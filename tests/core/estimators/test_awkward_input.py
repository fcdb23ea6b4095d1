"""Missing labels, numbers at the ends of their types, and rows in any order."""

import subprocess
import sys

import highspy
import numpy as np
import pandas as pd
import pytest

from optprec_core import (
    LinearDiscriminant,
    OptPrecClassifier,
    OptPrecDirect,
    OptPrecEnsemble,
    Ranking,
    best_direction,
    certify,
    mean_precision,
    run_cascade,
)
from optprec_core.cascade.scoring import score
from optprec_core.solver.row_order import by_value

LARGEST = np.finfo(float).max
X4 = [[4, 0], [3, 1], [2, 0], [1, 5]]
MODELS = [
    OptPrecClassifier(),
    OptPrecClassifier(combine="average"),
    OptPrecClassifier(kernel="rbf"),
    OptPrecEnsemble(9, random_state=0),
    LinearDiscriminant(alpha=1e-30),
    OptPrecDirect(),
]


def clouds():
    y = np.arange(60) < 20
    return np.random.default_rng(0).normal(size=(60, 2)) + 1.5 * y[:, None], y


@pytest.mark.parametrize(
    "labels",
    [
        [1, 0, None, 1],
        [1, 0, pd.NA, 1],
        [1, 0, np.nan, 1],
        ["a", "b", np.nan, "a"],
        pd.array([True, False, None, True]),
        pd.Series(["a", "b", None, "a"], dtype="string"),
        pd.Series(["a", "b", None, "a"], dtype="category"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize(
    "use",
    [
        lambda y: mean_precision(y, [4, 3, 2, 1]),
        lambda y: best_direction(X4, y),
        lambda y: next(run_cascade(X4, y)),
        *(lambda y, model=model: model.fit(X4, y) for model in MODELS[2:]),
    ],
)
def test_a_missing_label_is_an_error(labels, use):
    with pytest.raises(ValueError, match="otherwise missing"):
        use(labels)


@pytest.mark.parametrize(
    ("base", "kind"),
    [(2**53, np.int64), (-(2**63), np.int64), (2**64 - 50, np.uint64), (10**30, object)],
)
def test_large_integer_scores_rank_as_small_ones_do(base, kind):
    rng = np.random.default_rng(0)
    y, small = rng.random(40) < 0.4, rng.integers(0, 20, 40)
    large = [base + int(value) for value in small]
    for scores in (large, np.array(large, kind)):
        ours, expected = Ranking(y, scores), Ranking(y, small)
        assert ours.mean_precision == expected.mean_precision
        assert ours.curve().precision.tolist() == expected.curve().precision.tolist()
        assert np.array_equal(ours.top([3, 9]), expected.top([3, 9]))


@pytest.mark.parametrize(
    "form",
    [
        lambda X: (10 * X).astype(int),
        lambda X: X.astype(np.float32),
        lambda X: X + 1e9,
        np.ndarray.tolist,
        pd.DataFrame,
    ],
)
def test_certify_takes_what_the_cascade_takes(form):
    X, y = clouds()
    X, y = form(X), y.astype(int).tolist()
    stages = list(run_cascade(X, y, max_stages=4))
    for k in range(len(stages)):
        proof = certify(stages, k, X, y, 1)
        assert proof.primal_objective == pytest.approx(proof.dual_objective, abs=1e-9)
        assert proof.violation < 1e-9


@pytest.mark.parametrize("seed", range(30))
def test_shuffling_one_hot_rows_changes_nothing(seed):
    rng = np.random.default_rng(seed)
    X = np.hstack([np.eye(n)[rng.integers(n, size=120)] for n in (3, 4, 5)])
    y = rng.random(120) < 0.1 + 0.4 * X[:, 0] * (1 - X[:, 3])
    order = rng.permutation(120)
    ours, theirs = (
        list(run_cascade(X[rows], y[rows], anchor=seed % 3 > 0)) for rows in (slice(None), order)
    )
    assert score(ours, X).tolist() == score(theirs, X).tolist()
    for one, other in zip(ours[:-1], theirs[:-1], strict=True):
        assert X[one.removed].tolist() == X[order[other.removed]].tolist()
        assert sorted(order[other.captured]) == one.captured.tolist()


def test_rows_are_sorted_as_python_sorts_them():
    X = np.random.default_rng(0).integers(-2, 3, (200, 3)) * [9.0, 0.0, 1.0]
    X[:50, 0] = np.arange(50)
    assert by_value(X)[1].tolist() == sorted(range(200), key=lambda row: X[row].tolist())


@pytest.mark.filterwarnings("error::RuntimeWarning:optprec_core")
@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("unit", [1, 1e-12])
def test_a_far_row_has_a_finite_score(model, unit):
    X, y = clouds()
    far = [[a * size, b * size] for size in (1e300, LARGEST) for a in (1, -1) for b in (1, -1, 0)]
    scores = model.fit(X * unit, y).decision_function(far)
    assert np.isfinite(scores).all()
    if getattr(model, "kernel", "linear") == "linear":
        assert scores[0] > 0 > scores[4]


@pytest.mark.filterwarnings("error::RuntimeWarning:optprec_core")
def test_the_largest_floats_fit_like_small_ones():
    X, y = clouds()
    X = X / np.abs(X).max(axis=0)
    small, large = (list(run_cascade(X * unit, y)) for unit in (1, LARGEST))
    assert [s.removed for s in small] == [s.removed for s in large]
    assert score(large, X * LARGEST) == pytest.approx(score(small, X))


def test_every_solve_asks_for_one_thread(monkeypatch):
    asked, run = set(), highspy.Highs.run
    monkeypatch.setattr(
        highspy.Highs, "run", lambda self: asked.add(self.getOptionValue("threads")[1]) or run(self)
    )
    OptPrecClassifier().fit(*clouds())
    LinearDiscriminant(loss="hinge", penalty="l1").fit(*clouds())
    assert asked == {1}


def test_a_caller_who_runs_highs_on_more_threads_can_still_fit():
    program = (
        "import highspy, optprec_core\n"
        "own = highspy.Highs(); own.silent(); own.setOptionValue('threads', 2)\n"
        "own.addVar(0, 1); own.run()\n"
        "print(next(optprec_core.run_cascade([[0], [1]], [1, 0])).captured)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[0]"
