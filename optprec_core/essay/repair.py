"""Three versions of a stage's program, as the positives move in among the negatives."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog
from scipy.spatial import Delaunay

from ..arrays import Bools, Floats
from ..cascade.settings import Settings
from ..data.dataset import Dataset
from ..explain.geometry import collapse_picture
from ..explain.run import fit_run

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
    bounds = [(0, None)] * (2 * d) + [(None, None)] + [(0, None)] * n_positives
    x = np.asarray(linprog(costs, rows, np.zeros(len(y)), bounds=bounds).x)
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
