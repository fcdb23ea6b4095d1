"""What each feature does for an object, in terms that hold under the kernel too."""

import numpy as np

from ..arrays import Floats
from .run import Run

_MOST_POSITIVES = 100


def effects(run: Run, X: Floats) -> Floats:
    """How much further each feature takes these objects towards the accepted side, on average.

    That is the signed distance to a stage's boundary, less what it would be if that one feature
    had the training negatives' median. There is a row for each stage, and a column for each
    feature. Without the kernel, a row adds up to the lead over that median negative.
    """
    X, training = run.guard(X), run.training
    median = np.median(run.guard(training.X)[~training.y], axis=0, keepdims=True)
    slopes = np.array([-s.weights / (np.linalg.norm(s.solution.w) or 1) for s in run.stages])
    if (kernel := run.feature_map) is None:
        return np.asarray(slopes * (X - median).mean(axis=0))

    Z, typical = (kernel.scaling.apply(each) for each in (X, median))

    def squares(values: Floats, j: int) -> Floats:
        return np.square(values[:, j, None].clip(-1e6, 1e6) - kernel.landmarks[:, j])

    total = np.zeros((len(Z), len(kernel.landmarks)))
    for j in range(Z.shape[1]):
        total += squares(Z, j)
    own = np.exp(-kernel.gamma * total)
    changes = [
        (own - np.exp(-kernel.gamma * (total - squares(Z, j) + squares(typical, j)))).mean(axis=0)
        for j in range(Z.shape[1])
    ]
    return np.asarray(slopes @ np.transpose(changes))


def effects_on_positives(run: Run) -> Floats:
    """The `effects` on an even sample of the training positives."""
    rows = np.flatnonzero(run.training.y)
    return effects(run, run.training.X[rows[:: -(-len(rows) // _MOST_POSITIVES)]])
