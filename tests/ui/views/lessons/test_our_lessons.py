"""Every number and every claim in our lessons, against scikit-learn's interface and its metrics."""

import html
import re
import warnings
from dataclasses import asdict, replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from optprec_core import OptPrecClassifier, best_removals
from optprec_core.explain.reasons import Reasons
from optprec_ui.scene import edits
from optprec_ui.views.lessons.checking import lesson_at
from optprec_ui.views.lessons.numbers import parsed, run_of
from optprec_ui.views.lessons.shelf import FOLDER, OURS, our_lessons
from tests.support.harness import ROOT
from tests.support.studying import Student

PATHS = {name: FOLDER / f"{name}.md" for name in OURS} | {"pumps": ROOT / "examples/pumps.md"}
# The digits that are no link to the core. The test of the claims, or of the terms, covers each.
UNLINKED = r"[Ss]tage 0|by 12°|to 0\.1, and then raise it to 10|It is 1 when"


def fitted(scene, **changes):
    data = scene.points.training
    with warnings.catch_warnings(action="ignore"):
        return OptPrecClassifier(**asdict(replace(scene.settings, **changes))).fit(data.X, data.y)


def true_value(reference, scene):
    name, k, side = parsed(reference)
    whole, training = fitted(scene), scene.points.training
    k = min(scene.stage if k is None else k, len(whole.stages_) - 1)
    held_out = scene.judge_held_out if side is None else side
    data = scene.points.data.subset(scene.points.held_out == held_out)
    scores, y, stage = (
        fitted(scene, max_stages=k + 1).decision_function(data.X),
        data.y,
        whole.stages_[k],
    )
    sets = [j for j, each in enumerate(whole.stages_[: k + 1]) for _ in each.captured]
    values = {
        "points": lambda: len(y),
        "positives": y.sum,
        "negatives": (~y).sum,
        "found": (y & (scores > 0)).sum,
        "missed": (y & (scores <= 0)).sum,
        "alarms": (~y & (scores > 0)).sum,
        "chance": y.mean,
        "captured": lambda: len(stage.captured),
        "removed": lambda: k,
        "last_stage": lambda: len(whole.stages_) - 1,
        "supports": lambda: len(stage.duals),
        "goes": lambda: training.row_ids[stage.removed],
        "load": lambda: stage.duals[stage.removed] / sum(stage.duals.values()),
        "short": lambda: np.sum(
            stage.threshold - training.X[training.y] @ stage.weights < 1 - 1e-6
        ),
        "mean_precision": lambda: average_precision_score(y, scores),
        "guaranteed": lambda: sum(i / (i + j) for i, j in enumerate(sets, 1)) / training.y.sum(),
        "best_guaranteed": lambda: best_removals(training.X, training.y, max_stages=25).guaranteed,
    }
    return values[name]()


def all_html(step):
    return " ".join([step.html, step.hint, step.afterwards, *map(" ".join, step.options)])


def words_of(step):
    bare = re.sub(r"<math.*?</math>|<span data-number.*?</span>", "", all_html(step), flags=re.S)
    return " ".join(html.unescape(re.sub("<.*?>", "", bare)).split())


@pytest.mark.parametrize("name", PATHS)
def test_each_number_is_the_cores_and_each_task_can_be_solved(name):
    lesson, remarks = lesson_at(PATHS[name])
    assert remarks == []
    student = Student(lesson).solve_all()
    for index, step in enumerate(lesson.steps):
        assert not re.search(r"\d", re.sub(UNLINKED, "", words_of(step))), step.title
        shown = student.open(index, reset=True)["numbers"]
        for number, text in zip(step.numbers, shown, strict=True):
            text = text.rpartition("\x03")[2].rstrip("\x04")
            value = true_value(number.reference, student.view.scene) * (100 if "%" in text else 1)
            assert text.rstrip("%") == f"{value:.{len(text.partition('.')[2])}f}", number
            assert step.own or text == number.written


def scene_at(lesson, title):
    return next(step.scene for step in our_lessons()[lesson].steps if step.title == title)


def test_the_claims_about_turning_and_about_c_hold():
    scene = scene_at("demo", "Why not this line?")
    for lesson, title in [
        ("tour", "Try it"),
        ("line", "Cheapest, not fullest"),
        ("line", "The price of slack"),
    ]:
        assert scene_at(lesson, title) == scene
    assert {step.turn for lesson in our_lessons().values() for step in lesson.steps} == {0, -12}
    reasons = Reasons(run_of(scene))
    first, turned = reasons.stages[0], reasons.degrees == -12
    costs, own = first.turns.costs, reasons.degrees == 0
    assert costs.captured[turned] == costs.captured[own] + 1
    assert (costs.norm + costs.slack)[turned] > (costs.norm + costs.slack)[own]
    assert first.nearest == fitted(scene).stages_[0].removed
    margins = [1 / np.linalg.norm(fitted(scene, C=C).stages_[0].weights) for C in (0.1, 1, 10)]
    assert margins == sorted(set(margins), reverse=True)
    assert all(len(stage.captured) for stage in fitted(scene).stages_)


def test_the_claims_about_greedy_hold():
    scene = scene_at("demo", "Can the room beat greedy?")
    assert scene.points == scene_at("greedy", "Where greedy stalls").points
    assert [len(stage.captured) > 0 for stage in fitted(scene).stages_[:7]] == [1, *[0] * 5, 1]
    data = scene.points.training
    found = best_removals(data.X, data.y, max_stages=25)
    assert found.best.order[0] != found.greedy.order[0]
    six = scene_at("greedy", "Precision at each positive")
    order = np.argsort(-fitted(six).decision_function(six.points.data.X))
    assert six.points.data.y[order].tolist() == [1, 1, 0, 1, 0, 0]


def test_the_claims_about_one_cross_hold():
    scene = scene_at("demo", "One cross decides")
    data, first = scene.points.training, fitted(scene).stages_[0]
    cloud = np.median(data.X[~data.y], axis=0)
    moved = fitted(edits.move(scene, data.row_ids[first.removed], cloud)).stages_[0]
    assert len(moved.captured) == data.y.sum()
    for row in sorted(set(np.flatnonzero(~data.y)) - first.duals.keys())[::12]:
        after = fitted(edits.move(scene, data.row_ids[row], cloud)).stages_[0]
        assert np.array_equal(after.captured, first.captured)
    needle = scene_at("demo", "The paper's program collapses")
    assert fitted(needle).stages_[0].collapsed
    assert not fitted(needle, anchor=True).stages_[0].collapsed


def test_the_tour_explains_each_term_before_it_uses_it():
    steps = our_lessons()["tour"].steps
    terms = [
        (term.rstrip("s"), n)
        for n, step in enumerate(steps)
        for term in re.findall("<strong>(.*?)</strong>", step.html)
    ]
    assert len(terms) >= 12
    assert [t for t, n in terms if t in " ".join(map(words_of, steps[:n])).lower()] == []
