import numpy as np

from optprec_core.dataset import Dataset
from optprec_core.explain.best_line import best_line
from optprec_core.explain.run import Settings, fit_run
from optprec_core.gallery import GALLERY
from optprec_ui.explorer.best_line_aside import against_best_line


def test_the_best_line_is_held_against_each_stage():
    X = np.array([[0, 0], [1, 1], [3, 3], [2, 2], [8, 8], [9, 9]], float)
    line = Dataset(X, np.arange(6) < 3, ("a", "b"), np.arange(1, 7))
    told = against_best_line(fit_run(line), 0, best_line(line, 100))
    assert told == "The best possible line past 0 negatives accepts 2 positives; w₀ accepts 2."

    ring = GALLERY["ring"].sample()
    curved = fit_run(ring, settings=Settings(kernel="rbf"))
    assert "beats any one line: 60 captured, mean precision 1.000" in against_best_line(
        curved, 0, best_line(ring, 10**6)
    )
    assert "In a subsample of 50 points" in against_best_line(curved, 0, best_line(ring, 400))
