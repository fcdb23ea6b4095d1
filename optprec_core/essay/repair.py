"""Three versions of a stage's program, as the positives move in among the negatives."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial import Delaunay

from ..arrays import Bools, Floats
from ..cascade.settings import Settings
from ..data.dataset import Dataset
from ..explain.geometry import collapse_picture
from ..explain.run import fit_run
from ..solver.highs import new_model, run_model

_SETTINGS = Settings(C=10.0, max_stages=1)


class Outcome(NamedTuple):
    """A program's line, which accepts ``x @ weights < threshold``, and the points it accepts."""

    weights: Floats
    threshold: float
    accepted: Bools


class Trial(NamedTuple):
    """One dataset under all three programs. `inside` tells whether `mean` lies in `hull`."""

    data: Dataset
    hull: Floats
    mean: Floats
    inside: bool
    printed: Outcome
    margin: Outcome
    anchored: Outcome


def solve_as_printed(X: Floats, y: Bools, C: float) -> Outcome:
    """Solve eq. 18 to 20 as they stand, with no margin."""
    # The variables are w⁺, w⁻, θ and the slacks, with w = w⁺ − w⁻.
    d, n_positives = X.shape[1], int(y.sum())
    sides = np.where(y, 1.0, -1.0)[:, None]
    rows = np.hstack([sides * X, -sides * X, -sides, -np.eye(len(y))[:, y]])
    costs = np.r_[np.ones(2 * d), 0, np.full(n_positives, C)]
    lower = np.r_[np.zeros(2 * d), -np.inf, np.zeros(n_positives)]
    highs, n = new_model(), len(costs)
    columns = np.arange(n, dtype=np.int32)
    highs.addVars(n, lower, np.full(n, np.inf))
    highs.changeColsCost(n, columns, costs)
    for row in rows:
        highs.addRow(-np.inf, 0, n, columns, row)
    run_model(highs)
    x = np.array(highs.getSolution().col_value)
    weights, threshold = x[:d] - x[d : 2 * d], float(x[2 * d])
    return Outcome(weights, threshold, X @ weights < threshold)


def trial(distance: float) -> Trial:
    """Put the positives' mean this far to the right of a disc of negatives of radius 1.5."""
    rng = np.random.default_rng(0)
    turns, radii = rng.uniform(0, 2 * np.pi, 70), 1.5 * np.sqrt(rng.random(70))
    negatives = radii[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
    positives = rng.normal(0, 0.62, (20, 2))
    X = np.vstack([positives - positives.mean(axis=0) + [distance, 0], negatives])
    rows = np.arange(len(X))
    data = Dataset(X, rows < len(positives), ("x₁", "x₂"), rows + 1)

    runs = [fit_run(data, None, replace(_SETTINGS, anchor=anchor)) for anchor in (False, True)]
    lines = (Outcome(s.weights, s.threshold, s.accepts(X)) for run in runs for s in run.stages)
    hull, mean = collapse_picture(runs[0], 0)
    inside = bool(Delaunay(negatives).find_simplex(mean) >= 0)
    return Trial(data, hull, mean, inside, solve_as_printed(X, data.y, _SETTINGS.C), *lines)
