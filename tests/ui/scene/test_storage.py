import base64
import json
import tracemalloc
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from optprec_core.cascade.settings import Settings
from optprec_core.data.dataset import Dataset
from optprec_core.gallery import GALLERY
from optprec_ui.limits import MAX_LINK_CHARACTERS, MAX_SAVED_CELLS
from optprec_ui.scene.links import from_link, to_link
from optprec_ui.scene.model import Recipe, default_recipe, empty_scene, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, is_scene_file, to_json
from optprec_ui.views.explorer.overlays import OVERLAYS

# What users have stored. These files are never edited: a new version gets new ones.
FIXTURES = Path(__file__).parents[1] / "fixtures"
FILE = (FIXTURES / "scene-v1.json").read_bytes()
LINK = (FIXTURES / "link-v1.txt").read_text().strip().partition("?scene=")[2]


def comparable(scene):
    return replace(scene, points=None), scene.points.digest, scene.points.data.notes


@pytest.mark.parametrize(
    "load", [lambda: from_json(FILE), lambda: from_link(LINK)], ids=["file", "link"]
)
def test_version_1_opens_whole(load):
    scene = load()
    data = scene.points.data
    assert data.X.tolist() == [[0, 0], [1, 0.5], [4, 4.25], [3, 1], [5, 2], [-8, 0.1], [6, 7]]
    assert data.row_ids.tolist() == [2, 3, 4, 7, 8, 9, 12]
    assert data.row_ids[data.y].tolist() == [2, 3, 4]
    assert data.row_ids[scene.points.held_out].tolist() == [12]
    assert (data.feature_names, data.class_names) == (("größe", "y"), ("no", "yes"))
    assert (scene.title, scene.caption, data.notes) == (
        "A fixture",
        "Every field is set.",
        ("Dropped 2 rows.",),
    )
    assert scene.settings == Settings(10, 5, 0.9, False, "rbf", 0.25, "average")
    assert (scene.forced, scene.stage, scene.held_out_share) == (((0, 9),), 1, 0.15)
    assert (scene.overlays, scene.presentation) == ({"held_out", "logistic"}, True)
    assert (scene.frame, scene.recipe) == ((-9, 7, -1, 8), Recipe("stray", 20, 0.1, 1.5))


def test_a_scene_with_nothing_new_is_written_as_version_1_wrote_it():
    assert json.loads(to_json(from_json(FILE))) == json.loads(FILE)


def test_whatever_version_1_does_not_know_takes_a_later_version():
    released = json.loads(FILE)
    known = {"held_out", "stage_areas", "logistic", "best_line"}
    for overlay in OVERLAYS:
        written = json.loads(to_json(replace(from_json(FILE), overlays=frozenset([overlay]))))
        assert written.keys() == released.keys()
        assert (written["version"] == 1) == (overlay in known)


@pytest.mark.parametrize(
    "change", [{"judge_held_out": True}, {"stop_after": 2}, {"last_given_id": 40}]
)
def test_a_new_field_takes_version_2_and_comes_back(change):
    written = to_json(replace(from_json(FILE), **change))
    assert json.loads(written) == json.loads(FILE) | change | {"version": 2}
    assert change.items() <= vars(from_json(written)).items()


@given(
    arrays(
        float, st.tuples(st.integers(1, 9), st.integers(1, 3)), elements=st.floats(-1e300, 1e300)
    ),
    st.text(),
    st.randoms(),
)
def test_any_scene_comes_back_exactly(X, text, random):
    ids = np.array(random.sample(range(1, 15), len(X)))
    scene = scene_of(Dataset(X, ids % 2 == 0, (text,) * X.shape[1], ids, (text,)), text, text)
    assert is_scene_file(to_json(scene))
    assert comparable(from_json(to_json(scene))) == comparable(scene)
    assert comparable(from_link(to_link(scene, "").removeprefix("?scene="))) == comparable(scene)


def test_an_empty_canvas_comes_back():
    assert comparable(from_json(to_json(empty_scene()))) == comparable(empty_scene())


@pytest.mark.parametrize("name", GALLERY)
def test_every_example_fits_a_link(name):
    assert (
        len(to_link(gallery_scene(default_recipe(name)), "http://localhost:8501/"))
        < MAX_LINK_CHARACTERS
    )


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 99, "newer"),
        (["stage"], -1, "damaged.*stage"),
        (["settings", "C"], 0, "damaged.*C"),
        (["settings", "max_stages"], 10**6, "damaged.*max_stages"),
        (["frame"], None, "frame"),
        (["frame"], [1, 1, 0, 1], "frame is empty"),
        (["overlays"], ["fog"], "no overlay 'fog'"),
        (["forced"], [[0, 7], [0, 8]], "two removals"),
        (["points", "ids"], [[1, 2**53]], "differ in length"),
        (["points", "ids"], [[1, 4], [1, 3]], "share an id"),
        (["points", "ids"], [[7, 1]], "damaged"),
        (["points", "columns"], [[1], [2]], "differ in length"),
        (["title"], "x" * 1001, "too large.*1,001 characters"),
        (["forced"], [[0, 7]] * 1001, "more than 1,000 removals"),
        (["surprise"], 1, "unknown field"),
    ],
)
def test_a_damaged_or_newer_document_is_explained(path, value, message):
    document = part = json.loads(FILE)
    for name in path[:-1]:
        part = part[name]
    part[path[-1]] = value
    with pytest.raises(ValueError, match=message):
        from_json(json.dumps(document))


def test_a_link_cut_short_or_mistyped_anywhere_is_refused_or_unharmed():
    for at in range(len(LINK) - 1):
        with pytest.raises(ValueError, match="damaged"):
            from_link(LINK[:at])
        with suppress(ValueError):
            assert comparable(from_link(LINK[:at] + "A" + LINK[at + 1 :])) == comparable(
                from_link(LINK)
            )


def test_a_link_that_unpacks_into_something_huge_is_refused():
    with pytest.raises(ValueError, match="damaged"):
        from_link(base64.urlsafe_b64encode(zlib.compress(FILE + b" " * 10**7)).decode())


def test_the_largest_scene_that_is_saved_opens_and_a_larger_one_is_refused_unread():
    def file_of(n_rows):
        rows = np.arange(n_rows)
        names = tuple(f"{j}, " * 500 for j in range(99))
        data = Dataset(np.zeros((n_rows, 99)), rows % 2 == 0, names, 2 * rows + 1, names)
        return to_json(scene_of(data, "😀" * 255, "caption, " * 1000))

    largest = file_of(MAX_SAVED_CELLS // 100)
    assert to_json(from_json(largest)) == largest
    larger = file_of(MAX_SAVED_CELLS // 100 + 1)
    tracemalloc.start()
    with pytest.raises(ValueError, match=r"too large.*1,800,100 numbers"):
        from_json(larger)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(larger)
