"""Which points to draw when there are too many."""

import numpy as np

from optprec_core.arrays import Ints
from optprec_core.data.dataset import Dataset
from optprec_core.explain.fates import NEVER, removal_stages
from optprec_core.explain.run import Run

_GOLDEN_RATIO = (1 + 5**0.5) / 2


def thinned(data: Dataset, limit: int, keep: Ints | None = None) -> Ints:
    """Choose the rows to draw: `keep`, and a sample of the rest that has the classes' shares.

    Very rare positives are the exception: they may fill a twentieth of the room. The sample goes
    by id, so that an edit leaves the other points on show as they were.
    """
    y = data.y
    if len(y) <= limit:
        return np.arange(len(y))
    chosen = np.zeros(len(y), bool)
    chosen[keep if keep is not None else []] = True
    room = max(limit - int(chosen.sum()), 0)
    order = np.argsort(data.row_ids % 2**32 * _GOLDEN_RATIO % 1)
    positives, negatives = (order[(side & ~chosen)[order]] for side in (y, ~y))
    positives = positives[: max(round(room * y.mean()), room // 20, room - len(negatives))]
    chosen[positives] = chosen[negatives[: room - len(positives)]] = True
    return np.flatnonzero(chosen)


def drawn_rows(data: Dataset, last_given_id: int) -> Ints:
    """The points that the user has drawn, which are always on show."""
    return np.flatnonzero(data.row_ids > last_given_id)


def leading_rows(run: Run) -> Ints:
    """The negatives that some stage rests on or removes, which are always on show."""
    removed = np.flatnonzero(removal_stages(run) != NEVER)
    return np.unique(np.concatenate([removed, *(s.solution.support for s in run.stages)]))
