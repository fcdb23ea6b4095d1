"""The four settings, fitted to the same points."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..data.holdout import hold_out
from ..data.scaling import Scaling
from .fitting import SETTINGS, Fit, Loss, Objective, fit_line
from .hinge import HINGES
from .maxent import NORMALISATIONS, Setting
from .problem import Penalty

# Larger data are sampled down to these sizes, so that the fits can follow a dragged point.
MAX_ROWS = 20_000
MAX_PAIRS = 2_000_000
MAX_CELLS = 1_000_000

MAX_HINGE_FEATURES = 64
MAX_ITERATIONS = 1000


class Options(NamedTuple):
    """What the four fits share. A setting that has no hinge loss keeps its own."""

    loss: Loss = "maxent"
    penalty: Penalty = "l2"
    alpha: float = 0.02

    def objective(self, setting: Setting) -> Objective:
        loss = self.loss if setting in HINGES else "maxent"
        return Objective(setting, loss, self.penalty, self.alpha)


class Balance(NamedTuple):
    """A feature's mean in the data and under a model, and the penalty's slope in its weight."""

    observed: float
    expected: float
    penalty_slope: float


@dataclass(frozen=True, eq=False)
class Lineup:
    """A fit of each setting to `data`, in the data's units.

    The penalty applied to the features ``(x − scaling.mean) · scaling.factor``.
    """

    data: Dataset
    scaling: Scaling
    fits: dict[Setting, Fit]

    @classmethod
    def of(cls, data: Dataset, options: Options, *, standardise: bool = True) -> "Lineup":
        """Fit all the rows, or a sample of them if they are too many."""
        if options.loss == "hinge":
            check_hinge_width(data)
        data = affordable(data)
        scaling, fits = Scaling.of(data.X), {}
        if not standardise:
            scaling = replace(scaling, mean=0 * scaling.mean, factor=np.ones_like(scaling.factor))
        Z = scaling.apply(data.X)
        for setting in SETTINGS:
            fit = fit_line(Z, data.y, options.objective(setting), max_iter=MAX_ITERATIONS)
            weights = fit.weights * scaling.factor
            intercept = float(fit.intercept - weights @ scaling.mean)
            fits[setting] = replace(fit, weights=weights, intercept=intercept)
        return cls(data, scaling, fits)

    def at_prior(self, prior: float | None) -> "Lineup":
        """Move the thresholds that come from a prior."""
        if prior is None:
            return self
        fits = {setting: fit.at_prior(self.data.X, prior) for setting, fit in self.fits.items()}
        return replace(self, fits=fits)

    def penalised_weights(self, setting: Setting) -> Floats:
        """The weights as the penalty saw them."""
        factor = self.scaling.factor
        return self.fits[setting].weights / np.where(factor > 0, factor, 1)

    def balance(self, setting: Setting) -> tuple[int, Balance] | None:
        """Hold a maximum-entropy fit's heaviest feature against the data. Return which it is too.

        The model's mean is computed afresh from the scores. With no weight there is no slope.
        """
        fit, w = self.fits[setting], self.penalised_weights(setting)
        if fit.objective.loss != "maxent" or not w.any():
            return None
        j, model, y = int(np.abs(w).argmax()), NORMALISATIONS[setting], self.data.y
        feature = (self.data.X[:, j] - self.scaling.mean[j]) * self.scaling.factor[j]
        _, expected = model.log_partition(fit.scores(self.data.X), y, once := np.ones(len(y)))
        slope = fit.objective.alpha * (w[j] if fit.objective.penalty == "l2" else np.sign(w[j]))
        return j, Balance(
            float(model.observed(y, once) @ feature), float(expected @ feature), slope
        )


def affordable(data: Dataset) -> Dataset:
    """Keep the same share of each class: the largest that is within the limits."""
    n_positives = int(data.y.sum())
    n_pairs = max(n_positives * (len(data) - n_positives), 1)
    share = min(MAX_ROWS / len(data), MAX_CELLS / data.X.size, (MAX_PAIRS / n_pairs) ** 0.5)
    return data if share >= 1 else data.subset(~hold_out(data.y, 1 - share))


def check_hinge_width(data: Dataset) -> None:
    """Refuse data on which cutting planes would keep the user waiting."""
    if (d := data.X.shape[1]) > MAX_HINGE_FEATURES:
        raise ValueError(
            f"The hinge loss is fitted here on up to {MAX_HINGE_FEATURES} features, and these data "
            f"have {d:,}. Choose fewer features, or use LinearDiscriminant from Python."
        )
