"""A solution that is found holds for scikit-learn's interface too, and keeps the goal's rules."""

import warnings
from dataclasses import asdict, replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from optprec_core import OptPrecClassifier
from optprec_core.cascade.settings import Settings
from optprec_core.explain.challenges import GOALS, Position, breach
from optprec_core.explain.solutions import SOLVABLE, solve
from optprec_core.gallery import GALLERY
from optprec_core.sweep import best_direction

STARTS = {
    "predict": ("overlap", 60, 0.25, {}),
    "shift_load": ("overlap", 80, 0.25, {}),
    "ruin": ("separable", 60, 0.3, {}),
    "one_stage": ("ring", 80, 0.2, {"max_stages": 3}),
    "collapse": ("separable", 60, 0.3, {"anchor": False}),
    "beat_greedy": ("detour", 60, 0.4, {}),
    "best_order": ("detour", 60, 0.4, {}),
    "fool_auc": ("separable", 300, 0.02, {"max_stages": 1}),
    "beat_lines": ("separable", 40, 0.25, {}),
}


def model_at(position):
    data, model = position.data, OptPrecClassifier(**asdict(position.settings))
    forced = {k: int(np.flatnonzero(data.row_ids == i)[0]) for k, i in position.forced}
    with warnings.catch_warnings(action="ignore"):
        return model.fit(data.X, data.y, forced_removals=forced)


def guaranteed(model):
    stages = [k for k, stage in enumerate(model.stages_) for _ in stage.captured]
    return sum(i / (i + k) for i, k in enumerate(stages, 1))


def test_every_goal_that_a_teacher_can_set_has_moves():
    assert set(SOLVABLE) == set(STARTS) == set(GOALS) - {"predict_five"}


@pytest.mark.parametrize("goal", STARTS)
def test_a_solution_reaches_its_goal(goal):
    example, size, share, settings = STARTS[goal]
    n_solved = 0
    for draw in range(6):
        data = GALLERY[example].sample(size, share, draw=draw)
        start = Position(data, np.zeros(size, bool), replace(Settings(), **settings), ())
        if goal == "shift_load" and len(model_at(start).stages_[0].duals) != 2:
            continue
        if not (solution := solve(goal, start)):
            continue
        n_solved += 1
        before, after = model_at(start), model_at(solution.position)
        X, y = solution.position.data.X, solution.position.data.y
        scores, first = after.decision_function(X), after.stages_[0]
        precision = average_precision_score(y, scores)
        assert breach(GOALS[goal].moves, start, solution.position) is None
        match goal:
            case "predict":
                assert solution.guess == data.row_ids[max(first.duals, key=first.duals.get)]
            case "shift_load":
                assert first.removed in before.stages_[0].duals.keys() - {before.stages_[0].removed}
            case "ruin":
                assert len(first.captured) < y.sum() / 2
            case "one_stage":
                assert len(first.captured) == y.sum()
            case "collapse":
                assert not first.weights.any()
            case "beat_greedy" | "best_order":
                assert guaranteed(after) > guaranteed(before)
            case "fool_auc":
                assert precision <= 0.5005
                assert roc_auc_score(y, scores) >= 0.8995
            case "beat_lines":
                assert precision > best_direction(X, y).mean_precision
    assert n_solved >= 2


def test_a_goal_that_is_met_already_or_out_of_reach_has_none():
    data = GALLERY["separable"].sample(40)
    start = Position(data, np.zeros(40, bool), Settings(), ())
    assert solve("one_stage", start) is None
    assert solve("beat_greedy", start) is None
    assert solve("beat_lines", start._replace(settings=Settings(max_stages=1))) is None
