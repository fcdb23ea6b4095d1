"""The removal rule as a setting, and the best line with more than two features."""

import json
import re
from dataclasses import replace

import pytest
from sklearn.datasets import make_classification
from sklearn.metrics import average_precision_score

from optprec_core import OptPrecClassifier, OptPrecDirect
from optprec_core.cascade.settings import Settings
from optprec_core.data.from_arrays import dataset_of
from optprec_ui.notation import unlinked
from optprec_ui.scene.model import default_recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.scene.versions import work_in
from optprec_ui.views.explorer import Explorer


def put(name, value):
    return {"type": "set", "name": name, "value": value}


def after(scene, *operations):
    explorer = Explorer(scene)
    explorer.apply(operations)
    return explorer.view()


def wide(d=5):
    X, y = make_classification(300, d, n_informative=3, n_redundant=0, random_state=0)
    return scene_of(dataset_of(X, y), "Wide", "")


def version(scene):
    stored = to_json(scene)
    assert from_json(stored) == scene
    return json.loads(stored)["version"]


def test_a_pin_sets_the_two_rules_side_by_side():
    view = after(wide(), put("pin", True), put("removal", "gain"))
    data, text = view.run.training, view.film["contest"]["text"]
    dual, gain = (
        [stage.removed for stage in OptPrecClassifier(removal=rule).fit(data.X, data.y).stages_]
        for rule in ("dual", "gain")
    )
    assert [stage.removed for stage in view.run.stages] == gain
    parting = next(k for k, (a, b) in enumerate(zip(dual, gain, strict=False)) if a != b)
    assert f"Removal rule changed from Dual to Gain. The runs part at stage {parting}," in text


def test_no_sentence_credits_the_dual_with_what_gain_chose():
    view = after(wide(), put("removal", "gain"), put("why", True))
    others = [s.index for s in view.run.stages[:-1] if s.removed not in s.solution.strongest]
    assert others
    for k in others:
        said = unlinked(str(view.film["frames"][k]) + str(view.film["why"]["stages"][k]))
        assert "would free the most" in said
        assert not re.search("largest dual|back most|%, and is removed|this order", said)


def test_only_a_scene_that_uses_them_has_version_6():
    planar = replace(gallery_scene(), overlays=frozenset({"best_line"}))
    assert (version(planar), version(wide())) == (1, 1)
    assert version(after(planar, put("removal", "gain")).scene) == 6
    assert version(after(wide(), put("overlay-best_line", True)).scene) == 6
    only_pinned = after(planar, put("removal", "gain"), put("pin", True), put("removal", "dual"))
    assert version(only_pinned.scene) == 6


def test_a_stored_rule_that_is_unknown_is_damage():
    stored = to_json(after(gallery_scene(), put("removal", "gain")).scene)
    with pytest.raises(ValueError, match=r"damaged .*removal is 'luck'"):
        from_json(stored.replace(b'"gain"', b'"luck"'))


def test_the_names_under_which_browsers_keep_scenes_stay_the_same():
    view = after(gallery_scene(), put("pin", True))
    settings = (
        "Settings(C=1.0, max_stages=25, target_recall=None, anchor=True, kernel='linear', "
        "gamma='scale', combine='cascade')"
    )
    digest = view.scene.points.digest
    assert work_in(view.scene)[1] == f"({settings}, (), None, None)('{digest}', {settings}, ())"
    assert work_in(view.scene) != work_in(replace(view.scene, settings=Settings(removal="gain")))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_with_more_features_the_best_line_is_the_direct_one_and_says_that_it_is_unproven(kernel):
    view = after(wide(), put("overlay-best_line", True), put("kernel", kernel))
    run = view.run
    model = OptPrecDirect().fit(run.training.X, run.training.y)
    line = [
        average_precision_score(data.y, model.decision_function(data.X))
        for data in (run.training, run.held_out)
    ]
    for frame, step in zip(view.film["frames"], run.steps, strict=True):
        assert "not proven best" in frame["aside"]
        expected = line[0], step.training.mean_precision
        assert re.findall(r"\d\.\d+", frame["aside"]) == [f"{each:.3f}" for each in expected]
    for side, figure in enumerate(view.film["plots"]["progress"]["figure"]["$sides"]):
        level = next(trace for trace in figure["data"] if trace.get("name") == "best line")
        assert level["y"][0] == pytest.approx(line[side])


def test_in_a_plane_it_is_still_the_exact_one():
    film = after(gallery_scene(default_recipe("moons")), put("overlay-best_line", True)).film
    assert "best possible line" in film["frames"][0]["aside"]
    assert "not proven" not in str(film)
