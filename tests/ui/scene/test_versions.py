"""What a autosave reports, held against a browser that stores all it is told to."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from optprec_ui.scene import edits
from optprec_ui.scene.model import Recipe, empty_scene, gallery_scene
from optprec_ui.scene.storage import OVERLAY_VERSIONS, from_json, to_json
from optprec_ui.session.keeping import Autosave, written
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.explorer.overlays import OVERLAYS

SMALL = gallery_scene(Recipe("moons", 20, 0.3))


@given(
    st.lists(st.sampled_from(["draw", "set", "link", "example", "clear", "report"]), max_size=12)
)
def test_the_last_state_of_every_drawing_is_kept_and_no_earlier_one(steps):
    explorer, browser, expected, drawn = Explorer(SMALL), {}, set(), False
    autosave, space = Autosave(explorer), explorer.workspace
    for i, step in enumerate([*steps, "example", "report"]):
        if step == "report":
            for kept in written(autosave.changes()):
                browser.pop(kept["replaces"], None)
                browser[kept["id"]] = kept
        if drawn and step in ("link", "example", "clear"):
            expected.add((space.scene.points, space.scene.settings))
            drawn = False
        if step == "draw":
            space.commit(edits.add(space.scene, [i, 0], True))
            drawn = True
        elif step == "set":
            space.commit(replace(space.scene, settings=replace(SMALL.settings, C=i + 2.0)))
        elif step == "link":
            explorer.apply([{"type": "restore", "scene": to_json(SMALL).decode()}])
        elif step == "example":
            explorer.apply([{"type": "set", "name": "example", "value": "stray"}])
        elif step == "clear":
            explorer.apply([{"type": "clear", "stroke": str(i)}])
    scenes = [from_json(each["scene"]) for each in browser.values() if each["kind"] == "drawn"]
    assert {(scene.points, scene.settings) for scene in scenes} == expected


def test_a_drawing_is_still_one_when_it_is_opened_again():
    drawing = edits.add(empty_scene(), [[1, 2], [3, 4]], True)
    as_released = to_json(drawing).replace(b',"last_given_id":0', b"")
    assert as_released != to_json(drawing)
    for text in (to_json(replace(drawing, title="Renamed")), as_released):
        assert not from_json(text).has_own_data
    assert from_json(to_json(replace(drawing, title="a.csv", last_given_id=2))).has_own_data


def test_every_overlay_can_be_stored():
    assert OVERLAY_VERSIONS.keys() == {*OVERLAYS, "why"}
