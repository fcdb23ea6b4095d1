"""The list, the sets' shares, the interval and the axes, against slow and plain answers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import accuracy_score, average_precision_score, roc_auc_score

from optprec_core import mean_precision, population_mean_precision
from optprec_core.data.holdout import hold_out
from optprec_core.essay.opening import two_rankings
from optprec_core.explain.fates import NEVER, fates
from optprec_core.explain.framing import focused_frame, outside
from optprec_core.explain.interval import wilson_interval
from optprec_core.explain.listing import Listing
from optprec_core.explain.run import fit_run
from optprec_core.explain.shares import set_shares
from optprec_core.gallery import GALLERY
from optprec_ui.views.essay.opening import on_accuracy


@given(st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), min_size=1), st.integers(1, 12))
def test_a_listing_is_the_head_of_a_plain_sort(objects, length):
    y, scores = (np.array(each) for each in zip(*objects, strict=True))
    listing = Listing.of(y, scores.astype(float), length)
    order = sorted(range(len(y)), key=lambda row: (-scores[row], y[row], row))
    assert listing.rows.tolist() == order[:length]
    groups = [
        [(scores > s).sum(), (scores >= s).sum(), y[scores >= s].sum()]
        for s in sorted(set(scores[listing.rows]), reverse=True)
        if (scores == s).sum() > 1
    ]
    assert listing.tied.tolist() == groups
    assert (listing.n_accepted, listing.n_found) == ((scores > 0).sum(), y[scores > 0].sum())


@pytest.mark.parametrize("name", ["overlap", "needle", "ring"])
@pytest.mark.parametrize("max_bars", [3, 200])
def test_each_sets_area_is_its_share_of_mean_precision(name, max_bars):
    data = GALLERY[name].sample()
    run = fit_run(data, hold_out(data.y, 0.25))
    for side in (run.training, run.held_out):
        fate = fates(run, side)
        widths, heights, stages = set_shares(fate, max_bars)
        precisions = np.array([side.y[fate.scores >= s].mean() for s in fate.scores])
        for k in range(len(run.stages)):
            share = precisions[side.y & (fate.accepted_by == k)].sum() / side.y.sum()
            assert (widths * heights)[stages == k].sum() == pytest.approx(share)
        rest = precisions[side.y & (fate.accepted_by == NEVER)].sum() / side.y.sum()
        assert widths @ heights + rest == pytest.approx(
            average_precision_score(side.y, fate.scores)
        )


@pytest.mark.parametrize(("hits", "n"), [(0, 5), (3, 10), (10, 10), (500, 2000)])
def test_the_interval_is_wilsons(hits, n):
    expected = stats.binomtest(hits, n).proportion_ci(method="wilson")
    assert wilson_interval(hits / n, n) == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize("n", [10, 60])
@pytest.mark.parametrize("distance", [1, 2, 3])
def test_the_interval_holds_the_populations_mean_precision_nine_times_in_ten(n, distance):
    truth = population_mean_precision(stats.norm(distance), stats.norm(), 10)
    rng, y = np.random.default_rng(0), np.arange(11 * n) < n
    values = (mean_precision(y, rng.normal(size=len(y)) + distance * y) for _ in range(400))
    held = [low <= truth <= high for low, high in (wilson_interval(v, n) for v in values)]
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize("name", [name for name in GALLERY if name != "cancer"])
def test_the_axes_hold_all_of_a_made_example(name):
    data = GALLERY[name].sample()
    assert not outside(focused_frame(data.X, data.y), data.X).any()


def test_the_axes_leave_out_a_wild_cell_and_the_end_of_a_long_tail():
    rng, y = np.random.default_rng(0), np.arange(2000) < 100
    X = rng.normal(size=(len(y), 2))
    X[500, 1] = 9999
    assert np.flatnonzero(outside(focused_frame(X, y), X)).tolist() == [500]
    X = rng.lognormal(sigma=1.5, size=X.shape)
    frame = focused_frame(X, y)
    assert frame.right < X[:, 0].max() / 2
    assert outside(frame, X).mean() < 0.03


def test_the_two_rankings_share_an_auc_and_not_their_top():
    good, bad = two_rankings()
    assert accuracy_score(good.labels, [False] * 1000) == 0.99
    assert "**99% accurate**" in on_accuracy()
    for each in (good, bad):
        assert each.auc == pytest.approx(roc_auc_score(each.labels, -np.arange(1000)))
        assert each.mean_precision == pytest.approx(
            average_precision_score(each.labels, -np.arange(1000))
        )
    assert good.auc == bad.auc
    assert (good.in_top_ten, bad.in_top_ten) == (8, 0)
