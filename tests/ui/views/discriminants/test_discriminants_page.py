from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from optprec_core.data.dataset import Dataset
from optprec_core.discriminants.experiment import Gaps, experiment_fits
from optprec_core.discriminants.lineup import Lineup, Options
from optprec_core.discriminants.reconstruction import TEST_POINTS, layout
from optprec_core.explain.geometry import Frame
from optprec_core.gallery import GALLERY
from optprec_ui.scene.edits import add, resplit
from optprec_ui.scene.model import empty_scene, scene_of
from optprec_ui.views.discriminants.data_board import data_board, unfitted_board
from optprec_ui.views.discriminants.figure_board import PageState, figure_board, verdict_table
from optprec_ui.views.discriminants.hypothesis import finding, result
from optprec_ui.views.explorer import Explorer

PAGE = Path(__file__).parents[4] / "pages" / "discriminants.py"


def scene(n, d, share=0.3, spread=1):
    y = np.arange(n) < share * n
    X = spread * (np.random.default_rng(0).normal(size=(n, d)) + y[:, None])
    names = tuple(f"<b>{j}</b>" for j in range(d))
    return scene_of(Dataset(X, y, names, np.arange(1, n + 1)), "Test", "")


def opened(scene, **controls):
    app = AppTest.from_file(str(PAGE.parents[1] / "app.py"), default_timeout=120)
    app.session_state.explorer = Explorer(scene)
    for name, value in {"points": "Explorer's data", **controls}.items():
        app.session_state[f"discriminants-{name}"] = value
    app.switch_page("pages/discriminants.py").run()
    assert not app.exception
    return app


def shown(app):
    """All that goes to the browser outside Streamlit's own controls."""
    return "".join(str(e.proto) for kind in ("bidi_component", "html") for e in app.get(kind))


@pytest.mark.parametrize(
    ("scene", "controls", "words"),
    [
        (empty_scene(), {}, "Nothing to fit yet"),
        (scene(10, 2, share=1), {}, "One class so far"),
        (scene(2, 2), {"held-out": True}, "The held-out points lack a class"),
        (scene(40, 1), {"loss": "hinge"}, "Boundaries and drawing need two features"),
        (scene(40, 120), {"loss": "hinge"}, "up to 64 features"),
        (scene(40, 2, spread=0), {}, "Every weight is 0"),
        (scene(30_000, 2), {"loss": "hinge"}, "of the 22,500 training points"),
        (empty_scene(), {"points": "Figure 1", "penalty": "l1", "alpha": 10.0}, "no boundary"),
    ],
)
def test_every_kind_of_scene_gets_a_plain_sentence(scene, controls, words):
    assert words in shown(opened(scene, **controls))


def test_an_experiment_on_too_few_points_says_what_to_do():
    app = opened(scene(8, 2))
    next(button for button in app.button if button.label == "Run the experiment").click().run()
    assert "Add points, or choose other data" in shown(app)


def test_feature_names_stay_text():
    wide = scene(40, 3)
    board = data_board(wide, Lineup.of(wide.points.data, Options()), None, None, False)
    assert "&lt;b&gt;0&lt;/b&gt;" in board["main"]["figure"]["layout"]["yaxis"]["ticktext"]


def test_test_points_stay_in_the_figure():
    state = PageState()
    for name in "AC":
        state.receive({"type": "place", "name": name, "spot": [99, -0.5]})
    assert state.spots == {"A": (4.5, -0.5), "B": (3.5, 0)}


@pytest.mark.parametrize(
    ("gaps", "words"),
    [
        (Gaps(0.0054, 0.0077, 0.006, 3, 2), "neither matters much"),
        (Gaps(0.0054, 0.0077, 0.0113, 3, 2), "class and pairwise do not"),
        (Gaps(np.nan, 0.02, 0.01, 0, 0), "Too few methods"),
        (Gaps(0.002, 0.02, np.nan, 5, 0), "Between settings it is 0.0200. The"),
        (Gaps(0.002, 0.02, 0.01, 5, 0), "Here the setting matters more."),
        (Gaps(0.002, 0.02, 0.001, 4, 1), "only through Fisher and density"),
        (Gaps(0.002, 0.02, 0.01, 1, 0), "with 4 tied. That does not decide"),
        (Gaps(0.05, 0.02, 0.01, 1, 4), "do not perform alike"),
        (Gaps(0.05, 0.02, 0.001, 1, 4), "against the hypothesis"),
    ],
)
def test_the_finding_follows_the_gaps(gaps, words):
    assert words in finding(gaps)


def test_the_experiment_counts_fits_without_a_line_apart():
    *_, (_, experiment) = experiment_fits(GALLERY["ring"].sample(), 0.02)
    aucs = experiment.results["AUC", "l2"]
    assert np.isnan(aucs["class", "hinge"]).all()
    pairwise = np.abs(aucs["pairwise", "hinge"] - aucs["pairwise", "maxent"]).mean()
    assert experiment.gaps("AUC", "l2").between_losses == pytest.approx(pairwise)
    l2 = result(experiment, "AUC")["folds-l2"]
    assert "ranks nothing: Class, hinge (5 of 5 folds). " in l2["finding"]
    assert "Class, hinge  <b>w = 0</b>" in l2["figure"]["layout"]["yaxis"]["ticktext"]
    *_, (_, all_tied) = experiment_fits(scene(40, 2, spread=0).points.data, 0.02)
    nothing = result(all_tied, "AUC")
    assert all("Too few methods" in half["finding"] for half in nothing.values())


def test_the_experiment_outlasts_another_share_held_out():
    app = opened(scene(40, 2))
    next(button for button in app.button if button.label == "Run the experiment").click().run()
    space = app.session_state.explorer.workspace
    space.load(resplit(space.scene, 0.4))
    assert any("stratified folds of 40 points" in each.value for each in app.run().caption)


def test_the_claims_agree_with_the_table_at_every_prior():
    lineup, verdicts = Lineup.of(layout(1), Options(), standardise=False), set()
    for prior in (None, 0.1, 0.26, 0.5, 0.9):
        rows = verdict_table(lineup.at_prior(prior), TEST_POINTS)["rows"]
        _, on_a, on_b = next(row for row in rows if row["name"] == "Pairwise")["cells"]
        about_a, about_b = figure_board(1, lineup, prior)["claims"][2:4]
        assert about_a["evidence"].endswith("pairwise accepts") == ("positive" in on_a["text"])
        assert about_b["holds"] == ("positive" in on_b["text"])
        verdicts.add(about_a["holds"])
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("drawn", "listed"),
    [(empty_scene(), []), (scene(9, 2, 1), ["positive"]), (scene(9, 2, 0), ["negative"])],
)
def test_the_legend_lists_only_the_classes_that_are_drawn(drawn, listed):
    assert [key["text"] for key in unfitted_board(drawn, "")["main"]["legend"]] == listed


def test_drawn_points_show_though_the_fit_is_sampled_and_far_ones_are_counted(monkeypatch):
    monkeypatch.setattr("optprec_core.discriminants.lineup.MAX_ROWS", 200)
    spots = np.column_stack([np.linspace(0.1, 0.2, 40), np.full(40, 0.123)])
    large = add(scene(3_000, 2), spots, True)
    lineup = Lineup.of(large.points.training, Options())
    board = data_board(replace(large, frame=Frame(-1, 1, -1, 1)), lineup, None, None, False)
    heights = np.concatenate([np.ravel(t["y"]) for t in board["main"]["figure"]["data"]])
    assert np.isclose(heights.astype(float), 0.123, atol=1e-7, rtol=0).sum() == 40
    far = (np.abs(large.points.training.X) > 1).any(axis=1).sum()
    assert f"{far:,} training points outside the axes" in board["sentence"]
