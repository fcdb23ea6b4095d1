import numpy as np
from sklearn.metrics import average_precision_score

from optprec_core.cascade.settings import Settings
from optprec_core.data.dataset import Dataset
from optprec_core.explain.best_line import best_line
from optprec_core.explain.run import fit_run
from optprec_core.gallery import GALLERY
from optprec_ui.notation import unlinked
from optprec_ui.views.explorer.best_line_aside import against_best_line


def test_the_best_line_is_held_against_each_stage():
    X = np.array([[0, 0], [1, 1], [3, 3], [2, 2], [8, 8], [9, 9]], float)
    line = Dataset(X, np.arange(6) < 3, ("a", "b"), np.arange(1, 7))
    told = against_best_line(fit_run(line), 0, best_line(line, 100))
    assert (
        unlinked(told)
        == "The best possible line past 0 negatives accepts 2 positives; w₀ accepts 2."
    )

    ring = GALLERY["ring"].sample()
    curved = fit_run(ring, settings=Settings(kernel="rbf"))
    told = against_best_line(curved, 0, best_line(ring, 10**6))
    assert "has captured 60, more than any such line. Mean precision is 1.000, above" in unlinked(
        told
    )
    assert "tie here" not in told
    averaged = fit_run(ring, settings=Settings(kernel="rbf", combine="average"))
    assert "captured" not in against_best_line(averaged, 0, best_line(ring, 10**6))


def test_one_line_is_not_said_to_beat_any_one_line():
    X = np.array([[x, 0] for x in range(5)] + [[x, y] for y in (1, -1) for x in (0, 2, 4)], float)
    X[X[:, 1] > 0, 1] = 2
    row = Dataset(X, np.arange(11) < 5, ("a", "b"), np.arange(1, 12))
    run = fit_run(row)
    assert average_precision_score(row.y, -X @ run.stages[0].weights) == 0.625
    told = against_best_line(run, 0, best_line(row, 100))
    assert "0.625, above the" in told
    assert told.endswith("of the best line that ties no points, because points tie here.")


def test_on_a_subsample_the_negatives_are_scaled_too():
    data = GALLERY["overlap"].sample(400)
    run, best = fit_run(data), best_line(data, 25 * 75)
    told = unlinked(against_best_line(run, 12, best))
    assert "of 100 points, the best possible line past 3 negatives (12 scaled to its size)" in told
    assert f"accepts {best.direction.most_captured[3] / 25:.0%} of the positives" in told
