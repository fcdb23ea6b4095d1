"""Logistic regression, as the familiar line to hold the cascade against."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..dataset import Dataset
from ..scaling import Scaling
from ..stage import project
from .standing import Standing

_MAX_STEPS = 100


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
    try:
        from sklearn.linear_model import LogisticRegression
    except ModuleNotFoundError:
        signs = np.where(data.y, 1.0, -1.0)[:, None]
        w, (intercept,) = np.split(_newton(np.hstack([Z * signs, signs])), [-1])
    else:
        model = LogisticRegression(max_iter=1000).fit(Z, data.y)
        w, intercept = model.coef_[0], model.intercept_[0]
    weights, threshold = scaling.restore(-w, intercept)
    return Logistic(weights, threshold, Standing.of(data.y, project(Z, w) + intercept))


def _newton(signed: Floats) -> Floats:
    """Minimise Σ log(1 + exp(−w·row)) + ½‖w‖², with the last weight left out of that norm.

    That is scikit-learn's objective, for a browser, which has no scikit-learn.
    """
    penalty = np.append(np.ones(signed.shape[1] - 1), 0.0)

    def loss(w: Floats) -> float:
        return float(np.logaddexp(0, -signed @ w).sum() + penalty @ w**2 / 2)

    w = np.zeros(len(penalty))
    for _ in range(_MAX_STEPS):
        wrong = np.exp(-np.logaddexp(0, signed @ w))
        gradient = penalty * w - wrong @ signed
        curvature = (signed.T * (wrong * (1 - wrong))) @ signed + np.diag(penalty)
        step, now = np.linalg.solve(curvature, gradient), loss(w)
        if gradient @ step < 1e-12 * now:
            break
        while loss(w - step) > now:
            step /= 2
        w = w - step
    return w
