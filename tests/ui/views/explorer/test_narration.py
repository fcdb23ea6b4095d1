import numpy as np
import pytest

from optprec_core.cascade.settings import Settings
from optprec_core.data.dataset import Dataset
from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY
from optprec_ui.notation import unlinked
from optprec_ui.views.explorer.narration import narrate


def points(positives, negatives):
    X = np.array([*positives, *negatives], float).reshape(len(positives) + len(negatives), -1)
    rows = np.arange(len(X))
    return Dataset(X, rows < len(positives), ("a", "b")[: X.shape[1]], rows + 101)


STAIRS = points([0, 1, 3, 5], [2, 4, 6, 7, 8, 9])
SQUARE = points([[1, 1], [-2, -2], [-3, -3]], [[1, -1], [-1, 1], [9, 9]])


@pytest.mark.parametrize(
    ("data", "settings", "k", "phrases"),
    [
        (STAIRS, {}, 0, ["captures 2 of the 4 positives", "Negative 105 holds"]),
        (STAIRS, {}, 1, ["Without negative 105 the boundary slides", "1 more positive"]),
        (STAIRS, {}, 2, ["Every positive is captured"]),
        (STAIRS, {"max_stages": 1}, 0, ["limit of 1 stage, with 2 positives not captured"]),
        (STAIRS, {"target_recall": 0.5}, 0, ["target of 50%"]),
        (points([0, 1, 8], [2, 5]), {}, 1, ["captures nothing new", "Only one negative is left"]),
        (points([0, 1, 8], [2, 5]), {"anchor": False}, 0, ["whatever C", "inside the convex hull"]),
        (
            points([0, 1], [3, 5]),
            {"anchor": False, "C": 0.01},
            0,
            ["C = 0.01 is too small", "above 0.384"],
        ),
        (points([-1, 1], [-2, 2]), {}, 0, ["have the same mean"]),
        (points([0, 1, 3], [2, 2, 9, 10]), {}, 1, ["on the very spot of", "stays where it was"]),
        (SQUARE, {}, 0, ["Negative 105 is one of several"]),
        (GALLERY["ring"].sample(), {}, 24, ["isolates no positive", "the RBF kernel"]),
    ],
)
def test_each_case_is_told(data, settings, k, phrases):
    told = narrate(fit_run(data, settings=Settings(**{"C": 10, **settings})), k)
    for phrase in phrases:
        assert phrase in unlinked(told.summary)
        assert phrase in unlinked(" ".join(told.beats))


def test_slow_mode_adds_the_symbols_and_the_anchor():
    beats = " ".join(narrate(fit_run(points([0, 1, 8], [2, 5]), settings=Settings(C=10)), 0).beats)
    assert all(phrase in beats for phrase in ("The anchor is holding", "(S₀)", "(dual "))
    assert "medians" in narrate(fit_run(GALLERY["ring"].sample()), 24).beats[0]


def test_the_swing_is_named_as_it_looks():
    run = fit_run(GALLERY["overlap"].sample())
    turns = np.diff(np.unwrap([np.arctan2(s.weights[1], s.weights[0]) for s in run.stages]))
    swings = {k + 1: turn for k, turn in enumerate(turns) if abs(turn) > 0.1}
    assert swings
    for k, turn in swings.items():
        assert f"swings {'anti' if turn > 0 else ''}clockwise" in narrate(run, k).summary
