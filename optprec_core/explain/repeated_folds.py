"""Several ways to fit, judged on the same repeated folds, so that one split's luck averages out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..cascade.settings import Settings
from ..data.dataset import Dataset
from ..data.holdout import stratified_folds
from ..solver.program import Deadline
from .run import Fitting
from .two_runs import point_changes

N_FOLDS, N_REPEATS = 5, 3


class Estimate(NamedTuple):
    """A mean over the folds, with its 95% interval."""

    mean: float
    low: float
    high: float


def fold_precisions(
    trials: Sequence[tuple[Dataset, Settings]], deadline: Deadline = None
) -> Iterator[tuple[float, Floats]]:
    """Cross-validate each trial, with scikit-learn's shuffled stratified folds of seeds 0, 1, 2.

    The folds hold the objects that are the same in the first trial and the last. Any other always
    trains. After each program it yields the share that is done, and the held-out mean precisions
    so far: a row for each finished fold, and a column for each trial.
    """
    first = trials[0][0]
    shared = first.subset(np.isin(first.row_ids, point_changes(first, trials[-1][0]).same))
    if min(shared.y.sum(), (~shared.y).sum()) < N_FOLDS:
        raise ValueError(
            f"{N_FOLDS} folds need {N_FOLDS} positives and {N_FOLDS} negatives that are the same "
            "in every run. Add some, or pin the run again."
        )
    figures, n_fits = np.empty((0, len(trials))), N_FOLDS * N_REPEATS * len(trials)
    for seed in range(N_REPEATS):
        folds = stratified_folds(shared.y, N_FOLDS, seed)
        for k in range(N_FOLDS):
            row: list[float] = []
            for data, settings in trials:
                test = np.isin(data.row_ids, shared.row_ids[folds == k])
                fitting = Fitting(data.prepared(~test), test, settings, {}, deadline)
                while fitting.advance():
                    yield (figures.size + len(row)) / n_fits, figures
                row.append(fitting.finish().standings(1)[-1].mean_precision)
            figures = np.vstack([figures, row])
            yield figures.size / n_fits, figures


def corrected_estimate(values: Floats) -> Estimate:
    """The mean of two or more folds' figures, or of their differences, with its interval.

    Folds share most of their training rows, so the plain t interval is far too narrow. Nadeau and
    Bengio's correction adds the ratio of held-out to training rows to the variance's 1 / n.
    """
    n, mean = len(values), float(values.mean())
    half = _t_quantile(n - 1) * float(np.sqrt((1 / n + 1 / (N_FOLDS - 1)) * values.var(ddof=1)))
    return Estimate(mean, mean - half, mean + half)


def _t_quantile(degrees: int) -> float:
    """Student's t at 97.5%, for a browser that has no SciPy.

    With t = √ν tan θ, the density of θ is proportional to cos(θ) to the power ν − 1.
    """
    edges = np.linspace(0, np.pi / 2, 10_001)
    mass = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (degrees - 1))
    return float(np.sqrt(degrees) * np.tan(np.interp(0.95 * mass[-1], mass, edges[1:])))
