from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from optprec_core.dataset import Dataset
from optprec_core.discriminants.experiment import Gaps
from optprec_core.discriminants.lineup import Lineup, Options
from optprec_ui.discriminants.data_board import data_board
from optprec_ui.discriminants.hypothesis import finding
from optprec_ui.discriminants.state import PageState
from optprec_ui.explorer import Explorer
from optprec_ui.scene.model import empty_scene, scene_of

PAGE = Path(__file__).parents[2] / "pages" / "discriminants.py"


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
    state.receive({"type": "place", "name": name, "spot": [99, -0.5]} for name in "AC")
    assert state.spots == {"A": (4.5, -0.5), "B": (3.5, 0)}


@pytest.mark.parametrize(
    ("gaps", "words"),
    [
        (Gaps(0.0054, 0.0077, 0.006, 3, 2), "neither matters much"),
        (Gaps(0.002, 0.02, 0.01, 5, 0), "Here the setting matters more."),
        (Gaps(0.002, 0.02, 0.001, 4, 1), "only through Fisher and density"),
        (Gaps(0.002, 0.02, 0.01, 1, 0), "with 4 tied. That does not decide"),
        (Gaps(0.05, 0.02, 0.01, 1, 4), "do not perform alike"),
        (Gaps(0.05, 0.02, 0.001, 1, 4), "against the hypothesis"),
    ],
)
def test_the_finding_follows_the_gaps(gaps, words):
    assert words in finding(gaps)
