import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.special import expit, logsumexp, softmax
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from optprec_core import LinearDiscriminant
from optprec_core.discriminants import maxent
from optprec_core.discriminants.experiment import PENALTIES, VARIANTS
from optprec_core.discriminants.fitting import SETTINGS
from tests.support.reference import on_explicit_pairs

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

X, labels = make_classification(120, 6, n_redundant=0, weights=[0.7], flip_y=0.1, random_state=3)
X, y = X * [1, 3, 0.5, 1, 2, 1] + [0, 2, -1, 0, 0, 1], labels == 1
SIGNS, ALPHA = np.where(y, 1, -1), 0.03
C = 1 / (ALPHA * len(y))
# scikit-learn has changed how a penalty is asked for.
L1 = (
    {"penalty": "l1"}
    if LogisticRegression().get_params().get("penalty") == "l2"
    else {"l1_ratio": 1}
)
ALL = [(*variant, penalty) for variant in VARIANTS for penalty in PENALTIES]


def fitted(*kind, **more):
    return LinearDiscriminant(*kind, **{"alpha": ALPHA, **more}).fit(X, y)


def objective(model, X, y, w, b):
    """The table of losses, written out with every pair."""
    s = X @ w + b
    margins = (s[y][:, None] - s[~y]) if model.setting == "pairwise" else np.where(y, s, -s)
    loss = {
        "fisher": np.mean((1 - margins) ** 2),
        "density": logsumexp(s) - s[y].mean(),
    }.get(model.setting, np.logaddexp(0, -margins).mean())
    if model.loss == "hinge":
        loss = np.maximum(0, 1 - margins).mean()
    return loss + model.alpha * (np.abs(w).sum() if model.penalty == "l1" else w @ w / 2)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@parametrize_with_checks([LinearDiscriminant(*kind) for kind in ALL])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("kind", "peer"),
    [
        (("class", "maxent", "l2"), LogisticRegression(C=C, tol=1e-10, max_iter=1000)),
        (
            ("class", "maxent", "l1"),
            LogisticRegression(C=C, solver="saga", tol=1e-10, max_iter=100_000, **L1),
        ),
        (("class", "hinge", "l2"), SVC(kernel="linear", C=C, tol=1e-9)),
        (("fisher", "maxent", "l2"), Ridge(ALPHA * len(y) / 2)),
        (("fisher", "maxent", "l1"), Lasso(ALPHA / 2, tol=1e-12)),
    ],
)
def test_agrees_with_scikit_learn(kind, peer):
    model, peer = fitted(*kind, tol=1e-10 if "hinge" in kind else 1e-7), peer.fit(X, SIGNS)
    assert model.coef_[0] == pytest.approx(peer.coef_.ravel(), abs=1e-4)
    assert model.intercept_ == pytest.approx(peer.intercept_, abs=1e-4)
    assert ((model.coef_[0] == 0) == (peer.coef_.ravel() == 0)).all()


def test_probabilities_are_logistic_regression_s():
    peer = LogisticRegression(C=C, tol=1e-10, max_iter=1000).fit(X, y)
    assert fitted().predict_proba(X) == pytest.approx(peer.predict_proba(X), abs=1e-4)


def test_fisher_turns_to_lda_as_alpha_vanishes():
    lda = LinearDiscriminantAnalysis().fit(X, y).coef_[0]
    ours = (fitted("fisher", alpha=alpha).coef_[0] for alpha in (1, 1e-2, 1e-8))
    apart = [np.linalg.norm(w / np.linalg.norm(w) - lda / np.linalg.norm(lda)) for w in ours]
    assert apart[0] > apart[1] > apart[2]
    assert apart[2] < 1e-5


@pytest.mark.parametrize("loss", ["maxent", "hinge"])
def test_pairwise_agrees_with_explicit_pairs(loss, monkeypatch):
    monkeypatch.setattr(maxent, "_BLOCK_PAIRS", 400)
    model = fitted("pairwise", loss, tol=1e-9 if loss == "hinge" else 1e-7)
    assert model.coef_[0] == pytest.approx(on_explicit_pairs(X, y, loss, ALPHA), abs=2e-4)


@pytest.mark.parametrize("setting", ["class", "pairwise"])
def test_l1_hinge_agrees_with_the_whole_linear_program(setting):
    rows, offsets = X * SIGNS[:, None], SIGNS[:, None]
    if setting == "pairwise":
        rows = (X[y][:, None] - X[~y]).reshape(-1, 6)
        offsets = np.zeros((len(rows), 1))
    n = len(rows)
    # The dual: a share of 1/n at most for each row, such that no feature outweighs its penalty.
    dual = linprog(
        -np.ones(n), np.vstack([rows.T, -rows.T]), np.full(12, ALPHA), offsets.T, [0], (0, 1 / n)
    )
    u, v = -dual.ineqlin.marginals.reshape(2, 6)
    model = fitted(setting, "hinge", "l1", tol=1e-9)
    assert objective(model, X, y, model.coef_[0], model.intercept_) == pytest.approx(-dual.fun)
    assert model.coef_[0] == pytest.approx(u - v, abs=1e-5)
    assert ((model.coef_[0] == 0) == (u == v)).all()


def assert_balances_penalty(force, model, tolerance):
    w = model.coef_[0]
    if model.penalty == "l2":
        assert force == pytest.approx(ALPHA * w, abs=tolerance)
    else:
        assert force[w != 0] == pytest.approx(ALPHA * np.sign(w[w != 0]), abs=tolerance)
        assert (np.abs(force) <= ALPHA + tolerance).all()


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("setting", SETTINGS)
def test_feature_means_match_up_to_the_penalty(setting, penalty):
    model = fitted(setting, "maxent", penalty)
    s = model.decision_function(X)
    first = expit(s[y][:, None] - s[~y])[..., None]
    observed, expected = {
        "class": (y @ X / len(y), expit(s) @ X / len(y)),
        "fisher": (2 * SIGNS @ X / len(y), 2 * s @ X / len(y)),
        "pairwise": (X[y].mean(0), (first * X[y][:, None] + (1 - first) * X[~y]).mean((0, 1))),
        "density": (X[y].mean(0), softmax(s) @ X),
    }[setting]
    assert_balances_penalty(observed - expected, model, 1e-5)


@pytest.mark.parametrize("kind", ALL)
def test_the_points_pulls_hold_the_line_in_place(kind):
    model = fitted(*kind, tol=1e-10 if "hinge" in kind else 1e-6)
    assert model.pulls_.sum() == pytest.approx(0, abs=1e-5)
    assert_balances_penalty(model.pulls_ @ X, model, 1e-5)


def test_hinge_pulls_are_the_support_vectors_duals():
    peer, duals = SVC(kernel="linear", C=C, tol=1e-9).fit(X, y), np.zeros(len(y))
    duals[peer.support_] = ALPHA * peer.dual_coef_[0]
    assert fitted("class", "hinge", tol=1e-10).pulls_ == pytest.approx(duals, abs=1e-5)


@given(st.integers(0, 10**6), st.sampled_from(ALL), st.sampled_from([1e-3, 0.03, 1.0]))
def test_no_nearby_line_is_better_even_among_ties(seed, kind, alpha):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(2, 25), rng.integers(1, 5)
    X, y = rng.integers(-2, 3, (n, d)).astype(float), np.arange(n) < rng.integers(1, n)
    model = LinearDiscriminant(*kind, alpha).fit(X, y)
    w, b = model.coef_[0], model.intercept_[0]
    steps = rng.normal(size=(40, d + 1)) * np.logspace(-3, 0, 40)[:, None]
    nearby = min(objective(model, X, y, w + step[:d], b + step[d]) for step in steps)
    assert objective(model, X, y, w, b) <= nearby + 1e-6


@pytest.mark.parametrize("variant", VARIANTS)
def test_l1_gives_exact_zeros(variant):
    assert 0 < np.count_nonzero(fitted(*variant, "l1", alpha=0.12).coef_) < 6
    assert not fitted(*variant, "l1", alpha=100).coef_.any()


@pytest.mark.parametrize("kind", ALL)
def test_raw_features_converge_and_constant_ones_weigh_nothing(kind):
    X, y = load_breast_cancer(return_X_y=True)
    model = LinearDiscriminant(*kind).fit(np.column_stack([X + 1e6, np.full(len(y), 7)]), y)
    assert model.coef_[0, -1] == 0
    assert model.score(np.column_stack([X + 1e6, np.zeros(len(y))]), y) > 0.9


@pytest.mark.parametrize("kind", ALL)
def test_a_fit_that_is_cut_short_warns(kind):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        fitted(*kind, max_iter=1)


@pytest.mark.parametrize("setting", SETTINGS)
def test_the_prior_moves_only_thresholds_that_are_not_learnt(setting):
    usual, rare = fitted(setting), fitted(setting, prior=0.1)
    assert (usual.coef_ == rare.coef_).all()
    if setting in ("class", "fisher"):
        assert usual.intercept_ == rare.intercept_
    else:
        assert (usual.predict(X).sum(), rare.predict(X).sum()) == (y.sum(), 12)


def test_density_gives_probabilities_and_ratios_for_either_class():
    model = fitted("density")
    assert model.object_proba(X) == pytest.approx(softmax(X @ model.coef_[0]))
    assert model.likelihood_ratio(X) == pytest.approx(len(X) * model.object_proba(X))
    assert model.likelihood_ratio(X[:3]) == pytest.approx(model.likelihood_ratio(X)[:3])
    named = LinearDiscriminant("density", alpha=ALPHA, pos_label="a").fit(X, np.where(y, "a", "b"))
    assert named.likelihood_ratio(X) == pytest.approx(model.likelihood_ratio(X))
    assert ((named.predict(X) == "a") == model.predict(X)).all()
    assert not hasattr(fitted("pairwise"), "likelihood_ratio")


def test_pairs_that_are_far_apart_do_not_overflow():
    loss, pulls = maxent.NORMALISATIONS["pairwise"].loss(np.array([0, 5e3]), np.array([1, 0]) == 1)
    assert (loss, *pulls) == pytest.approx((5e3, 1, -1))


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"setting": "fisher", "loss": "hinge"}, "no hinge loss: pass loss='maxent'"),
        ({"setting": "density", "loss": "hinge"}, "no hinge loss"),
        ({"alpha": 0}, "'alpha' parameter"),
        ({"prior": 1}, "'prior' parameter"),
    ],
)
def test_bad_parameters_are_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        fitted(**parameters)


@pytest.mark.parametrize("kind", ALL)
def test_weights_minimise_the_objective_of_the_repeated_rows(kind):
    counts = np.random.default_rng(0).integers(0, 4, len(y))
    copies = X.repeat(counts, axis=0), y.repeat(counts)
    # Parted by a hair, the copies are fitted one by one, and not as one row with a weight.
    parted = copies[0] + np.random.default_rng(1).normal(0, 1e-10, copies[0].shape)
    plain = LinearDiscriminant(*kind, ALPHA).fit(parted, copies[1])
    model = LinearDiscriminant(*kind, ALPHA).fit(X, y, counts)
    ours, theirs = (objective(m, *copies, m.coef_[0], m.intercept_[0]) for m in (model, plain))
    assert ours == pytest.approx(theirs, abs=1e-5)
    assert model.decision_function(X) == pytest.approx(plain.decision_function(X), abs=0.02)
    assert model.pulls_ @ X == pytest.approx(plain.pulls_ @ parted, abs=2e-3)
    assert not model.pulls_[counts == 0].any()


@pytest.mark.parametrize(
    ("loss", "peer"),
    [
        ("maxent", LogisticRegression(tol=1e-9, max_iter=9999)),
        ("hinge", SVC(kernel="linear", tol=1e-7)),
    ],
)
def test_fractional_weights_mean_what_they_do_in_scikit_learn(loss, peer):
    weights = np.random.default_rng(0).random(len(y))
    peer.set_params(C=1 / (ALPHA * weights.sum())).fit(X, y, sample_weight=weights)
    model = LinearDiscriminant("class", loss, alpha=ALPHA, tol=1e-8).fit(X, y, weights)
    assert model.decision_function(X) == pytest.approx(peer.decision_function(X), abs=5e-3)
