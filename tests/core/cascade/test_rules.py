import pickle
import time

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV

from optprec_core import OptPrecClassifier, run_cascade
from optprec_core.gallery import GALLERY
from tests.support.reference import solve_stage

pytestmark = pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")

X, y = make_classification(120, 4, n_redundant=0, weights=[0.7], flip_y=0.1, random_state=4)
y = y == 1


def told(stages):
    return [(s.removed, s.captured.tolist(), s.weights.tolist(), s.threshold) for s in stages]


def weakest(choice):
    return choice.supports[-1]


@pytest.mark.parametrize("seed", range(4))
def test_gain_removes_what_captures_most_by_a_plain_linprog_and_then_the_largest_dual(seed):
    X, y = make_classification(90, 3, n_redundant=0, weights=[0.6], flip_y=0.1, random_state=seed)
    y, gone, found = y == 1, [], set()
    for stage in list(run_cascade(X, y, max_stages=6, removal="gain"))[:-1]:
        now = solve_stage(X, y, gone)
        found |= set(now.accepted)
        gains = {
            row: len(set(solve_stage(X, y, [*gone, row]).accepted) - found) for row in now.duals
        }
        assert stage.removed == max(gains, key=lambda row: (gains[row], now.duals[row]))
        assert stage.gains == (gains if len(gains) > 1 else None)
        assert not stage.forced
        gone.append(stage.removed)
    assert gone


def test_gain_counts_positives_by_their_weights():
    counts = np.where(y, np.random.default_rng(0).integers(1, 6, len(y)), 1)
    model = OptPrecClassifier(max_stages=8, removal="gain")
    copied = model.fit(X.repeat(counts, axis=0), y.repeat(counts)).decision_function(X)
    assert model.fit(X, y, sample_weight=counts).decision_function(X) == pytest.approx(copied)


def test_a_function_sees_the_stage_and_what_each_removal_would_capture():
    seen = []

    def rule(choice):
        seen.append((choice, choice.would_capture(weakest(choice))))
        return np.int32(weakest(choice))

    stages = list(run_cascade(X, y, max_stages=6, removal=rule, forced_removals={2: np.argmin(y)}))
    assert [choice.stage.index for choice, _ in seen] == [0, 1, 3, 4]
    for choice, promised in seen:
        k = choice.stage.index
        assert choice.duals == stages[k].duals
        assert list(choice.duals.values()) == sorted(choice.duals.values(), reverse=True)
        assert stages[k].removed == min(choice.duals, key=choice.duals.get)
        assert promised.tolist() == stages[k + 1].captured.tolist()
        gone = [stage.removed for stage in stages[:k]]
        assert choice.remaining.tolist() == np.setdiff1d(np.flatnonzero(~y), gone).tolist()
        assert (choice.X == X).all()


@pytest.mark.parametrize("name", ["needle", "ring", "clusters", "ratings"])
@pytest.mark.parametrize("anchor", [True, False])
def test_asking_changes_nothing_even_among_ties_and_collapses(name, anchor):
    data = GALLERY["overlap" if name == "ratings" else name].sample()
    X = data.X.round() if name == "ratings" else data.X

    def curious(choice):
        for row in (*choice.supports, choice.remaining[-1]):
            choice.would_capture(row)
        return choice.supports[0]

    def run(**more):
        return list(run_cascade(X, data.y, max_stages=8, anchor=anchor, **more))

    assert told(run(removal=curious)) == told(run())
    by_gain = run(removal="gain")
    order = {stage.index: stage.removed for stage in by_gain[:-1]}
    assert told(run(forced_removals=order)) == told(by_gain)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "None, which is no row number"),
        (3.0, "3.0, which is no row number"),
        (True, "True, which is no row number"),
        ([3], r"\[3\], which is no row number"),
        (-1, "-1, but X has the rows 0 to 119"),
        (120, "120, but X has the rows 0 to 119"),
        (np.argmax(y), r"\d+, which is a positive"),
        (np.flatnonzero(~y)[0], r"\d+, whose weight is 0"),
    ],
)
def test_a_wrong_answer_is_named(answer, words):
    weights = np.arange(len(y)) != np.flatnonzero(~y)[0]
    with pytest.raises(ValueError, match=f"At stage 0 the removal rule returned {words}. Give"):
        OptPrecClassifier(removal=lambda _: answer).fit(X, y, sample_weight=weights)
    with pytest.raises(ValueError, match=f"would_capture was given {words}"):
        list(run_cascade(X, y, removal=lambda c: c.would_capture(answer), sample_weight=weights))


def test_a_negative_cannot_go_twice_and_an_unknown_rule_is_refused():
    with pytest.raises(ValueError, match=r"At stage 1 .* which went at stage 0"):
        list(run_cascade(X, y, removal=lambda _: np.argmin(y)))
    with pytest.raises(ValueError, match="pass 'dual' or 'gain', or a function"):
        list(run_cascade(X, y, removal="greedy"))


def test_the_trials_of_a_stage_share_one_time_limit():
    limits = iter([time.monotonic() + 60, 0.0])
    with pytest.raises(TimeoutError):
        next(run_cascade(X, y, removal="gain", deadline=lambda: next(limits)))


@pytest.mark.parametrize("more", [{}, {"kernel": "rbf", "gamma": "cv", "n_landmarks": 10}])
def test_rules_can_be_searched_over_and_pickled(more):
    rules = ["dual", "gain", weakest]
    search = GridSearchCV(
        OptPrecClassifier(max_stages=5, **more),
        {"removal": rules},
        scoring="average_precision",
        cv=2,
        error_score="raise",
    ).fit(X, y)
    assert len(set(search.cv_results_["mean_test_score"])) > 1
    model = OptPrecClassifier(max_stages=5, removal="gain", **more).fit(X, y)
    assert told(pickle.loads(pickle.dumps(model)).stages_) == told(model.stages_)
