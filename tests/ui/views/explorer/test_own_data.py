"""Ids, a split, scores and a cut, through edits and storage."""

import json
from dataclasses import replace

import numpy as np
import pytest

from optprec_core import Dataset, read_dataset
from optprec_ui.scene.model import default_recipe, empty_scene, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.explorer import Explorer, exports
from tests.support.inspecting import inspected, use
from tests.support.trip import training_rows

DATA = read_dataset(
    training_rows().to_csv(index=False).encode(), id="case", split="split", scores="svm_score"
)
ADD = {"type": "add", "stroke": "a", "positive": True, "spots": [[0, 0], [1, 1]]}
BUDGET = {"type": "cut", "kind": "budget", "value": 30}


@pytest.fixture
def explorer():
    return Explorer(scene_of(DATA, "Mine", ""))


def overlays(view):
    return {each["name"] for each in view.live["controls"] if each["group"] == "overlays"}


@pytest.mark.parametrize("scene", [gallery_scene(), empty_scene()])
def test_none_of_it_appears_without_data_of_ones_own(scene, explorer):
    other = Explorer(scene)
    other.apply([ADD, {**ADD, "stroke": "b", "positive": False, "spots": [[3, 3]]}])
    view, own = other.view(), explorer.view()
    assert own.film.keys() - view.film.keys() == {"cut", "contest"}
    assert overlays(own) - overlays(view) == {"overlay-scores", "overlay-ensemble"}
    assert {*inspected(explorer)["tabs"]} - {*inspected(other)["tabs"]} == {
        "Removed",
        "Other model",
    }


def test_drawn_and_moved_points_have_no_score_and_the_rest_keep_theirs(explorer):
    move = {"type": "move", "stroke": "b", "id": 2, "spot": [0.5, 0.5]}
    explorer.apply([ADD, move, {"type": "flip", "stroke": "c", "id": 3}])
    view = explorer.view()
    assert "lack of a score: 3 points, 1 held out" in view.film["contest"]["text"]
    assert view.film["sides"][1]["otherModel"]["size"] == DATA.split.sum() - 1

    inspected(explorer, "Points")
    ids = view.scene.points.data.row_ids.tolist()
    rows = [(None, ["1", "2"], True, False), (ids[2], ["9", "9"], False, False)]
    use(explorer, "points", rows, ids[:2] + ids[4:])
    data = explorer.workspace.scene.points.data
    assert data.ids.tolist() == ["P-0002", "P-0003", ""]
    np.testing.assert_equal(data.scores, [np.nan, DATA.scores[3], np.nan])


def test_all_of_it_is_saved_and_only_then_as_version_3(explorer):
    explorer.apply([ADD, BUDGET])
    scene = explorer.workspace.scene
    assert from_json(to_json(scene)) == scene
    assert scene.points != replace(scene.points, data=replace(scene.points.data, scores=None))
    plain = scene_of(replace(DATA, ids=None, split=None, scores=None), "Mine", "")
    assert [json.loads(to_json(each))["version"] for each in (scene, plain)] == [3, 1]
    document = json.loads(to_json(scene))
    document["points"]["scores"][1].pop()
    with pytest.raises(ValueError, match="differ in length"):
        from_json(json.dumps(document))
    head = exports.points_csv(explorer.view().run).splitlines()[:2]
    assert head[0].startswith("\ufeffid,case,svm_score,a,b")
    assert head[1].startswith(f"3,P-0001,{DATA.scores[1]},")


def test_another_split_gets_no_verdict_and_the_own_one_can_be_had_back(explorer):
    verdict = explorer.view().film["contest"]
    explorer.apply([{"type": "set", "name": "held_out_share", "value": 0.5}])
    film = explorer.view().film
    assert "back to “your split”" in film["contest"]["text"]
    assert (film["contest"]["table"], "otherModel" in film["sides"][1]) == ([], False)
    explorer.apply([{"type": "set", "name": "held_out_share", "value": "own"}])
    assert explorer.view().film["contest"] == verdict


def test_scores_without_a_split_get_a_question_and_no_held_out_figure():
    explorer = Explorer(from_json(to_json(scene_of(replace(DATA, split=None), "Mine", ""))))
    film = explorer.view().film
    assert "which rows was svm_score trained on?" in film["contest"]["text"]
    assert (film["contest"]["table"], "otherModel" in film["sides"][1]) == ([], False)
    explorer.apply([{"type": "set", "name": "overlay-ensemble", "value": True}])
    assert "svm_score" not in explorer.view().film["contest"]["text"]


@pytest.mark.parametrize("scored", [DATA.split, np.ones(len(DATA), bool)])
@pytest.mark.parametrize("turn", [np.negative, lambda scores: 1 / (1 + np.exp(scores))])
def test_scores_for_the_other_class_are_reversed_or_get_a_question(explorer, turn, scored):
    data = replace(DATA, scores=np.where(scored, turn(DATA.scores), np.nan))
    verdict = Explorer(scene_of(data, "Mine", "")).view().film["contest"]
    assert verdict["table"] == explorer.view().film["contest"]["table"]
    assert "reversed" in verdict["text"]
    of_three = replace(data, class_names=("not c", "c"))
    verdict = Explorer(scene_of(of_three, "Mine", "")).view().film["contest"]
    assert (verdict["table"], "Are they for another class?" in verdict["text"]) == ([], True)


def test_the_cut_does_not_look_at_held_out_labels(explorer):
    flipped = Explorer(scene_of(replace(DATA, y=DATA.y ^ DATA.split), "Mine", ""))
    flagged = []
    for each in (explorer, flipped):
        each.apply([{"type": "cut", "kind": "precision", "value": 0.7}])
        flagged.append([o["accepted"] for o in each.view().film["sides"][1]["ranking"]["orders"]])
    assert flagged[0] == flagged[1]
    assert max(flagged[0]) > 0
    explorer.apply([{**BUDGET, "value": -1}])
    assert "whole number" in explorer.workspace.notice


def test_the_ensemble_takes_the_place_of_the_scores(explorer):
    explorer.apply([{"type": "set", "name": "overlay-ensemble", "value": True}])
    view = explorer.view()
    assert (view.scene.overlays, view.film["contest"]["name"]) == ({"ensemble"}, "ensemble")
    assert "svm_score has mean precision" in view.film["contest"]["text"]
    explorer.apply([{"type": "set", "name": "overlay-ensemble", "value": False}])
    assert explorer.view().film["contest"]["name"] == "svm_score"


@pytest.mark.parametrize(
    ("kind", "value", "reason"),
    [("budget", 3, "rows tie for first place"), ("precision", 0.99, "no cut reaches a precision")],
)
def test_a_cut_that_flags_nothing_says_why(kind, value, reason):
    X = np.arange(120.0)[:, None] % [2, 3]
    explorer = Explorer(
        scene_of(
            Dataset(X, np.arange(120) % 7 < X[:, 0] + 1, ("a", "b"), np.arange(120) + 1), "mine", ""
        )
    )
    explorer.apply([{"type": "cut", "kind": kind, "value": value}])
    assert all(reason in each for each in explorer.view().film["cut"]["counts"])


def test_clear_leaves_nothing_of_the_old_data():
    explorer = Explorer(gallery_scene(default_recipe("cancer")))
    explorer.apply([{"type": "clear", "stroke": "a"}])
    assert explorer.workspace.scene.points == empty_scene().points
