import numpy as np
import pytest

from optprec_ui import limits
from optprec_ui.scene import edits, workspace
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.scene.workspace import Workspace
from optprec_ui.views.explorer import Explorer


@pytest.fixture
def space():
    return Workspace(gallery_scene(default_recipe("overlap")))


def adding(stroke, *spots):
    return {"type": "add", "stroke": stroke, "positive": False, "spots": spots}


def test_a_stroke_sent_in_growing_parts_is_one_step(space):
    space.receive([adding("a", (0, 0)), adding("a", (0, 0), (1, 1)), adding("b", (2, 2))])
    sizes = []
    for step in ("undo", "undo", "undo", "redo", "redo", "redo"):
        space.receive([{"type": step}])
        sizes.append(len(space.scene.points.data))
    assert sizes == [162, 160, 160, 162, 163, 163]


def test_a_stroke_that_changes_nothing_is_no_step(space):
    space.receive([{"type": "erase", "stroke": "a", "spots": [(90, 90)], "radii": (1, 1)}])
    assert not space.past


def test_edits_keep_the_other_points_held_out_the_axes_and_the_stage(space):
    space.view(stage=3)
    before = space.scene
    space.receive(
        [
            adding("a", (0, 0)),
            {"type": "flip", "stroke": "b", "id": 7},
            {"type": "move", "stroke": "c", "id": 8, "spot": (1, 1)},
            {
                "type": "erase",
                "stroke": "d",
                "spots": [before.points.data.X[50]],
                "radii": (1e-6, 1e-6),
            },
        ]
    )
    held = [s.points.data.row_ids[s.points.held_out].tolist() for s in (before, space.scene)]
    assert set(held[0]) - {51} == set(held[1])
    assert (space.scene.frame, space.scene.stage) == (before.frame, 3)


def test_the_axes_grow_for_a_point_outside_them(space):
    space.receive([adding("a", (40, 0))])
    assert space.scene.frame.holds(space.scene.points.data.X)


def test_a_stage_reported_before_a_load_is_ignored(space):
    space.load(gallery_scene(draw=1))
    space.receive([{"type": "stage", "stage": 4, "cue": space.cue - 1}])
    assert space.scene.stage == 0


def test_a_forced_removal_survives_a_drag_that_only_passes_through_impossibility(space):
    space.commit(edits.force(space.scene, 3, 42))
    for radius, forced in [(1, ()), (1e-9, ((3, 42),))]:
        spot = space.past[0].scene.points.data.X[41] + 1e-3
        space.receive(
            [{"type": "erase", "stroke": "a", "spots": [spot], "radii": (radius, radius)}]
        )
        space.drop_impossible_removals(Explorer(space.scene).view().run)
        assert space.scene.forced == forced
        assert bool(space.notice) == (not forced)


def test_the_table_gives_new_rows_ids_and_refuses_gaps(space):
    ids, flags = np.array([5, np.nan, np.nan]), np.array([True, False, False])
    X = np.array([[1, 2], [3, 4], [np.nan, np.nan]])
    assert edits.retyped(space.scene, ids, X, flags, flags).points.data.row_ids.tolist() == [5, 161]
    X[0, 1] = np.nan
    with pytest.raises(ValueError, match="Point 5 lacks a number"):
        edits.retyped(space.scene, ids, X, flags, flags)


def test_the_history_is_bounded_in_steps_and_in_size(space, monkeypatch):
    space.receive(adding(str(i), (0, 0)) for i in range(limits.MAX_UNDO_STEPS + 20))
    assert len(space.past) == limits.MAX_UNDO_STEPS
    monkeypatch.setattr(workspace, "MAX_REMEMBERED_CELLS", 2000)
    space.receive([adding("last", (0, 0))])
    assert len(space.past) == 2


@pytest.mark.parametrize(
    "operation",
    [
        {"type": "clear", "stroke": "a"},
        {"type": "flip", "stroke": "a", "id": 7},
        {"type": "force", "stage": 0, "id": 42},
        adding("a", (0, 0)),
    ],
)
def test_no_edit_or_undo_moves_the_stage_behind_the_players_back(space, operation):
    space.view(stage=3)
    for step in (operation, {"type": "undo"}, {"type": "redo"}):
        space.receive([step])
        assert (space.scene.stage, space.cue) == (3, 0)
