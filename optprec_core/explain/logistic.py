"""Logistic regression, as the familiar line to hold the cascade against."""

from typing import NamedTuple

from ..arrays import Floats
from ..cascade.stage import project
from ..data.dataset import Dataset
from ..data.scaling import Scaling
from ..solver.logistic import logistic_weights
from .standing import Standing


class Logistic(NamedTuple):
    """It predicts positive where ``x @ weights < threshold``, like a stage."""

    weights: Floats
    threshold: float
    standing: Standing

    def on(self, data: Dataset) -> Standing:
        """Judge it on other objects, of which at least one is a positive."""
        return Standing.of(data.y, self.threshold - project(data.X, self.weights))


def fit_logistic(data: Dataset) -> Logistic:
    """Fit scikit-learn's default logistic regression to the standardised features."""
    scaling = Scaling.of(data.X)
    Z = scaling.apply(data.X)
    w, intercept = logistic_weights(Z, data.y)
    weights, threshold = scaling.restore(-w, intercept)
    return Logistic(weights, threshold, Standing.of(data.y, project(Z, w) + intercept))
