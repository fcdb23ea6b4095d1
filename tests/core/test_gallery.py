import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from optprec_core.cascade.settings import Settings
from optprec_core.data.bundled import BUNDLED, load_bundled
from optprec_core.data.holdout import hold_out
from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY


def run_of(name, **settings):
    data = GALLERY[name].sample()
    return fit_run(data, hold_out(data.y, 0.25), Settings(**settings))


def sizes(run):
    return np.array([len(stage.captured) for stage in run.stages])


def test_the_default_is_like_the_papers_figure_4():
    run = run_of("overlap")
    angles = np.degrees(np.unwrap([np.arctan2(*stage.weights) for stage in run.stages]))
    assert 0.4 <= sizes(run)[0] / run.n_positives <= 0.6
    assert 6 <= len(run.stages) <= 12
    assert (sizes(run) > 0).mean() > 0.7
    assert np.ptp(angles) > 30


def test_each_example_does_what_it_says():
    assert len(run_of("separable").stages) == 1
    stray = run_of("stray")
    assert (len(stray.stages), stray.stages[-1].stop_reason) == (2, "all_captured")
    assert stray.training.X[stray.stages[0].removed].tolist() == [2.2, 1.4]
    assert run_of("needle", anchor=False).stages[0].collapsed
    assert sizes(run_of("needle"))[0] > 0
    assert sizes(run_of("ring")).sum() == 0


@pytest.mark.parametrize("draw", range(5))
def test_on_the_detour_one_other_removal_beats_greedy_clearly(draw):
    data = GALLERY["detour"].sample(draw=draw)
    greedy = fit_run(data, hold_out(data.y, 0.25))
    (other,) = set(greedy.stages[0].duals) - {greedy.stages[0].removed}
    better = fit_run(data, hold_out(data.y, 0.25), forced={0: greedy.id(other)})
    assert better.guaranteed[-1] > greedy.guaranteed[-1] + 0.1
    assert max(len(greedy.stages), len(better.stages)) <= 10


@pytest.mark.parametrize("name", sorted(GALLERY.keys() - {"six"}))
def test_the_controls_control(name):
    example = GALLERY[name]
    data = example.sample(200, 0.1)
    assert (len(data), data.y.sum()) == (200, 20)
    assert (data.X == example.sample(200, 0.1).X).all()
    assert (data.X != example.sample(200, 0.1, draw=1).X).any()
    assert example.sample(200, 0.1, noise=3).X.std(axis=0).sum() > data.X.std(axis=0).sum()
    assert example.sample(20, 0.01).y.sum() == 2
    assert example.sample(4, 0.5).y.tolist() == [True, True, False, False]


@given(st.lists(st.booleans(), max_size=80), st.floats(0, 0.5), st.floats(0, 0.5))
def test_holding_out_is_stratified_and_nested(labels, one, other):
    y = np.array(labels, bool)
    fewer, more = (hold_out(y, share) for share in sorted((one, other)))
    assert not (fewer & ~more).any()
    for side in (y, ~y):
        assert abs(more[side].sum() - max(one, other) * side.sum()) <= 0.5 + 1e-9
        assert not more[side][:1].any()


def test_bundled_data():
    counts = [(*data.X.shape, data.y.sum()) for data in map(load_bundled, BUNDLED)]
    assert counts == [(569, 30, 212), (178, 13, 71), (150, 4, 50), (1797, 64, 174)]
