import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, precision_score, recall_score

from optprec_core import OptPrecClassifier
from optprec_core.cascade.settings import Settings
from optprec_core.data.holdout import hold_out
from optprec_core.explain.fates import NEVER, each_alternative, fates, passed_down
from optprec_core.explain.run import Fitting, fit_run
from optprec_core.gallery import GALLERY

DATA = GALLERY["overlap"].sample()
HELD_OUT = hold_out(DATA.y, 0.25)
RUN = fit_run(DATA, HELD_OUT)


@pytest.mark.parametrize("chosen", [{}, {"combine": "average"}, {"kernel": "rbf", "gamma": 0.1}])
def test_the_numbers_are_those_of_the_classifier_under_scikit_learns_metrics(chosen):
    run = fit_run(DATA, HELD_OUT, Settings(**chosen))
    model = OptPrecClassifier(**chosen).fit(run.training.X, run.training.y)
    for name in ("training", "held_out"):
        data = getattr(run, name)
        for step, scores in zip(run.steps, model.staged_decision_function(data.X), strict=True):
            standing = getattr(step, name)
            assert standing.mean_precision == pytest.approx(average_precision_score(data.y, scores))
            assert standing.recall == pytest.approx(recall_score(data.y, scores > 0))
            assert standing.precision == pytest.approx(precision_score(data.y, scores > 0))
        fate = fates(run, data)
        assert fate.ranks.tolist() == [(scores >= own).sum() for own in scores]
        assert fate.precisions[data.y].mean() == pytest.approx(standing.mean_precision)


def test_impossible_forced_removals_are_left_out():
    first, positive = RUN.id(RUN.stages[0].removed), 1
    possible = RUN.id(np.flatnonzero(~RUN.training.y)[0])
    run = fit_run(
        DATA, HELD_OUT, forced={1: first, 2: possible, 3: positive, 4: 999, 500: possible}
    )
    assert run.forced == {2: possible}


def test_a_fit_cut_short_keeps_its_stages():
    fitting = Fitting(DATA, HELD_OUT, Settings(), {})
    fitting.advance()
    fitting.advance()
    run = fitting.finish()
    assert run.interrupted
    assert [stage.removed for stage in run.stages] == [RUN.stages[0].removed, None]


def test_a_fit_out_of_time_from_the_start_says_so():
    fitting = Fitting(DATA, HELD_OUT, Settings(), {}, deadline=0)
    assert not fitting.advance()
    with pytest.raises(ValueError, match="fewer rows"):
        fitting.finish()


@pytest.mark.parametrize("k", [0, 2, 5])
def test_alternatives_are_what_forcing_would_give(k):
    found = list(each_alternative(RUN, k))
    assert {each.id for each in found} == set(map(RUN.id, RUN.stages[k].duals))
    for point, _, n_captured in found:
        assert len(fit_run(DATA, HELD_OUT, forced={k: point}).stages[k + 1].captured) == n_captured


def test_a_probe_on_a_captured_positive_stops_at_its_stage():
    for stage in RUN.stages:
        assert (passed_down(RUN, RUN.training.X[stage.captured])[1] == stage.index).all()
    assert passed_down(RUN, np.array([[-50.0, 0]]))[1] == NEVER


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_the_least_c_is_where_the_collapse_ends(draw):
    data = GALLERY["needle"].sample(60, 0.2, draw=draw)

    def first_step(C):
        return fit_run(data, settings=Settings(C, max_stages=1, anchor=False)).steps[0]

    least = first_step(1e-4).diagnosis.least_C
    assert first_step(min(0.99 * least, 1e4)).stage.collapsed
    assert least == np.inf or not first_step(1.01 * least).stage.collapsed
