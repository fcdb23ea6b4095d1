import pickle

import joblib
import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.metrics import f1_score
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from optprec_core import OptPrecClassifier, OptPrecEnsemble, mean_precision
from optprec_core.gallery import GALLERY

X, y = make_classification(200, 4, n_redundant=0, weights=[0.8], flip_y=0.1, random_state=1)


def small(**options):
    return OptPrecEnsemble(**{"n_estimators": 6, "max_stages": 3, "random_state": 0, **options})


@parametrize_with_checks([small(random_state=None), small(n_estimators=17, random_state=None)])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
def test_it_is_the_mean_of_standardised_averaged_cascades():
    model = small().fit(X, y)
    Z, scores = StandardScaler().fit_transform(X), []
    kernels = [laplacian_kernel, rbf_kernel, None] * 2
    for member, kernel, factor in zip(
        model.members_, kernels, [1, 1, 0, 0.5, 0.25, 0], strict=True
    ):
        features = kernel(Z, member.feature_map.landmarks, gamma=factor / 4) if kernel else X
        cascade = OptPrecClassifier(max_stages=3, combine="average")
        own = cascade.fit(features[member.rows], y[member.rows]).decision_function(features)
        scores.append(own / own.std())
    expected = np.mean(scores, axis=0) - model.threshold_
    assert model.decision_function(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_the_seed_decides_and_the_workers_do_not(backend):
    alone = small(n_estimators=21).fit(X, y).decision_function(X)
    with joblib.parallel_config(backend):
        shared = pickle.loads(pickle.dumps(small(n_estimators=21, n_jobs=2).fit(X, y)))
    assert (shared.decision_function(X) == alone).all()
    assert (small(n_estimators=21, random_state=1).fit(X, y).decision_function(X) != alone).any()


def test_either_class_can_be_retrieved():
    labels = np.where(y, "fraud", "honest")
    model, plain = small(pos_label="fraud").fit(X, labels), small().fit(X, y)
    assert (model.decision_function(X) == -plain.decision_function(X)).all()
    assert ((model.predict(X) == "fraud") == plain.predict(X)).all()


@pytest.mark.parametrize("name", ["ring", "moons", "separable"])
def test_the_defaults_rank_and_predict_new_points(name):
    training, new = GALLERY[name].sample(), GALLERY[name].sample(2000, draw=1)
    model = OptPrecEnsemble(random_state=0).fit(training.X, training.y)
    assert mean_precision(new.y, model.decision_function(new.X)) > 0.95
    assert f1_score(new.y, model.predict(new.X)) > 0.9


@pytest.mark.parametrize("name", ["overlap", "needle", "clusters"])
def test_where_classes_overlap_it_ranks_new_points_better_than_one_cascade(name):
    training, new = GALLERY[name].sample(), GALLERY[name].sample(2000, draw=1)
    many, one = (
        mean_precision(new.y, model.fit(training.X, training.y).decision_function(new.X))
        for model in (OptPrecEnsemble(random_state=0), OptPrecClassifier(kernel="rbf"))
    )
    assert many > one


def test_members_stay_small_and_the_threshold_knows_that_positives_are_rare():
    rng = np.random.default_rng(0)
    labels = np.arange(60_000) < 600
    features = rng.normal(size=(60_000, 2)) + [3.5, 0] * labels[:, None]
    model = small().fit(features, labels)
    assert {(labels[m.rows].sum(), len(set(m.rows))) for m in model.members_} == {(150, 400)}
    best = max(f1_score(labels, features[:, 0] > cut) for cut in np.arange(2, 4, 0.25))
    assert f1_score(labels, model.predict(features)) > best - 0.07


@pytest.mark.filterwarnings("error")
def test_one_positive_and_constant_features():
    assert small().fit([[0], [1], [9]], [0, 0, 1]).predict([[0], [9]]).tolist() == [0, 1]
    assert small().fit(np.ones((6, 2)), [0, 1] * 3).decision_function(
        [[1, 1], [2, 5]]
    ).tolist() == [0, 0]


def test_a_mined_ensemble_is_a_weighted_mean_of_its_cascades():
    model = OptPrecEnsemble(random_state=0).fit(X, y)
    total = 0
    for member in model.members_:
        features, stages = member.features(X), [s for s in member.stages if not s.collapsed]
        total += member.weight * np.mean([stage.distance(features) for stage in stages], axis=0)
    assert len(model.members_) == 54
    assert min(member.weight for member in model.members_) >= 0
    assert model.decision_function(X) == pytest.approx(total / 54 - model.threshold_, abs=1e-7)


def test_mining_learns_what_random_subsamples_never_meet():
    points = np.random.default_rng(0).uniform(-1, 1, size=(24_000, 4))
    labels = np.abs(np.linalg.norm(points, axis=1) - 0.7) < 0.03
    mined, uniform = (
        OptPrecEnsemble(sampling=sampling, random_state=0).fit(points[::2], labels[::2])
        for sampling in ("mined", "uniform")
    )
    figures = [
        mean_precision(labels[1::2], m.decision_function(points[1::2])) for m in (mined, uniform)
    ]
    assert figures[0] > figures[1] + 0.1


@pytest.mark.parametrize("share", [0.01, 0.5])
def test_where_hard_rows_are_noise_the_ranking_and_the_threshold_stay_near_the_best(share):
    labels = np.arange(40_000) < share * 40_000
    features = np.random.default_rng(0).normal(size=(40_000, 2)) + [3, 0] * labels[:, None]
    model = OptPrecEnsemble(random_state=0).fit(features[::2], labels[::2])
    new, truth = features[1::2], labels[1::2]
    ideal = mean_precision(truth, new[:, 0])
    assert mean_precision(truth, model.decision_function(new)) > ideal - 0.03
    best = max(f1_score(truth, new[:, 0] > cut) for cut in np.arange(1, 4, 0.25))
    assert f1_score(truth, model.predict(new)) > best - 0.05


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
@pytest.mark.parametrize(
    "bend",
    [np.exp, lambda z: np.exp(2.5 * z), lambda z: 7 - np.exp(2 * z), lambda z: np.exp(-2 * z)],
)
def test_positives_at_either_end_of_a_long_tailed_column_are_found(bend):
    rng = np.random.default_rng(0)
    labels = rng.random(4000) < 0.05
    plain = rng.normal(size=(4000, 4)) - [3.3, 0, 0, 0] * labels[:, None]
    table = np.column_stack([bend(plain[:, 0]), plain[:, 1:]])
    model = OptPrecEnsemble(random_state=0).fit(table[:2000], labels[:2000])
    best = mean_precision(labels[2000:], -plain[2000:, 0])
    assert mean_precision(labels[2000:], model.decision_function(table[2000:])) > best - 0.05
    assert model.stretching_.columns == (0,)


def held_out_figure(model, table, labels, **options):
    model.fit(table[::2], labels[::2], **options)
    return mean_precision(labels[1::2], model.decision_function(table[1::2]))


@pytest.mark.parametrize("kind", ["outliers", "features that agree", "few of many features"])
def test_the_view_that_suits_the_data_gets_the_say(kind):
    rng = np.random.default_rng(0)
    labels = np.arange(2000) < 60
    table = rng.normal(size=(2000, 40 if kind == "few of many features" else 8))
    if kind == "outliers":
        table[labels, :3] *= 4
    elif kind == "features that agree":
        table[labels, 1:4] = table[labels, :1] + 0.1 * table[labels, 1:4]
    else:
        table[labels, :2] = 1 + 0.15 * table[labels, :2]
    weighed, equal = (
        held_out_figure(OptPrecEnsemble(sampling=sampling, random_state=0), table, labels)
        for sampling in ("mined", "uniform")
    )
    assert weighed > equal + 0.1


def test_on_few_different_rows_it_ranks_nearly_as_their_true_rates_do():
    shortfalls = []
    for rng in map(np.random.default_rng, range(4)):
        cells = rng.integers(0, (4, 2, 2), (4000, 3))
        rates = rng.beta(0.7, 1.5, (4, 2, 2))[tuple(cells.T)]
        table, labels = np.c_[np.eye(4)[cells[:, 0]], cells[:, 1:]], rng.random(4000) < rates
        best = mean_precision(labels[1::2], rates[1::2])
        shortfalls.append(best - held_out_figure(OptPrecEnsemble(random_state=0), table, labels))
    assert np.mean(shortfalls) < 0.03


@pytest.mark.parametrize("sampling", ["mined", "uniform"])
@pytest.mark.parametrize("table", [X, X.round()], ids=["fine", "coarse"])
def test_a_weight_is_the_same_as_copies_in_any_order(table, sampling):
    rng = np.random.default_rng(0)
    counts = rng.integers(0, 5, len(y))
    copies = rng.permutation(np.arange(len(y)).repeat(counts))
    model = small(n_estimators=26, sampling=sampling)
    expected = model.fit(table[copies], y[copies]).decision_function(X)
    assert (model.fit(table, y, sample_weight=counts).decision_function(X) == expected).all()
    assert all(counts[member.rows].all() for member in model.members_)


@pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
def test_a_member_is_the_cascade_of_its_rows_with_their_counts():
    model = small().fit(X, y, sample_weight=np.where(np.arange(len(y)) % 5, 1, 9))
    for member in model.members_:
        rows = member.rows
        cascade = OptPrecClassifier(max_stages=3)
        cascade.fit(member.features(X[rows]), y[rows], sample_weight=member.counts)
        assert member.counts[y[rows] == 1].max() > 1
        assert member.stages[0].objective == pytest.approx(cascade.stages_[0].objective)


@pytest.mark.parametrize("n", [600, 60_000])
@pytest.mark.parametrize("heavy_class", [0, 1])
def test_the_heavier_of_two_groups_decides(n, heavy_class):
    rng = np.random.default_rng(0)
    # Positives lie about both points. Negatives lie about the origin, or about both as well.
    labels, side = np.arange(n) % 3 == 0, rng.choice([-2, 2], n)
    table = rng.normal(size=(n, 2)) + np.c_[side * (labels | (heavy_class == 0)), np.zeros(n)]
    for heavy_side in (-2, 2):
        weights = np.where((labels == heavy_class) & (side == heavy_side), 1, 0.05)
        model = OptPrecEnsemble(28, random_state=0).fit(table, labels, sample_weight=weights)
        near, far = model.decision_function([[heavy_side, 0], [-heavy_side, 0]])
        assert (near > far) == heavy_class


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["shares", "survey", "balanced", "tiny", "huge", "far apart"])
def test_weights_that_say_nothing_do_little_harm(kind):
    table, labels = make_classification(1200, 6, weights=[0.9], random_state=3)
    noise = np.random.default_rng(0).uniform(0.5, 2, 600)
    weights = {
        "shares": noise / noise.sum(),
        "survey": 1000 * noise,
        "balanced": np.where(labels[::2], 5, 0.55),
        "tiny": 1e-9 * noise,
        "huge": 1e14 * noise,
        "far apart": np.where(labels[::2], 1e-300, 1e15),
    }[kind]
    model = OptPrecEnsemble(random_state=0)
    plain = held_out_figure(model, table, labels)
    assert held_out_figure(model, table, labels, sample_weight=weights) > plain - 0.06


def test_the_threshold_follows_the_weights():
    model = OptPrecEnsemble(random_state=0)
    rare, common = (model.fit(X, y, sample_weight=w**y).predict(X).sum() for w in (0.05, 20))
    assert rare < y.sum() < common
