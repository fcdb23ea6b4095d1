import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from optprec_core import LinearDiscriminant
from optprec_core.cascade.scoring import score
from optprec_core.data.dataset import Dataset
from optprec_core.discriminants.experiment import VARIANTS, Experiment, experiment_fits
from optprec_core.discriminants.lineup import MAX_PAIRS, Lineup, Options, affordable
from optprec_core.discriminants.measures import Influence, Quality, Verdict, distributions, tilt
from optprec_core.discriminants.reconstruction import TEST_POINTS, claims, layout
from optprec_core.explain import geometry
from optprec_core.explain.geometry import Frame
from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY

DATA = GALLERY["overlap"].sample(120, 0.25, 1.5, 0)


def figure(number, **options):
    return Lineup.of(layout(number), Options(**options), standardise=False)


def noise(n, d, share):
    X = np.random.default_rng(0).normal(size=(n, d))
    return Dataset(X, np.arange(n) < share * n, tuple(map(str, range(d))), np.arange(1, n + 1))


def test_figure_one_and_the_claims_that_fail_on_it():
    lineup = figure(1)
    fits, X = lineup.fits.values(), lineup.data.X
    assert [round(tilt(fit)) for fit in fits] == [53, 3, 60, 6]
    a, b = ([Verdict.of(fit, X, spot) for fit in fits] for spot in TEST_POINTS.values())
    assert [verdict.accepted for verdict in a] == [True, False, True, False]
    assert (b[0].rank, b[2].rank) == (4, 3)
    assert [claim.text for claim in claims(1, lineup) if not claim.holds] == [
        "Pairwise is nearly vertical",
        "Density squeezes only the positives",
    ]


def test_claims_are_measured_on_the_fits_at_hand():
    assert all(claim.holds for claim in claims(2, figure(2)))
    for number in (1, 2):
        flattened = figure(number, penalty="l1", alpha=10)
        assert not any(claim.holds for claim in claims(number, flattened))


def test_a_lineup_does_not_depend_on_units():
    other = replace(DATA, X=DATA.X * [1e-4, 1e5] + 7)
    for setting, fit in Lineup.of(other, Options()).fits.items():
        peer = make_pipeline(StandardScaler(), LinearDiscriminant(setting, alpha=Options().alpha))
        expected = peer.fit(DATA.X, DATA.y).decision_function(DATA.X)
        assert fit.scores(other.X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_the_balance_on_show_holds(penalty):
    for lineup in (Lineup.of(DATA, Options(penalty=penalty)), figure(1, penalty=penalty)):
        for setting in lineup.fits:
            _, (observed, expected, slope) = lineup.balance(setting)
            assert observed - expected == pytest.approx(slope, abs=1e-5)


def test_large_data_are_sampled_in_proportion_and_wide_data_refused_the_hinge():
    sample = affordable(noise(50_000, 2, 0.2))
    assert sample.y.sum() * (~sample.y).sum() == pytest.approx(MAX_PAIRS, rel=0.01)
    assert sample.y.mean() == pytest.approx(0.2, abs=0.001)
    assert affordable(DATA) is DATA
    with pytest.raises(ValueError, match="Choose fewer features"):
        Lineup.of(noise(20, 101, 0.5), Options("hinge"))


def test_measures_on_a_ranking_worked_by_hand():
    y, scores = np.array([1, 1, 0, 0]) == 1, np.array([3.0, 1, 1, -5])
    assert Quality.of(y, scores).auc == 3.5 / 4
    spread, shifted = distributions(y, [scores, 2 * scores + 6])
    assert (spread.threshold, shifted.threshold) == pytest.approx((0, -1))
    assert spread.spreads == pytest.approx((1 / 3, 1))
    assert [shares.sum() for shares in spread.shares] == [1, 1]
    influence = Influence.of(y, replace(figure(1).fits["class"], pulls=np.array([5, -1, -4, 0.0])))
    assert influence.shares.tolist() == [0.5, 0.1, 0.4, 0]
    assert (influence.backwards.tolist(), influence.half) == ([False, True, False, False], 1)


def test_the_cascade_s_outline_parts_what_it_accepts_from_the_rest():
    run = fit_run(DATA)
    outline = geometry.outline(run, Frame.around(DATA.X))
    outline = outline[~np.isnan(outline[:, 0])]
    around = [outline + step for step in ([0.05, 0], [-0.05, 0], [0, 0.05], [0, -0.05])]
    accepted = np.array([score(run.stages, X) > 0 for X in around])
    assert len(outline) > 50
    assert (accepted.any(axis=0) & ~accepted.all(axis=0)).all()


def test_the_experiment_is_scikit_learn_s_cross_validation():
    *_, (share, experiment) = experiment_fits(DATA, 0.02)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for measure, scoring in (("AUC", "roc_auc"), ("mean precision", "average_precision")):
        for variant, results in experiment.results[measure, "l2"].items():
            model = make_pipeline(StandardScaler(), LinearDiscriminant(*variant, alpha=0.02))
            expected = cross_val_score(model, DATA.X, DATA.y, cv=folds, scoring=scoring)
            assert results == pytest.approx(expected)
    assert (share, experiment.n_unconverged) == (1, 0)
    for n in (0, 8):
        with pytest.raises(ValueError, match="5 objects of each class"):
            next(experiment_fits(noise(n, 2, 0.5), 0.02))


def test_gaps_worked_by_hand():
    results = {variant: np.zeros(2) for variant in VARIANTS}
    results["class", "hinge"], results["fisher", "maxent"] = np.array([[0.2, 0], [0, 0.7]])
    gaps = Experiment({("AUC", "l2"): results}, 0, 0).gaps("AUC", "l2")
    assert gaps == pytest.approx((0.05, (0.2 + 3 * 0.7) / 14, 0.05, 1, 1))


@pytest.mark.parametrize("prior", [None, 0.01, 0.1, 0.5, 0.9, 0.99])
@pytest.mark.parametrize("alpha", [0.001, 0.02, 3.0])
def test_each_claims_evidence_is_for_its_verdict(alpha, prior):
    lineup = Lineup.of(layout(1), Options(alpha=alpha)).at_prior(prior)
    diagonal, flat, on_a, on_b, vertical, _ = claims(1, lineup)
    assert on_a.holds == (on_a.evidence == "Fisher rejects, class accepts, pairwise accepts")
    assert on_b.holds == ("accepts" in on_b.evidence) != ("rejects" in on_b.evidence)
    angles = [
        list(map(int, re.findall(r"\d+", each.evidence))) for each in (diagonal, flat, vertical)
    ]
    assert diagonal.holds == (30 <= angles[0][0] <= 60)
    assert flat.holds == (max(angles[1]) <= 15)
    assert vertical.holds == (angles[2][0] >= 75)
