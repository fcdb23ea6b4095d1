"""Each challenge can be solved by the moves that it allows, and by no other."""

import json
import re
import warnings
from dataclasses import asdict, replace
from itertools import product
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from optprec_core import OptPrecClassifier, best_direction, best_removals, guaranteed_precision
from optprec_core.cascade.settings import Settings
from optprec_core.explain.challenges import GOALS
from optprec_ui.scene import edits
from optprec_ui.scene.links import from_link, to_link
from optprec_ui.scene.model import default_recipe, empty_scene, gallery_scene
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.session.work import Job, call
from optprec_ui.views.challenges.catalogue import catalogue, challenge_of, opening_scene
from optprec_ui.views.challenges.judging import vet
from optprec_ui.views.explorer import Explorer

# Five in a row has its own tests. A teacher can still set one guess.
OWN = {challenge.goal: challenge for challenge in catalogue()[1:]}
OWN["predict"] = challenge_of(replace(gallery_scene(default_recipe("overlap")), stage=3), "predict")


def adding(spots, positive=False):
    spots = np.reshape(spots, (-1, 2)).tolist()
    return {"type": "add", "stroke": str(spots), "positive": positive, "spots": spots}


def moving(point, spot):
    return {
        "type": "move",
        "stroke": f"{point}{spot}",
        "id": int(point),
        "spot": [*map(float, spot)],
    }


def forcing(*pairs):
    return [{"type": "force", "stage": k, "id": point} for k, point in pairs]


def setting(name, value):
    return {"type": "set", "name": name, "value": value}


def along(goal, share):
    """The spot this share of the way from the negatives' mean to the positives'."""
    data = OWN[goal].start.points.training
    start, end = (data.X[side].mean(axis=0) for side in (~data.y, data.y))
    return start + share * (end - start)


def ids(goal, positive):
    data = OWN[goal].start.points.training
    return data.row_ids[data.y == positive]


def blob(centre, n):
    return centre + 0.05 * np.random.default_rng(0).normal(size=(n, 2))


def along_the_line(share):
    """Move the positive with the most slack along the line, towards the weaker support."""
    data = OWN["shift_load"].start.points.training
    first = OptPrecClassifier().fit(data.X, data.y).stages_[0]
    weaker, stronger = data.X[sorted(first.duals, key=first.duals.get)]
    row = np.flatnonzero(data.y)[first.distance(data.X[data.y]).argmin()]
    return [moving(data.row_ids[row], data.X[row] + share * (weaker - stronger))]


# For each goal: a solution, and a near miss.
ATTEMPTS = {
    "predict": ([{"type": "guess", "id": 64}], None),
    "shift_load": (along_the_line(1.1), along_the_line(0.2)),
    "ruin": tuple([moving(ids("ruin", False)[0], along("ruin", share))] for share in (1.3, 0.8)),
    "one_stage": ([setting("kernel", "rbf")], [setting("C", 100.0)]),
    "collapse": tuple([adding(along("collapse", share))] for share in (1.5, 0.6)),
    "beat_greedy": (forcing((0, 33)), forcing((0, 35))),
    "fool_auc": tuple([adding(blob(along("fool_auc", 2), n))] for n in (12, 40)),
    "beat_lines": (
        [adding(blob(along("beat_lines", -1.5), 6), True)],
        [adding(blob(along("beat_lines", 1.5), 6), True)],
    ),
    "best_order": (forcing((2, 32), (3, 72), (4, 39)), forcing((2, 32), (3, 72))),
}


def attempt(goal, operations):
    explorer = Explorer(opening_scene(OWN[goal]))
    explorer.apply(operations)
    return explorer


def state(explorer):
    return explorer.view().live["challenge"]


def near_miss(goal):
    if goal != "predict":
        return ATTEMPTS[goal][1]
    run = Explorer(OWN[goal].start).view().run
    duals = run.stages[OWN[goal].start.stage].duals
    return [{"type": "guess", "id": run.id(sorted(duals, key=duals.get)[-2])}]


def test_there_is_a_challenge_for_every_goal():
    assert set(OWN) == set(GOALS) - {"predict_five"} == set(ATTEMPTS)


@pytest.mark.parametrize("goal", OWN)
def test_a_solution_passes_and_neither_the_opening_nor_a_near_miss_does(goal):
    opening, missed = attempt(goal, []), attempt(goal, near_miss(goal))
    assert missed.workspace.scene != opening.workspace.scene
    for unsolved in (opening, missed):
        assert (state(unsolved)["solved"], state(unsolved)["lesson"]) == (False, "")
    solved = state(attempt(goal, ATTEMPTS[goal][0]))
    assert solved["solved"], solved["status"]
    assert solved["lesson"].count(". ") == 1


@pytest.mark.parametrize("goal", OWN)
def test_what_is_handed_back_is_checked_afresh_by_link_and_by_file(goal):
    for operations, solved in ((ATTEMPTS[goal][0], True), (near_miss(goal), False)):
        scene = attempt(goal, operations).scene_to_save()
        assert b"solved" not in to_json(scene)
        (parameter,) = parse_qs(urlsplit(to_link(scene, "http://127.0.0.1/")).query)["scene"]
        for opened in (from_link(parameter), from_json(to_json(scene))):
            assert opened == scene
            assert state(Explorer(opened))["solved"] is solved
            assert opened.challenge.code == OWN[goal].code


@pytest.mark.parametrize(
    ("goal", "operation", "rule"),
    [
        ("predict", forcing((0, 64))[0], "left to the algorithm"),
        ("ruin", moving(ids("ruin", True)[0], (0, 0)), "Only negatives may be moved, 1 at most"),
        ("shift_load", moving(ids("shift_load", False)[0], (0, 0)), "Only positives may be moved"),
        ("ruin", adding((0, 0)), "No point may be added"),
        ("collapse", adding(blob(0, 3)), "2 at most"),
        ("collapse", adding((0, 0), True), "Only negatives may be added"),
        ("collapse", moving(ids("collapse", False)[0], (0, 0)), "stay where they are"),
        ("beat_greedy", {"type": "flip", "stroke": "a", "id": 35}, "each in its class"),
        ("fool_auc", {"type": "clear", "stroke": "a"}, "The given points must stay"),
    ],
)
def test_a_move_that_it_is_not_about_is_refused_with_the_rule(goal, operation, rule):
    explorer = attempt(goal, [operation])
    assert explorer.workspace.scene == opening_scene(OWN[goal])
    assert rule in explorer.workspace.notice


@pytest.mark.parametrize("goal", sorted(set(OWN) - {"one_stage"}))
def test_the_settings_stay_unless_it_is_about_them(goal):
    explorer = attempt(goal, [setting("C", 100.0), setting("example", "ring")])
    assert explorer.workspace.scene == opening_scene(OWN[goal])
    assert "settings must stay" in replace(explorer.workspace.scene, settings=Settings(C=7)).breach


def test_an_edited_file_does_not_pass_or_else_has_another_code():
    solved = attempt("ruin", ATTEMPTS["ruin"][0]).workspace.scene
    cheated = from_json(to_json(edits.move(solved, ids("ruin", False)[1], along("ruin", 1.4))))
    assert not state(Explorer(cheated))["solved"]
    assert "breaks a rule" in state(Explorer(cheated))["status"]

    document = json.loads(to_json(solved))
    document["challenge"]["start"]["points"] = document["points"]
    assert from_json(json.dumps(document)).challenge.code != solved.challenge.code


@pytest.mark.parametrize(("example", "asked"), [("overlap", 3), ("moons", 2), ("needle", 0)])
def test_a_guess_is_judged_at_the_stage_on_show_and_in_true_words(example, asked):
    scene = replace(gallery_scene(default_recipe(example)), stage=asked)
    data, explorer = scene.points.training, Explorer(opening_scene(challenge_of(scene, "predict")))
    stages = OptPrecClassifier().fit(data.X, data.y).stages_
    rows = {row for stage in stages[: asked + 1] for row in stage.duals}
    for shown, row in product(range(asked + 1), rows):
        guess = {"type": "guess", "id": int(data.row_ids[row])}
        explorer.apply([{"type": "restart"}, {"type": "seek", "stage": shown}, guess])
        now, dual = state(explorer), stages[asked].duals.get(row, 0)
        assert f"stage {asked}" in now["status"]
        assert now["solved"] == (shown == asked and row == stages[asked].removed)
        if shown < asked:
            assert "No guess yet" in now["status"]
            assert f"That was stage {shown}" in explorer.workspace.notice
            assert explorer.workspace.scene.stage == asked
        else:
            assert ("does not rest" in now["status"]) == (dual == 0)


@pytest.mark.parametrize("goal", sorted(set(OWN) - {"predict", "fool_auc"}))
def test_every_figure_of_a_status_is_the_librarys(goal):
    for operations in ([], *ATTEMPTS[goal]):
        explorer = attempt(goal, operations)
        scene, status = explorer.workspace.scene, state(explorer)["status"]
        data, settings = scene.points.training, asdict(scene.settings)
        forced = {k: data.row_ids.tolist().index(point) for k, point in scene.forced}
        with warnings.catch_warnings(action="ignore"):
            yours, greedy = (
                OptPrecClassifier(**settings).fit(data.X, data.y, each) for each in (forced, None)
            )
        first, n = len(yours.stages_[0].captured), data.y.sum()
        parts = [guaranteed_precision(model.stages_, n)[-1] for model in (yours, greedy)]
        if goal == "best_order":
            parts[1] = best_removals(data.X, data.y, max_stages=25).guaranteed
        start, duals = OWN["shift_load"].start.points.training, yours.stages_[0].duals or {0: 1}
        at_first = OptPrecClassifier().fit(start.X, start.y).stages_[0].duals
        weaker = min(at_first, key=at_first.get)
        expected = {
            "ruin": [0, first, np.ceil(n / 2) - 1],
            "one_stage": [0, first, n],
            "collapse": [0],
            "shift_load": [
                data.row_ids[weaker],
                round(100 * duals.get(weaker, 0) / sum(duals.values())),
                0,
            ],
            "beat_lines": [
                average_precision_score(data.y, yours.decision_function(data.X)),
                best_direction(data.X, data.y).mean_precision,
            ],
        }.get(goal, parts)
        figures = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", status)]
        assert figures == pytest.approx(expected, abs=0.00051), status
        assert ("no line" in status) == (goal == "collapse" and yours.stages_[0].collapsed)


def test_the_code_does_not_depend_on_how_a_number_is_written():
    whole, real = (replace(gallery_scene(), settings=Settings(C=C)) for C in (10, 10.0))
    assert challenge_of(whole, "ruin").code == challenge_of(real, "ruin").code


@pytest.mark.filterwarnings("ignore:No stage captured a positive")
def test_the_auc_and_mean_precision_are_scikit_learns():
    explorer = attempt("fool_auc", ATTEMPTS["fool_auc"][0])
    data = explorer.workspace.scene.points.training
    scores = OptPrecClassifier(max_stages=1).fit(data.X, data.y).decision_function(data.X)
    auc, precision = (f(data.y, scores) for f in (roc_auc_score, average_precision_score))
    assert state(explorer)["status"] == f"AUC {auc:.3f}, mean precision {precision:.3f}."


@pytest.mark.parametrize("goal", ["predict", "beat_greedy", "best_order"])
def test_the_answer_is_not_sent_before_it_is_found(goal):
    view = attempt(goal, [*near_miss(goal), {"type": "map", "open": True}]).view()
    assert not view.film.get("map")
    assert not (view.film.get("verdict") or {}).get("best")
    if goal == "predict":
        assert view.film["frames"][-1]["removed"] is None
        assert len(view.film["frames"]) == OWN[goal].start.stage + 1


def test_starting_again_can_be_undone_and_the_next_challenge_follows():
    explorer = attempt("ruin", [*ATTEMPTS["ruin"][0], {"type": "restart"}])
    assert not state(explorer)["solved"]
    explorer.apply([{"type": "undo"}])
    assert state(explorer)["solved"]
    explorer.apply([{"type": "nextChallenge"}, {"type": "undo"}])
    assert explorer.workspace.scene == opening_scene(OWN["one_stage"])


def vetted(challenge):
    job = Job(call(vet, challenge))
    job.complete()
    return job


@pytest.mark.parametrize("goal", OWN)
def test_our_own_would_pass_as_a_teachers(goal):
    assert vetted(OWN[goal]).result == OWN[goal]


@pytest.mark.parametrize(
    ("scene", "goal", "reason"),
    [
        (empty_scene(), "ruin", "needs positives and negatives"),
        (gallery_scene(default_recipe("separable")), "one_stage", "meets that goal already"),
        (gallery_scene(default_recipe("separable")), "beat_greedy", "no order that beats greedy"),
        (gallery_scene(default_recipe("separable")), "predict", "step to another"),
    ],
)
def test_a_teacher_is_told_why_a_scene_will_not_do(scene, goal, reason):
    assert reason in str(vetted(challenge_of(scene, goal)).problem)
