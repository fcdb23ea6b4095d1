"""The RBF kernel's width, chosen by cross-validation inside the training set."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.holdout import stratified_splits
from ..data.kernel import N_LANDMARKS, RbfMap, scale_gamma
from ..data.scaling import Scaling
from ..data.weights import Weights, counted, distinct_rows, of_rows
from ..data.wild_cells import WildCellGuard
from ..ranking.weighted import weighted_mean_precision
from ..solver.highs import SolverError
from ..solver.program import Deadline
from .loop import stages_of
from .scoring import score
from .settings import Settings

# Multiples of gamma="scale". Of equally good ones the first wins, so they spread out from 1.
GAMMA_FACTORS = (1.0, 0.25, 4.0, 0.0625, 16.0)
N_FOLDS = 3


def search_gamma(
    X: Floats,
    y: Bools,
    settings: Settings,
    n_landmarks: int = N_LANDMARKS,
    seed: int | np.random.RandomState | None = 0,
    deadline: Deadline = None,
    weights: Weights = None,
) -> Iterator[float]:
    """Try multiples of ``gamma="scale"``, and after each yield the best by held-out mean precision.

    `seed` draws the folds and the landmarks. A class of one object cannot be split into folds,
    and gets "scale" itself. Equal rows count as one with their total weight, so that no row is
    judged by its own copy.
    """
    kept, weights = counted(weights)
    X, y = WildCellGuard.of(X[kept], y[kept])(X[kept]), y[kept]
    firsts, places = distinct_rows(X, y)
    if weights is not None or len(firsts) < len(X):
        X, y, weights = X[firsts], y[firsts], np.bincount(places, weights).astype(float)
    scale = scale_gamma(Scaling.of(X))
    n_folds = min(N_FOLDS, int(y.sum()), int((~y).sum()))
    if n_folds < 2:
        yield scale
        return
    # Every width meets the same folds and the same landmarks.
    draw = int(np.random.default_rng(seed).integers(2**32))
    folds = stratified_splits(y, n_folds, draw)

    def held_out(gamma: float, train: Ints, test: Ints) -> float:
        own = of_rows(weights, train)
        features = RbfMap.fit(X[train], y[train], gamma, n_landmarks, draw, own)
        try:
            stages = list(stages_of(features(X[train]), y[train], settings, None, deadline, own))
        except SolverError:
            # A very wide kernel makes nearly equal features, which need not doom the other widths.
            return 0.0
        scores = score(stages, features(X[test]), settings.combine)
        return weighted_mean_precision(y[test], scores, of_rows(weights, test))

    merits: dict[float, float] = {}
    for gamma in (scale * factor for factor in GAMMA_FACTORS):
        merits[gamma] = sum(held_out(gamma, *fold) for fold in folds)
        yield max(merits, key=merits.__getitem__)
