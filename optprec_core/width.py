"""The RBF kernel's width, chosen by cross-validation inside the training set."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .arrays import Bools, Floats
from .cascade import run_cascade
from .holdout import stratified_folds
from .kernel import N_LANDMARKS, RbfMap, scale_gamma
from .program import SolverError
from .ranking import mean_precision
from .scaling import Scaling
from .scoring import Combine, score

# Multiples of gamma="scale". Of equally good ones the first wins, so they spread out from 1.
GAMMA_FACTORS = (1.0, 0.25, 4.0, 0.0625, 16.0)
N_FOLDS = 3


def choose_gamma(
    X: Floats,
    y: Bools,
    *,
    combine: Combine = "cascade",
    n_landmarks: int = N_LANDMARKS,
    seed: int | np.random.RandomState | None = 0,
    **cascade: Any,
) -> float:
    """Find the multiple of ``gamma="scale"`` with the best held-out mean precision.

    A class of one object cannot be split into folds, and gets "scale" itself.

    Parameters
    ----------
    X : ndarray of shape (n_objects, n_features)
    y : ndarray of shape (n_objects,)
        True for the positives.
    combine, n_landmarks
        As in :class:`OptPrecClassifier`.
    seed : int, RandomState or None
        Draws the folds and the landmarks.
    **cascade
        Passed to :func:`run_cascade`: C, max_stages, target_recall, anchor, deadline.
    """
    *_, best = search_gamma(X, y, combine=combine, n_landmarks=n_landmarks, seed=seed, **cascade)
    return best


def search_gamma(
    X: Floats,
    y: Bools,
    *,
    combine: Combine = "cascade",
    n_landmarks: int = N_LANDMARKS,
    seed: int | np.random.RandomState | None = 0,
    **cascade: Any,
) -> Iterator[float]:
    """Try the widths of :func:`choose_gamma` one at a time, and yield the best after each."""
    scale = scale_gamma(Scaling.of(X))
    n_folds = min(N_FOLDS, int(y.sum()), int((~y).sum()))
    if n_folds < 2:
        yield scale
        return
    # Every width meets the same folds and the same landmarks.
    draw = int(np.random.default_rng(seed).integers(2**32))
    fold_of = stratified_folds(y, n_folds, draw)
    folds = [(fold_of != fold, fold_of == fold) for fold in range(n_folds)]

    def held_out(gamma: float, train: Bools, test: Bools) -> float:
        features = RbfMap.fit(X[train], y[train], gamma, n_landmarks, draw)
        try:
            stages = list(run_cascade(features(X[train]), y[train], **cascade))
        except SolverError:
            # A very wide kernel makes nearly equal features, which need not doom the other widths.
            return 0.0
        return mean_precision(y[test], score(stages, features(X[test]), combine))

    merits: dict[float, float] = {}
    for gamma in (scale * factor for factor in GAMMA_FACTORS):
        merits[gamma] = sum(held_out(gamma, *fold) for fold in folds)
        yield max(merits, key=merits.__getitem__)
