"""Choices of rows, class by class: those to hold out, the folds, and a balanced sample."""

import numpy as np

from ..arrays import Bools, Ints

Split = tuple[Ints, Ints]

_GOLDEN_RATIO = (1 + 5**0.5) / 2


def hold_out(y: Bools, share: float) -> Bools:
    """Mark about `share` of each class as held out, with no use of chance.

    The marks are spread evenly over each class's rows, so a sorted file is split fairly. A larger
    share only adds marks, and the first object of each class always trains.
    """
    held_out = np.zeros(len(y), bool)
    for rows in (np.flatnonzero(y), np.flatnonzero(~y)):
        n_training = max(len(rows) - round(share * len(rows)), 1)
        order = np.argsort(np.arange(len(rows)) * _GOLDEN_RATIO % 1)
        held_out[rows[order[n_training:]]] = True
    return held_out


def stratified_folds(y: Bools, n_folds: int, seed: int) -> Ints:
    """Deal each class out over the folds, and give each object's fold.

    They are the folds of scikit-learn's shuffled `StratifiedKFold`, which a browser lacks.
    """
    rng, folds, n_dealt = np.random.RandomState(seed), np.empty(len(y), np.int64), 0
    for rows in (np.flatnonzero(y == y[0]), np.flatnonzero(y != y[0])):
        folds[rows] = rng.permutation(np.sort((n_dealt + np.arange(len(rows))) % n_folds))
        n_dealt += len(rows)
    return folds


def stratified_splits(y: Bools, n_folds: int, seed: int = 0) -> list[Split]:
    """The same folds, each as the row numbers that train and those that are held out."""
    folds = stratified_folds(y, n_folds, seed)
    return [(np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in range(n_folds)]


def balanced_sample(y: Bools, n: int, rng: np.random.Generator) -> Ints:
    """Draw at most n row numbers, half from each class as far as that goes."""
    positives, negatives = (rng.permutation(np.flatnonzero(side)) for side in (y, ~y))
    positives = positives[: max(n // 2, n - len(negatives))]
    return np.sort(np.concatenate([positives, negatives[: n - len(positives)]]))
