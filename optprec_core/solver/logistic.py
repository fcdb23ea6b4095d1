"""Logistic regression without scikit-learn, which a browser does not have."""

import numpy as np

from ..arrays import Bools, Floats

_MAX_STEPS = 100


def logistic_weights(Z: Floats, y: Bools, weights: Floats | None = None) -> tuple[Floats, float]:
    """The w and b that minimise ``Σ log(1 + exp(−y·(w·z + b))) + ½‖w‖²``, by Newton's method.

    That is the objective of scikit-learn's default `LogisticRegression`. `weights` scale the terms.
    """
    counts = 1.0 if weights is None else weights
    signs = np.where(y, 1.0, -1.0)[:, None]
    signed = np.hstack([Z * signs, signs])
    penalty = np.append(np.ones(signed.shape[1] - 1), 0.0)

    def loss(w: Floats) -> float:
        return float((counts * np.logaddexp(0, -signed @ w)).sum() + penalty @ w**2 / 2)

    w = np.zeros(len(penalty))
    for _ in range(_MAX_STEPS):
        wrong = np.exp(-np.logaddexp(0, signed @ w))
        gradient = penalty * w - (counts * wrong) @ signed
        curvature = (signed.T * (counts * wrong * (1 - wrong))) @ signed + np.diag(penalty)
        step, now = np.linalg.solve(curvature, gradient), loss(w)
        if gradient @ step < 1e-12 * now:
            break
        while loss(w - step) > now:
            step /= 2
        w = w - step
    return w[:-1], float(w[-1])
