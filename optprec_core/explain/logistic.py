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

    def on(self, data: Dataset) -> Standing:
        """Judge it on some objects, of which at least one is a positive."""
        return Standing.of(data.y, self.threshold - project(data.X, self.weights))


def fit_logistic(data: Dataset) -> Logistic:
    """Fit scikit-learn's default logistic regression to the standardised features."""
    scaling = Scaling.of(data.X)
    w, intercept = logistic_weights(scaling.apply(data.X), data.y)
    return Logistic(*scaling.restore(-w, intercept))
