"""Losses, one point's facts and two runs, against the estimator, scikit-learn and SciPy."""

from dataclasses import asdict, replace
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_score

from optprec_core import Dataset, OptPrecClassifier, fewest_negatives_ahead
from optprec_core.cascade.settings import Settings
from optprec_core.data.holdout import hold_out
from optprec_core.explain.duplicates import duplicates_of
from optprec_core.explain.effects import effects
from optprec_core.explain.losses import Losses
from optprec_core.explain.point import PointFacts
from optprec_core.explain.repeated_folds import corrected_estimate, fold_precisions
from optprec_core.explain.run import fit_run
from optprec_core.explain.two_runs import parting, point_changes

pytestmark = pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
SETTINGS = [
    Settings(max_stages=6),
    Settings(max_stages=6, combine="average"),
    Settings(max_stages=6, kernel="rbf"),
    Settings(max_stages=3, C=0.001, anchor=False),
]


def clouds(seed=0, d=3, decimals=1, n=240):
    rng, y = np.random.default_rng(seed), np.arange(n) % 4 == 0
    X = (rng.normal(size=(n, d)) + y[:, None]).round(decimals)
    return Dataset(X, y, tuple("abcde"[:d]), np.arange(n) + 1)


def fitted(data, settings):
    run = fit_run(data, hold_out(data.y, 0.4), settings)
    return run, OptPrecClassifier(**asdict(settings)).fit(run.training.X, run.training.y)


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("decimals", [0, 3])
def test_the_loss_is_split_exactly_among_the_stages_and_the_rest(settings, side, decimals):
    run, model = fitted(data := clouds(decimals=decimals), settings)
    losses, own = Losses(run, side), run.side(side)
    scores = model.decision_function(own.X)
    lost = 1 - average_precision_score(own.y, scores)
    assert losses.by_stage.sum() + losses.of_rejected == pytest.approx(lost)
    assert set(losses.false_alarms) == set(np.flatnonzero((scores > 0) & ~own.y))
    assert set(losses.missed) == set(np.flatnonzero((scores <= 0) & own.y))
    assert (np.diff(losses.costs[losses.false_alarms]) <= 0).all()
    if settings.combine == "cascade":
        before = [np.zeros(len(own), bool), *model.staged_predict(own.X)]
        let_in = [losses.costs[now & ~then].sum() for then, now in pairwise(before)]
        assert losses.by_stage == pytest.approx(let_in)

    spots = {tuple(x) for x in own.X[losses.missed]} & {tuple(x) for x in data.X[~data.y]}
    shared = np.array([tuple(x) in spots for x in data.X])
    expected = [set(data.row_ids[shared & (data.y == label)]) for label in (True, False)]
    assert list(map(set, losses.inseparable())) == expected


def test_a_trait_is_found_where_there_is_one_and_only_there():
    data = clouds(decimals=6, n=600)
    hidden = data.y & (np.arange(600) % 3 == 0)
    X = data.X + 3 * (data.y & ~hidden)[:, None] * [1, 1, 0] - hidden[:, None]
    losses = Losses(fitted(replace(data, X=X), SETTINGS[0])[0], 1)
    trait, own = losses.trait(), losses.data
    has = own.y & (own.X[:, trait.feature] <= trait.value)
    assert trait.below
    assert {*trait.missed, *trait.found} == set(np.flatnonzero(has))
    found = np.setdiff1d(np.flatnonzero(own.y), losses.missed)
    gaps = [stats.ks_2samp(x[losses.missed], x[found]).statistic for x in own.X.T]
    gap = len(trait.missed) / len(losses.missed) - len(trait.found) / len(found)
    assert gap == pytest.approx(max(gaps))
    losses.missed = np.flatnonzero(own.y)[::2]
    assert losses.trait() is None


def test_minus_zero_is_a_duplicate_of_zero():
    X = np.array([[0.0, 1], [-0.0, 1], [0, 2], [1, 0]])
    assert duplicates_of(X[:1], X).tolist() == [True, True, False, False]
    assert not duplicates_of(X[:0], X).any()


@pytest.mark.parametrize("settings", SETTINGS)
def test_an_effect_is_the_distance_that_the_negatives_median_would_take_away(settings):
    run, _ = fitted(clouds(), settings)
    X, median = run.held_out.X[:5], np.median(run.training.X[~run.training.y], axis=0)
    for j in range(3):
        other = np.where(np.arange(3) == j, median, X)
        gains = [s.distance(run.features(X)) - s.distance(run.features(other)) for s in run.stages]
        assert effects(run, X)[:, j] == pytest.approx(np.mean(gains, axis=1), abs=1e-9)


@pytest.mark.parametrize("settings", SETTINGS)
def test_a_points_facts_are_the_estimators(settings):
    run, model = fitted(data := clouds(d=2), settings)
    depths = fewest_negatives_ahead(run.training.X, run.training.y)
    for point in range(1, 241, 7):
        facts = PointFacts(run, point)
        own, row = run.side(facts.side), facts.row
        assert own.row_ids[row] == point
        staged = list(model.staged_decision_function(own.X))
        assert facts.ranks.tolist() == [(scores >= scores[row]).sum() for scores in staged]
        if facts.accepted and settings.combine == "cascade":
            assert facts.decider == [scores[row] > 0 for scores in staged].index(True)
        same = (own.X[row] == data.X).all(axis=1) & (data.row_ids != point)
        assert [set(ids) for ids in facts.duplicates] == [
            set(data.row_ids[same & (data.y == label)]) for label in (False, True)
        ]
        if facts.positive and not facts.side:
            assert facts.depth[0].tolist() == [depths[own.y[:row].sum()]]


def test_two_runs_part_where_they_first_differ():
    data, settings = clouds(d=2, decimals=6), SETTINGS[0]
    run = fit_run(data, settings=settings)
    other = min(run.stages[2].duals, key=run.stages[2].duals.get)
    assert other != run.stages[2].removed
    assert parting(run, fit_run(data, settings=replace(settings, combine="average"))) is None
    assert parting(run, fit_run(data, settings=settings, forced={2: run.id(other)})) == (
        2,
        "removal",
    )
    assert parting(run, fit_run(data, settings=replace(settings, max_stages=4))) == (3, "end")
    assert parting(run, fit_run(data, settings=SETTINGS[2])) == (0, "boundary")
    assert parting(run, fit_run(data.subset(np.arange(100)), settings=settings)) == (0, "boundary")


def test_another_split_changes_no_point_though_it_refills_gaps_and_turns_components():
    data = replace(clouds(decimals=6), gaps=np.eye(240, 3, dtype=bool))
    for each in (data, data.projected()):
        first, second = (each.prepared(np.arange(240) % n > 0) for n in (2, 3))
        assert not np.array_equal(first.X, second.X)
        assert len(point_changes(first, second).same) == 240


def test_the_folds_figures_are_scikit_learns():
    data = clouds(n=120)
    *_, (share, figures) = fold_precisions([(data, each) for each in SETTINGS[:3]])
    folds = [
        fold
        for seed in range(3)
        for fold in StratifiedKFold(5, shuffle=True, random_state=seed).split(data.X, data.y)
    ]
    assert share == 1
    for settings, column in zip(SETTINGS, figures.T, strict=False):
        model = OptPrecClassifier(**asdict(settings))
        expected = cross_val_score(model, data.X, data.y, cv=folds, scoring="average_precision")
        assert column == pytest.approx(expected)


def test_edited_points_always_train_and_are_never_judged():
    data = clouds(n=60)
    edited = replace(data, y=data.y ^ (data.row_ids <= 48))
    with pytest.raises(ValueError, match="5 positives and 5 negatives that are the same"):
        next(fold_precisions([(data, SETTINGS[0]), (edited, SETTINGS[0])]))
    grown = data.extended(np.zeros((9, 3)), np.ones(9, bool), np.arange(9) + 61)
    *_, (_, both) = fold_precisions([(data, SETTINGS[0]), (grown, SETTINGS[0])])
    *_, (_, alone) = fold_precisions([(data, SETTINGS[0])])
    assert np.array_equal(both[:, :1], alone)
    assert not np.array_equal(both[:, 1:], alone)


@pytest.mark.parametrize("n", [2, 3, 7, 15])
def test_the_interval_is_nadeau_and_bengios(n):
    values = np.random.default_rng(n).random(n)
    spread = np.sqrt((1 / n + 0.2 / 0.8) * values.var(ddof=1))
    expected = stats.t.interval(0.95, n - 1, values.mean(), spread)
    assert corrected_estimate(values)[1:] == pytest.approx(expected, abs=1e-5)
