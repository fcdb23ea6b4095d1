"""The inspector's words, the counts that light up, the card, the axes and the table's edits."""

import re
import warnings
from dataclasses import asdict, replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from optprec_core import Dataset, OptPrecClassifier
from optprec_core.cascade.settings import Settings
from optprec_ui.figures.timeline import REMOVE, moment
from optprec_ui.notation import as_precision
from optprec_ui.scene.model import DISTANCE, default_recipe, empty_scene, gallery_scene, scene_of
from optprec_ui.scene.storage import from_json, to_json
from optprec_ui.views.challenges.catalogue import catalogue, opening_scene
from optprec_ui.views.explorer import Explorer
from tests.support.inspecting import flat, inspected, lit_by, marked_text, table_of, text_of, use
from tests.support.stills import at

SETTINGS = [
    Settings(max_stages=8),
    Settings(max_stages=1),
    Settings(max_stages=8, combine="average"),
    Settings(max_stages=4, kernel="rbf"),
    Settings(max_stages=3, C=0.001, anchor=False),
]


def own_scene(d, decimals=2, **changes):
    rng, y = np.random.default_rng(d), np.arange(300) % 4 == 0
    X = (rng.normal(size=(300, d)) + y[:, None] * np.linspace(1.5, 0, d)).round(decimals)
    data = Dataset(X, y, tuple(f"f{j}" for j in range(d)), np.arange(300) + 1)
    return replace(scene_of(data, "Mine", ""), **changes)


SCENES = {
    "one": own_scene(1),
    "ratings": own_scene(2, decimals=0),
    "twenty": own_scene(20),
    "overlap": gallery_scene(default_recipe("overlap")),
    "touching": gallery_scene(),
}
every_case = pytest.mark.parametrize(
    "scene",
    [replace(s, settings=each) for s in SCENES.values() for each in SETTINGS],
    ids=[f"{name}-{i}" for name in SCENES for i in range(len(SETTINGS))],
)


def model_of(run, **changes):
    with warnings.catch_warnings(action="ignore"):
        model = OptPrecClassifier(**asdict(run.settings) | changes)
        return model.fit(run.training.X, run.training.y)


@every_case
@pytest.mark.parametrize("side", [0, 1])
def test_every_claim_about_lost_precision_holds(scene, side):
    explorer = Explorer(replace(scene, judge_held_out=bool(side)))
    blocks, run = inspected(explorer, "Lost precision")["blocks"], explorer.view().run
    data, model, text = run.side(side), model_of(run), text_of(blocks)
    staged, y = list(model.staged_decision_function(data.X)), data.y
    curve, accepted = [average_precision_score(y, each) for each in staged], staged[-1] > 0

    def first_accepted(k):
        return (staged[int(k)] > 0) & (staged[int(k) - 1] <= 0 if k else True) & ~y

    def without(k, n, figure):
        kept = ~first_accepted(k)
        rest = average_precision_score(y[kept], staged[-1][kept])
        return n == (~kept).sum() and figure == float(as_precision(rest))

    def trait(j, below, value, *counts):
        has = y & ((data.X[:, int(j)] <= value) == (below == "at most"))
        return counts == tuple(
            each.sum() for each in (has & ~accepted, y & ~accepted, has & accepted, y & accepted)
        )

    def otherwise(figure):
        combine = "cascade" if run.settings.combine == "average" else "average"
        scores = model_of(run, combine=combine).decision_function(data.X)
        return figure == round(average_precision_score(y, scores), 2) > curve[-1]

    def twins(n, *_):
        negatives = {tuple(x) for x in scene.points.data.X[~scene.points.data.y]}
        return n == sum(tuple(x) in negatives for x in data.X[y & ~accepted])

    claims = {
        r"mean precision is (\d\.\d+)": lambda figure: figure == float(as_precision(curve[-1])),
        r"(?:under )?\d\.\d+ to (\d+) false alarm": lambda n: n == (accepted & ~y).sum(),
        r"(?:under )?\d\.\d+ to rejected [a-z ]+(\d+) missed": lambda n: n == (y & ~accepted).sum(),
        r"Stage (\d+) costs most: it accepts (\d+) [^.]+\. [^.]+ be (\d\.\d+)": without,
        r"gained after stage (\d+)": lambda k: max(curve[int(k) :]) < curve[int(k)] + 0.005,
        r"stop after stage (\d+) \((\S+) here": lambda k, x: (
            x == round(curve[int(k)], 2) > curve[-1]
        ),
        r"last one still gains": lambda: curve[-1] > curve[-2],
        r"the stages as an? \w+ \((\S+) here": otherwise,
        r"(\d+) of them ha\w+ the very [^.]+\. [^.]+ (\d+) positives? and (\d+) neg": twins,
        r"“f(\d+)” is (at most|above) (\S+) for (\d+)\D+(\d+) missed\D+(\d+)\D+(\d+)": trait,
        r"nothing is lost": lambda: curve[-1] == pytest.approx(1),
    }
    unchecked = text = text.replace("−", "-").replace("“x₁”", "“f0”").replace("“x₂”", "“f1”")
    for pattern, holds in claims.items():
        for found in re.finditer(pattern, text):
            parts = (each if each[0] == "a" else float(each) for each in found.groups())
            assert holds(*parts), (pattern, text)
        unchecked = re.sub(pattern, "", unchecked)
    assert not re.search(r"\d", unchecked), unchecked
    parts = [float(each) for each in re.findall(r"(?<!under )(\d\.\d+) to [\dr]", text)]
    assert sum(parts) == pytest.approx(1 - curve[-1], abs=0.011)
    assert ("might help to" in text) <= side
    lit = lit_by(explorer, marked_text(blocks))
    assert set(data.row_ids[accepted & ~y]) in [*lit, set()] or curve[-1] == pytest.approx(1)


@every_case
def test_every_count_in_a_sentence_lights_up_that_many_points(scene):
    explorer = Explorer(replace(scene, overlays=frozenset({"why", "best_line"})))
    if scene.has_own_data:
        explorer.apply([{"type": "cut", "kind": "budget", "value": 40}])
    film = explorer.view().film
    sentences = {each["sentence"] for each in film["why"]["stages"]}
    sentences |= {*film.get("cut", {"counts": ()})["counts"]}
    for frame in film["frames"]:
        sentences |= {
            *frame["beats"],
            frame.get("aside", ""),
            *(s["summary"] for s in frame["scores"]),
        }
    assert sum(len(lit_by(explorer, each)) for each in sentences) > 1


def test_the_overtaken_are_those_with_more_negatives_ahead():
    explorer = Explorer(SCENES["overlap"])
    view, checked = explorer.view(), 0
    for side, data in enumerate((view.run.training, view.run.held_out)):
        staged = model_of(view.run).staged_decision_function(data.X)
        ahead = [(each[~data.y] >= each[data.y, None]).sum(axis=1) for each in staged]
        for k, frame in enumerate(view.film["frames"]):
            if found := re.search("overtake (\x02.*?\x04)", frame["scores"][side]["summary"]):
                expected = set(data.row_ids[data.y][ahead[k] > ahead[k - 1]])
                assert lit_by(explorer, found[1]) == [expected]
                checked += 1
    assert checked


@pytest.mark.parametrize("group", ["found 99 0 0", "found 0 1 0", "set123", "nothing 0 0 0"])
def test_a_count_from_an_older_screen_lights_nothing(group):
    explorer = Explorer()
    explorer.apply([{"type": "set", "name": "held_out_share", "value": 0}])
    explorer.apply([{"type": "light", "group": group}])
    assert explorer.view().live["inspector"]["lit"] is None


@every_case
def test_a_card_and_every_tab_open_for_any_point_in_any_setting(scene):
    explorer = Explorer(replace(scene, stage=1))
    run = explorer.view().run
    for side, label in np.ndindex(2, 2):
        data = run.side(side)
        row, scores = np.argmax(data.y == label), model_of(run).decision_function(data.X)
        card = inspected(explorer, point=int(data.row_ids[row]))["card"]
        assert f"rank {(scores >= scores[row]).sum()} of {len(data)} " in text_of(card)
        assert bool(re.search("false alarm|is found", text_of(card))) == (scores[row] > 0)
        lit_by(explorer, marked_text(card))
        spreads = next(block for block in card if block["kind"] == "spreads")["rows"]
        assert len(spreads) == min(data.X.shape[1], 12)
        assert all(0 <= each["place"] <= 1 >= abs(each["effect"]) for each in spreads)
    for tab in inspected(explorer)["tabs"]:
        assert inspected(explorer, tab)["blocks"] or tab == "Points"


def test_a_card_flips_and_removes_and_goes_with_its_point():
    explorer = Explorer()
    run = explorer.view().run
    point = run.id(min(run.stages[0].duals, key=run.stages[0].duals.get))
    inspected(explorer, point=point)
    use(explorer, "Remove it at stage 0")
    assert explorer.view().run.forced == {0: point}
    assert "nothing was done" in use(explorer, "Remove it at stage 0")["problem"]
    assert use(explorer, "Flip and refit")["lateness"]
    explorer.apply([{"type": "set", "name": "example", "value": "ring"}])
    assert explorer.view().live["inspector"]["point"] is None


def test_a_challenge_has_only_the_table_and_no_card():
    explorer = Explorer(opening_scene(catalogue()[0]))
    shown = inspected(explorer, "Lost precision", 1)
    assert (shown["tabs"], shown["tab"], shown["point"]) == (["Points"], None, None)
    inspected(explorer, "Points")
    assert not explorer.view().film["points"]["editable"]


def scatter_of(view, side=0):
    figure = view.film["plots"]["scatter"]["figure"]
    return at(figure, moment(len(view.run.stages) - 1, REMOVE), side)


def test_the_axes_are_chosen_without_a_new_fit_and_are_stored():
    explorer = Explorer(SCENES["twenty"])
    run = explorer.view().run
    explorer.apply([{"type": "set", "name": f"axis-{i}", "value": j} for i, j in enumerate((7, 0))])
    view = explorer.view()
    figure, data = scatter_of(view), view.scene.points.data
    assert view.run is run
    assert [figure["layout"][axis]["title"]["text"] for axis in ("xaxis", "yaxis")] == ["f7", "f0"]
    drawn = next(trace for trace in figure["data"] if trace and trace["name"] == "negative")
    assert np.array_equal([drawn["x"], drawn["y"]], data.X[drawn["$ids"] - 1][:, [7, 0]].T)
    assert not any(trace and trace.get("name") == "line" for trace in figure["data"])
    stored = to_json(view.scene)
    assert from_json(stored) == view.scene
    with pytest.raises(ValueError, match="a feature that it does not have"):
        from_json(stored.replace(b'"axes":[7,0]', b'"axes":[7,20]'))


@pytest.mark.parametrize("d", [1, 3])
@pytest.mark.parametrize("axes", [(None, None), (DISTANCE, None), (None, 0), (0, 0)])
def test_under_the_kernel_the_plot_and_the_bars_name_the_users_features(d, axes):
    scene = own_scene(d, settings=SETTINGS[3], axes=axes, overlays=frozenset({"why", "held_out"}))
    explorer = Explorer(scene)
    view = explorer.view()
    titles = [scatter_of(view)["layout"][axis]["title"]["text"] for axis in ("xaxis", "yaxis")]
    assert "f0" in titles
    assert "landmark" not in str(view.film["plots"])
    names = table_of(inspected(explorer, "This program")["blocks"], "Weights")["feature"]
    X = scene.points.data.X[[int(name.split()[-1]) - 1 for name in names]]
    assert np.allclose(view.run.feature_map.scaling.apply(X), view.run.feature_map.landmarks)


@pytest.mark.parametrize("side", [0, 1])
def test_an_accepted_negative_stays_marked_in_every_later_plane(side):
    view = Explorer(SCENES["twenty"]).view()
    data, figure = view.run.side(side), view.film["plots"]["scatter"]["figure"]
    for k, accepted in enumerate(model_of(view.run).staged_predict(data.X)):
        traces = [each for each in at(figure, moment(k, REMOVE), side)["data"] if each]
        marked = next(each for each in traces if each.get("name") == "false alarm")
        spots = {
            point: spot
            for trace in traces
            if trace.get("$ids") is not None
            for point, *spot in zip(trace["$ids"], trace["x"], trace["y"], strict=True)
        }
        expected = [spots[point] for point in data.row_ids[accepted & ~data.y]]
        assert np.array_equal(
            np.column_stack([marked["x"], marked["y"]]), np.reshape(expected, (-1, 2))
        )
    assert expected


def test_the_table_edits_only_what_was_typed_and_names_a_bad_cell():
    explorer = Explorer(SCENES["ratings"])
    before = explorer.view().scene.points
    assert "points" not in explorer.view().film
    inspected(explorer, "Points")
    assert np.array_equal(
        explorer.view().film["points"]["features"][1]["values"], before.data.X[:, 1]
    )
    assert "“x” is not a number" in use(explorer, "points", [[2, ["x", "1"], 0, 0]], [])["problem"]
    assert explorer.workspace.scene.points == before
    rows = [[2, ["0,5", "7"], True, True], [None, ["8", "9"], False, False], [None, ["", ""], 0, 0]]
    assert not use(explorer, "points", rows, [1])["problem"]
    after = explorer.workspace.scene.points
    assert after.data.row_ids.tolist() == list(range(2, 302))
    assert np.array_equal(after.data.X, [[0.5, 7], *before.data.X[2:], [8, 9]])
    assert (after.data.y[0], after.held_out[0]) == (True, True)


def test_points_can_be_typed_into_an_empty_scene():
    explorer = Explorer(empty_scene())
    assert "no run to inspect" in text_of(inspected(explorer, "Lost precision")["blocks"])
    inspected(explorer, "Points")
    use(explorer, "points", [[None, [f"{i}", "0"], i == 0, False] for i in range(3)], [])
    assert explorer.view().run.n_captured == [1]


def test_a_large_table_keeps_every_positive(monkeypatch):
    monkeypatch.setattr("optprec_ui.views.explorer.inspector.points.MAX_TABLE_CELLS", 1000)
    explorer = Explorer(SCENES["twenty"])
    assert "cannot be edited" in str(list(flat(inspected(explorer, "Points")["blocks"])))
    table = explorer.view().film["points"]
    assert (len(table["ids"]), table["positive"].sum(), table["editable"]) == (142, 75, False)


def test_an_exported_player_holds_no_column_of_a_users_own_that_it_does_not_plot():
    for name, listed in (("twenty", False), ("ratings", True), ("overlap", True)):
        explorer = Explorer(SCENES[name])
        inspected(explorer, "Points")
        assert ("points" in explorer.view().whole_film) == listed


def test_lit_points_stay_through_steps_and_go_with_their_run():
    explorer = Explorer()
    explorer.apply([{"type": "light", "group": "captured 0 0 0"}, {"type": "seek", "stage": 2}])
    assert explorer.view().live["inspector"]["lit"]
    explorer.apply([{"type": "set", "name": "C", "value": 10.0}])
    assert explorer.view().live["inspector"]["lit"] is None
