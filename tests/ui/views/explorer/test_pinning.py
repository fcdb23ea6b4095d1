"""A pinned run beside the one on show, and the checks on other splits."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_score

from optprec_core import Dataset, OptPrecClassifier
from optprec_core.cascade.settings import Settings
from optprec_ui.scene.model import default_recipe, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.explorer import Explorer
from tests.support.inspecting import inspected, lit_by, marked_text, table_of, text_of, use

pytestmark = pytest.mark.filterwarnings("ignore::optprec_core.CascadeWarning")
SCENE = replace(gallery_scene(default_recipe("overlap")), settings=Settings(max_stages=3))
DATA, HELD_OUT = SCENE.points.data, SCENE.points.held_out
MOVE = {"type": "move", "stroke": "a", "id": int(DATA.row_ids[~HELD_OUT][0]), "spot": [0, 0]}


def setting(name, value):
    return {"type": "set", "name": name, "value": value}


def pinned(*operations, scene=SCENE):
    explorer = Explorer(scene)
    explorer.apply([setting("pin", True), *operations])
    return explorer


def model(**settings):
    return OptPrecClassifier(max_stages=3, **settings)


def cross_validated(data, **settings):
    splitters = [StratifiedKFold(5, shuffle=True, random_state=seed) for seed in range(3)]
    folds = [fold for each in splitters for fold in each.split(data.X, data.y)]
    return cross_val_score(model(**settings), data.X, data.y, cv=folds, scoring="average_precision")


def test_the_pinned_run_is_the_other_model():
    explorer = pinned()
    assert explorer.view().film["contest"]["table"] == []
    explorer.apply([setting("kernel", "rbf"), setting("C", 10.0)])
    film, figures = explorer.view().film, []
    for each in (model(kernel="rbf", C=10), model()):
        scores = each.fit(DATA.X[~HELD_OUT], DATA.y[~HELD_OUT]).decision_function(DATA.X[HELD_OUT])
        figures.append(f"{average_precision_score(DATA.y[HELD_OUT], scores):.2f}")
    assert film["contest"]["table"][1][1:3] == figures
    told = "C changed from 1 to 10; Kernel changed from Linear to RBF. The runs part at stage 0"
    assert told in film["contest"]["text"]
    assert "one split" in film["contest"]["text"]
    assert all("otherModel" in side for side in film["sides"])
    assert table_of(inspected(explorer, "Two runs")["blocks"], "Disagreements")["id"]
    explorer.apply([setting("pin", False)])
    assert "contest" not in explorer.view().film


@pytest.mark.parametrize(
    ("operation", "told"),
    [
        (MOVE, "1 point moved"),
        ({**MOVE, "type": "flip"}, "1 point flipped"),
        ({"type": "add", "stroke": "a", "positive": True, "spots": [[0, 0]] * 2}, "2 points added"),
        (
            {"type": "erase", "stroke": "a", "spots": DATA.X[:1].tolist(), "radii": [1e-6] * 2},
            "1 point erased",
        ),
        (setting("max_stages", 2), "from 3 to 2. The runs part at stage 1, where one of them ends"),
        (setting("combine", "average"), "from Cascade to Average. Both runs have the same stages"),
        (setting("another", None), "points moved"),
    ],
)
def test_the_page_says_what_differs_and_the_pin_travels_in_the_scene(operation, told):
    explorer = pinned(operation)
    view = explorer.view()
    assert told in view.film["contest"]["text"]
    lit_by(explorer, marked_text(inspected(explorer, "Two runs")["blocks"]))
    stored = json.loads(to_json(view.scene))
    assert stored["version"] == 4
    assert (stored["pin"]["points"] is None) == (view.scene.points == SCENE.points)
    assert from_json(to_json(view.scene)) == view.scene
    explorer.apply([{"type": "undo"}])
    assert "Nothing differs" in explorer.view().film["contest"]["text"]


def test_a_forced_run_can_be_pinned_beside_another_on_data_too_large_to_cache(monkeypatch):
    monkeypatch.setattr("optprec_ui.scene.runs.MAX_REMEMBERED_CELLS", 0)
    first, second = DATA.row_ids[~DATA.y & ~HELD_OUT][:2].tolist()
    force = {"type": "force", "stage": 0, "id": second}
    explorer = pinned(force, scene=replace(SCENE, forced=((0, first),)))
    assert "stage 0, where they remove different" in explorer.view().film["contest"]["text"]


def test_points_that_the_pinned_run_was_fitted_to_are_never_judged():
    view = pinned(setting("held_out_share", 0.5)).view()
    n = (view.scene.points.held_out & ~HELD_OUT).sum()
    assert f"leaves out {n} held-out points" in view.film["contest"]["text"]
    assert set(view.film["sides"][1]["otherModel"]["ids"]) == set(DATA.row_ids[HELD_OUT])


def test_other_data_has_no_pin_and_undo_brings_it_back():
    explorer = pinned(setting("example", "ring"))
    assert "contest" not in explorer.view().film
    explorer.apply([{"type": "undo"}])
    assert "contest" in explorer.view().film
    wide = scene_of(replace(DATA, X=DATA.X[:, [0, 1, 0]], feature_names=tuple("abc")), "", "")
    explorer = pinned(scene=wide)
    inspected(explorer, "Points")
    use(explorer, "points", [], DATA.row_ids.tolist())
    assert from_json(to_json(explorer.view().scene)).pin.points == wide.points


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("settings", {}, "missing or unknown"),
        ("forced", [[0, 1]] * 2000, "more than 1,000 removals"),
        (
            "points",
            json.loads(to_json(replace(SCENE, points=replace(SCENE.points, held_out=DATA.y))))[
                "points"
            ],
            "nothing to fit",
        ),
    ],
)
def test_a_damaged_pin_is_refused(path, value, message):
    document = json.loads(to_json(pinned().workspace.scene))
    document["pin"][path] = value
    with pytest.raises(ValueError, match=message):
        from_json(json.dumps(document))


def test_the_check_gives_scikit_learns_figures_and_ends_with_the_next_change():
    explorer = pinned(setting("kernel", "rbf"), {"type": "check"})
    text = text_of(explorer.view().live["inspector"]["blocks"])
    ours, theirs = cross_validated(DATA, kernel="rbf"), cross_validated(DATA)
    assert f"15 splits of the points, this run has mean precision {ours.mean():.3f} and " in text
    assert f"the pinned run {theirs.mean():.3f}" in text
    low, high = map(float, re.search(r"interval (\S+) to (\S+)\)", text.replace("−", "-")).groups())
    assert high - low == pytest.approx(
        2 * 2.145 * np.sqrt(19 / 60) * (ours - theirs).std(ddof=1), abs=2e-3
    )
    assert ("neither is clearly better" in text) == (low <= 0 <= high)
    explorer.apply([setting("C", 10.0)])
    assert "splits of" not in text_of(explorer.view().live["inspector"]["blocks"])


def test_a_stopped_check_keeps_its_splits_and_goes_on():
    explorer = pinned(setting("C", 10.0), {"type": "check"})

    def stop_after_three(job):
        while job.running and (job.result is None or len(job.result) < 3):
            job.work_for(1e-4)
        job.stop()

    def follow(job):
        stop_after_three(job) if "cross" in job.work.function.__name__ else job.complete()

    text = text_of(explorer.view(follow).live["inspector"]["blocks"])
    assert "Stopped after 3 of 15" in text
    assert f"{cross_validated(DATA, C=10)[:3].mean():.3f}" in text
    assert "over 15 splits" in text_of(use(explorer, "Check on other splits")["blocks"])


def test_the_curve_sets_c_and_stays_and_never_sees_the_users_test_rows():
    rows = np.arange(0, len(DATA), 2)
    data = replace(DATA.subset(rows), split=np.arange(len(rows)) % 3 == 0)
    explorer = Explorer(replace(scene_of(data, "Mine", ""), settings=SCENE.settings))
    inspected(explorer, "Two runs")
    use(explorer, "Try every C")
    text = text_of(use(explorer, "by-c", 2)["blocks"])
    assert explorer.workspace.scene.settings.C == 0.01
    figure = cross_validated(data.subset(~data.split), C=0.01).mean()
    assert f"of your training rows, your C = 0.01 has {figure:.3f}" in text


def test_too_few_positives_for_the_folds_get_a_cure():
    data = Dataset(np.arange(40.0).reshape(20, 2), np.arange(20) < 4, ("a", "b"), np.arange(20) + 1)
    explorer = pinned({"type": "check"}, scene=scene_of(data, "", ""))
    assert "need 5 positives" in text_of(explorer.view().live["inspector"]["blocks"])
