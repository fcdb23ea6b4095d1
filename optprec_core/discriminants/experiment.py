"""Haffner's hypothesis, cross-validated: does the setting matter more than the loss?

The gap of two methods is their mean absolute difference on a fold. The losses are alike if their
gap is at most 0.01. If the settings are alike too, neither matters much. Otherwise the setting
matters more if the losses' gap is smaller than the settings' gap, both on average and in most
folds. In the opposite case the loss matters more, and in any other case the result is undecided.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from ..arrays import Floats
from ..data.dataset import Dataset
from ..data.holdout import stratified_splits
from ..data.scaling import Scaling
from ..ranking.precision import mean_precision
from .fitting import SETTINGS, Loss, Objective, fit_line
from .hinge import HINGES
from .lineup import MAX_ITERATIONS, affordable, check_hinge_width
from .maxent import Setting
from .problem import Penalty

Measure = Literal["mean precision", "AUC"]
Variant = tuple[Setting, Loss]

N_FOLDS = 5
PENALTIES: tuple[Penalty, ...] = ("l2", "l1")
LOSSES: tuple[Loss, ...] = ("maxent", "hinge")
VARIANTS = tuple((s, loss) for s in SETTINGS for loss in LOSSES if loss == "maxent" or s in HINGES)
_MEASURES: dict[Measure, Any] = {"mean precision": mean_precision, "AUC": roc_auc_score}
ALIKE = 0.01
"""Two methods perform alike if they differ by no more than this, on average over the folds."""


class Gaps(NamedTuple):
    """Mean absolute differences between two methods on the same fold.

    A method that gave no line in some fold is left out. A gap with no pair left is NaN.

    Attributes
    ----------
    between_losses : float
        Hinge against logistic, in the same setting.
    between_settings : float
        Any two settings, with the same loss.
    class_to_pairwise : float
        The same for only the two settings that have both losses.
    folds_for, folds_against : int
        In how many folds the losses are closer than the settings, and further apart.
    """

    between_losses: float
    between_settings: float
    class_to_pairwise: float
    folds_for: int
    folds_against: int


@dataclass(frozen=True, eq=False)
class Experiment:
    """Every variant's result on every fold, by measure and penalty.

    It is NaN where the variant gave w = 0, which ranks nothing.
    """

    results: dict[tuple[Measure, Penalty], dict[Variant, Floats]]
    n_rows: int
    n_unconverged: int

    def gaps(self, measure: Measure, penalty: Penalty) -> Gaps:
        """Compare the methods fold by fold, so that an easy fold flatters none of them."""
        results = self.results[measure, penalty]

        def apart(pairs: list[tuple[Variant, Variant]]) -> Floats:
            gaps = (np.abs(results[a] - results[b]) for a, b in pairs)
            by_pair = [gap for gap in gaps if not np.isnan(gap).any()]
            return np.mean(by_pair, axis=0) if by_pair else np.full(N_FOLDS, np.nan)

        pairs = list(combinations(VARIANTS, 2))
        losses = apart([(a, b) for a, b in pairs if a[0] == b[0]])
        settings = apart([(a, b) for a, b in pairs if a[1] == b[1]])
        nearest = apart([(("class", loss), ("pairwise", loss)) for loss in LOSSES])
        lead = (settings - losses).round(12)
        means = (float(gap.mean()) for gap in (losses, settings, nearest))
        return Gaps._make([*means, int((lead > 0).sum()), int((lead < 0).sum())])


def experiment_fits(data: Dataset, alpha: float) -> Iterator[tuple[float, Experiment | None]]:
    """Cross-validate every variant on the same stratified folds, each standardised on its own.

    Before each fit it yields the share that is done, and at the end the result with it.
    """
    check_hinge_width(data)
    data = affordable(data) if len(data) else data
    if (fewest := min(data.y.sum(), (~data.y).sum())) < N_FOLDS:
        raise ValueError(
            f"{N_FOLDS} folds need {N_FOLDS} objects of each class, and one class has {fewest}. "
            "Add points, or choose other data."
        )
    results = {
        key: {variant: np.full(N_FOLDS, np.nan) for variant in VARIANTS}
        for key in product(_MEASURES, PENALTIES)
    }
    converged: list[bool] = []
    for fold, (train, test) in enumerate(stratified_splits(data.y, N_FOLDS)):
        X = data.prepared(train).X
        Z = Scaling.of(X[train]).apply(X)
        for penalty, variant in product(PENALTIES, VARIANTS):
            yield len(converged) / (N_FOLDS * len(PENALTIES) * len(VARIANTS)), None
            objective = Objective(*variant, penalty, alpha)
            fit = fit_line(Z[train], data.y[train], objective, max_iter=MAX_ITERATIONS)
            for name, measure in _MEASURES.items() if fit.weights.any() else ():
                results[name, penalty][variant][fold] = measure(data.y[test], fit.scores(Z[test]))
            converged.append(fit.converged)
    yield 1, Experiment(results, len(data), converged.count(False))
