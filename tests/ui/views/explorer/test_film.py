import json
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from optprec_core.cascade.settings import Settings
from optprec_core.data.bundled import load_bundled
from optprec_core.data.dataset import Dataset
from optprec_ui.figures import scatter, style
from optprec_ui.figures.thinning import thinned
from optprec_ui.figures.timeline import BEATS, packed
from optprec_ui.scene.model import Recipe, gallery_scene, scene_of
from optprec_ui.views.explorer import Explorer
from optprec_ui.views.explorer.overlays import OVERLAYS
from tests.support.stills import at, for_plotly


def film_of(scene, *operations):
    explorer = Explorer(scene)
    explorer.apply(operations)
    view = explorer.view()
    return view.run, view.film


@pytest.mark.parametrize(
    "scene", [gallery_scene(), scene_of(load_bundled("Iris: versicolor"), "", "")]
)
def test_every_training_point_is_drawn_once_at_every_beat_and_the_axes_hold_still(scene):
    run, film = film_of(scene)
    axes = set()
    for time in range(BEATS * len(run.stages)):
        figure = at(film["plots"]["scatter"]["figure"], time)
        ids = np.concatenate(
            [trace["$ids"] for trace in figure["data"] if trace.get("$ids") is not None]
        )
        assert sorted(ids) == run.training.row_ids.tolist()
        axes.add(str([figure["layout"][axis]["range"] for axis in ("xaxis", "yaxis")]))
    assert len(axes) == 1


def test_a_set_has_one_colour_everywhere():
    run, film = film_of(gallery_scene())
    colours = {k: film["frames"][k]["colour"] for k in np.flatnonzero(run.sizes)}
    assert len(set(colours.values())) == len(colours) > 2
    assert sum(frame["captures"] for frame in film["frames"]) == len(colours)
    for name in ("scatter", "curve", "sizes"):
        (trace,) = (t for t in at(film["plots"][name]["figure"], 999)["data"] if "$sets" in t)
        drawn = zip(trace["$sets"], trace["marker"]["color"], strict=True)
        assert {(k, style.ordered_colour(at)) for k, at in drawn if run.sizes[k]} == set(
            colours.items()
        )


@pytest.mark.parametrize(
    "scene", [gallery_scene(), scene_of(load_bundled("Iris: versicolor"), "", "")]
)
def test_the_figures_are_valid_plotly(scene):
    scene = replace(scene, overlays=frozenset(OVERLAYS))
    negative = int(scene.points.training.row_ids[~scene.points.training.y][0])
    _, film = film_of(
        scene, {"type": "force", "stage": 0, "id": negative}, {"type": "probe", "spot": (2, 0)}
    )
    for plot in film["plots"].values():
        for figure in (for_plotly(at(plot["figure"], 5, side)) for side in (0, 1)):
            assert len(go.Figure(figure).data) == len(figure["data"])


@given(
    st.lists(st.tuples(*[st.integers(-2, 2)] * 3), min_size=2, max_size=14),
    st.integers(1, 3),
    st.sampled_from([1.0, 1e-12, 1e12]),
    st.builds(
        Settings,
        max_stages=st.just(4),
        anchor=st.booleans(),
        kernel=st.sampled_from(["linear", "rbf"]),
        combine=st.sampled_from(["cascade", "average"]),
    ),
    st.frozensets(st.sampled_from(list(OVERLAYS))),
)
@pytest.mark.filterwarnings("error")
def test_any_tiny_degenerate_dataset_makes_a_film(rows, d, unit, settings, overlays):
    ids = np.arange(len(rows)) + 1
    data = Dataset(np.array(rows, float)[:, :d] * unit, ids % 3 == 1, ("a", "b", "c")[:d], ids)
    run, film = film_of(replace(scene_of(data, "", ""), settings=settings, overlays=overlays))
    assert len(json.loads(json.dumps(packed(film), allow_nan=False))["frames"]) == len(run.stages)


def line_of(y):
    return Dataset(np.arange(len(y), dtype=float)[:, None], y, ("x",), np.arange(len(y)) + 1)


def test_thinning_keeps_what_matters():
    y = np.arange(5000) < 8
    rows = thinned(line_of(y), 200, keep=np.array([4998, 4999]))
    assert (len(rows), y[rows].sum(), rows[-2:].tolist()) == (200, 8, [4998, 4999])
    common = np.arange(5000) % 5 == 0
    assert common[thinned(line_of(common), 200)].sum() == 40


def test_a_thinned_picture_keeps_its_points_through_an_edit_and_shows_the_drawn_ones(monkeypatch):
    monkeypatch.setattr(scatter, "MAX_PLOTTED_POINTS", 400)
    scene = gallery_scene(Recipe("overlap", 5000, 0.25))
    spray = {
        "type": "add",
        "stroke": "a",
        "positive": False,
        "spots": [(-2, i / 9) for i in range(9)],
    }

    def drawn(*operations):
        traces = at(film_of(scene, *operations)[1]["plots"]["scatter"]["figure"], 2)["data"]
        return {i for trace in traces if trace.get("$ids") is not None for i in trace["$ids"]}

    before, after = drawn(), drawn(spray)
    assert set(range(5001, 5010)) <= after
    assert len(before & after) > 380
