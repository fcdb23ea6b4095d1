"""Each set's part of the area under the precision-recall curve."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..ranking.precision import Ranking
from .fates import NEVER, Fates


class Bars(NamedTuple):
    """Bars side by side from recall 0, each of which belongs to one stage's set."""

    widths: Floats
    heights: Floats
    stages: Ints


def set_shares(fate: Fates, max_bars: int = 200) -> Bars:
    """Give each positive that a cascade accepts a bar as high as its precision.

    Later stages never change that precision, so the bars of the first k stages are their exact
    part of the mean precision. Neighbours in one set share a bar where they are equally high, or
    too many to tell apart.
    """
    y = fate.y
    rows = np.flatnonzero(y & (fate.accepted_by != NEVER))
    rows = rows[np.argsort(-fate.scores[rows], kind="stable")]
    found, passed = Ranking(y, fate.scores, pos_label=True).retrieved(fate.scores[rows])
    stages, precisions = fate.accepted_by[rows], found / (found + passed)
    slots = np.arange(len(rows)) * max_bars // y.sum()
    new_set = np.diff(stages, prepend=NEVER) != 0
    new_height = (np.diff(precisions, prepend=-1) != 0) & (np.diff(slots, prepend=-1) != 0)
    bars = np.cumsum(new_set | new_height) - 1
    counts = np.bincount(bars)
    return Bars(
        counts / y.sum(), np.bincount(bars, precisions) / counts, stages[new_set | new_height]
    )
