"""Where a training object would rank if the cascade had not seen it."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Ints
from ..cascade.settings import Settings
from ..data.dataset import Dataset
from ..data.holdout import stratified_folds
from ..solver.program import Deadline
from .fates import fates
from .run import Fitting

N_FOLDS = 5


def out_of_fold_ranks(
    data: Dataset, settings: Settings, deadline: Deadline = None
) -> Iterator[tuple[float, Ints]]:
    """Rank each fold by a cascade on the others.

    After each program it yields the share that is done, and for each object its rank within its
    fold and that fold's size, as two columns. Both are 0 until its fold is finished.
    """
    if min(data.y.sum(), (~data.y).sum()) < 2:
        raise ValueError("Ranks out of fold need two training points of each class. Add some.")
    folds, ranks = stratified_folds(data.y, N_FOLDS, 0), np.zeros((len(data), 2), np.int64)
    for k in np.unique(folds).tolist():
        fitting = Fitting(data.prepared(folds != k), folds == k, settings, {}, deadline)
        while fitting.advance():
            yield (k + len(fitting.steps) / settings.max_stages) / N_FOLDS, ranks
        run, ranks = fitting.finish(), ranks.copy()
        ranks[folds == k, 0] = fates(run, run.held_out).ranks
        ranks[folds == k, 1] = len(run.held_out)
        yield (k + 1) / N_FOLDS, ranks
