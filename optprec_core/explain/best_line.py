"""The best that any one line can do, as a yardstick for the cascade."""

from collections.abc import Callable
from typing import NamedTuple

from ..arrays import Floats
from ..cascade.stage import project
from ..data.dataset import Dataset
from ..data.wild_cells import WildCellGuard
from ..direct.line import fit_direct
from ..sweep import BestDirection, best_direction, subsample


class BestLine(NamedTuple):
    """The best untied direction on `data`, which is a subsample unless `whole`."""

    direction: BestDirection
    data: Dataset
    whole: bool

    def most_accepted(self, k: int) -> int:
        """The most positives that any line accepts along with at most k negatives."""
        counts = self.direction.most_captured
        return int(counts[min(k, len(counts) - 1)])


def best_line(data: Dataset, max_pairs: int) -> BestLine:
    """Sweep a 2-D dataset, or as much of it as `max_pairs` allows."""
    swept = data.subset(subsample(data.X, data.y, max_pairs))
    return BestLine(best_direction(swept.X, swept.y), swept, len(swept) == len(data))


def direct_scorer(training: Dataset) -> Callable[[Floats], Floats]:
    """Fit the line of `OptPrecDirect`, in any dimension and without scikit-learn."""
    guarded = WildCellGuard.of(training.X, training.y)
    line = fit_direct(guarded(training.X), training.y)
    return lambda X: project(guarded(X), line.weights) + line.intercept
