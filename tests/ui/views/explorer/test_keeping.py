"""An edit, a load or an Undo loses nothing, and leaves no stale word behind."""

import csv
import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from optprec_core.data.dataset import Dataset
from optprec_ui.limits import MAX_CACHED_RUNS
from optprec_ui.notation import typed_number
from optprec_ui.scene.edits import resplit
from optprec_ui.scene.model import empty_scene, gallery_scene, scene_of
from optprec_ui.views.explorer import Explorer, exports
from optprec_ui.views.explorer.tables import stage_rows

X = np.random.default_rng(0).uniform(size=(40, 2))
DATA = Dataset(X, X[:, 0] > 0.7, ("a", "b"), np.arange(2, 42))


def adding(*spots):
    return {"type": "add", "stroke": str(spots), "positive": True, "spots": spots}


def erasing(spot):
    return {"type": "erase", "stroke": str(spot), "spots": [spot], "radii": (1e-6, 1e-6)}


def after(scene, *operations):
    explorer = Explorer(scene)
    explorer.apply(operations)
    return explorer.view()


def test_a_new_point_takes_the_id_of_no_row_that_was_dropped_or_erased():
    for last_given_id, expected in [(0, 42), (45, 46)]:
        scene = scene_of(DATA, "", "", last_given_id=last_given_id)
        view = after(scene, erasing(X[-1].tolist()), adding((0.5, 0.5)))
        assert view.scene.points.data.row_ids[-2:].tolist() == [40, expected]


def test_the_heading_follows_the_points():
    old = scene_of(DATA, "mine.csv", "9 positives among 40 rows, fitted on two columns.")
    view = after(old, adding((0.5, 0.5)))
    assert view.film["caption"] == "Fitted on two columns."
    assert "Rank 31 training points" in view.film["sides"][0]["task"]
    assert gallery_scene().caption
    assert after(gallery_scene(), adding((0, 0))).film["caption"] == ""
    noisier = after(gallery_scene(), {"type": "set", "name": "noise", "value": 0.25})
    assert noisier.film["caption"] == ""


def test_undoing_a_change_of_dataset_brings_back_its_stage_and_side():
    explorer = Explorer(replace(gallery_scene(), stage=3, judge_held_out=True))
    seen = []
    for operation in (
        {"type": "set", "name": "example", "value": "moons"},
        {"type": "undo"},
        {"type": "redo"},
    ):
        explorer.apply([{"type": "probe", "spot": (0, 0)}, operation])
        view = explorer.view()
        assert view.film["probe"] is None
        seen.append([view.live[name] for name in ("stage", "heldOut", "cue", "dataset")])
    assert seen == [[0, False, 1, 1], [3, True, 2, 0], [0, False, 3, 1]]


def test_the_axes_leave_out_a_wild_point_through_edits_and_can_be_fitted_again():
    wild = replace(DATA, X=np.vstack([X[:-1], [9999, 0.5]]))
    scene = scene_of(wild, "", "")
    view = after(scene, adding((0.5, 0.5)))
    assert view.scene.frame == scene.frame
    assert scene.frame.right < 2
    assert "1 point outside" in view.film["plots"]["scatter"]["outside"]["$sides"]

    grown = [adding((50, 0.5)), erasing((50, 0.5))]
    assert after(scene, *grown).film["roomy"]
    assert after(scene, *grown, {"type": "frame"}).scene.frame == scene.frame


def test_a_drawing_of_one_class_exports_its_points():
    view = after(empty_scene(), adding((1, 2), (3, 4.5)))
    (content,) = exports.export_panel(Explorer(view.scene), view).actions.values()
    rows = list(csv.reader(content().splitlines()))
    assert rows[1:] == [["1", "1.0", "2.0", "1", "training"], ["2", "3.0", "4.5", "1", "training"]]


def test_a_collapsed_stage_offers_no_support_negative():
    choices = [
        {"type": "set", "name": n, "value": v}
        for n, v in [("example", "needle"), ("anchor", False)]
    ]
    view = after(gallery_scene(), *choices, {"type": "inspect", "tab": "What if", "point": None})
    assert view.run.stages[0].collapsed
    assert "support negative" not in str(view.live["inspector"]["blocks"])
    assert stage_rows(view.run)[0]["dual"] is None


@pytest.mark.parametrize(
    ("text", "number"),
    [("1,7", 1.7), ("3e-2", 0.03), (" −4 ", -4), ("0,125", 0.125), ("1.234", 1.234)],
)
def test_a_typed_number_is_read(text, number):
    assert typed_number(text) == number


@pytest.mark.parametrize("text", ["1,234", "1,2,3", "1.000,5", "seven"])
def test_what_is_no_certain_number_is_refused_by_name(text):
    with pytest.raises(ValueError, match=f"“{text}”.*write"):
        typed_number(text)


@pytest.mark.parametrize("n", [20, 200, 2000])
def test_only_a_perfect_ranking_is_shown_as_1(n):
    line = np.arange(2.0 * n)
    for perfect in (True, False):
        y = (line < n) & ((line != n - 2) | perfect)
        scene = resplit(
            scene_of(Dataset(line[:, None], y, ("a",), np.arange(2 * n) + 1), "", ""), 0
        )
        assert (after(scene).film["frames"][0]["scores"][0]["value"] == "1.00") is perfect


def test_a_run_that_leaves_the_cache_is_freed_without_the_garbage_collector():
    explorer, runs = Explorer(scene_of(DATA, "", "")), []
    gc.disable()
    try:
        for x in np.linspace(0, 1, 3 * MAX_CACHED_RUNS).tolist():
            explorer.apply([adding((x, 0.5))])
            assert explorer.view().film["frames"]
            runs.append(weakref.ref(explorer.view().run))
        assert sum(run() is not None for run in runs) == MAX_CACHED_RUNS
    finally:
        gc.enable()
