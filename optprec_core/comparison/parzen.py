"""The Parzen density classifier, which scikit-learn lacks."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist
from scipy.special import logsumexp

from ..arrays import Floats
from ..estimators.base import BinaryRanker


class ParzenClassifier(BinaryRanker):
    """Ranks by the log odds of two Gaussian kernel density estimates with one width.

    The width maximises the likelihood of each object under the others of its class. Time and
    memory grow with the square of the rows.

    Attributes
    ----------
    width_ : float
        The kernel's standard deviation.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the objects, and choose the width."""
        X, is_positive = self._training_data(X, y)
        self.negatives_, self.positives_ = X[~is_positive], X[is_positive]
        self.width_ = _likeliest_width([self.negatives_, self.positives_])
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Give the log odds of ``classes_[1]``."""
        X = self._test_data(X)
        # Sums, not means, of the kernels: that weighs each class by its prior.
        negative, positive = (
            logsumexp(cdist(X, objects, "sqeuclidean") / (-2 * self.width_**2), axis=1)
            for objects in (self.negatives_, self.positives_)
        )
        return np.asarray(positive - negative)


def _likeliest_width(classes: list[Floats]) -> float:
    squares = [cdist(objects, objects, "sqeuclidean") for objects in classes if len(objects) > 1]
    reach = np.sqrt(max((each.max() for each in squares), default=0.0))
    if not reach:
        return 1.0
    for each in squares:
        np.fill_diagonal(each, np.inf)
    n_terms = sum(map(len, squares)) * classes[0].shape[1]

    def cost(log_width: float) -> float:
        factor = -0.5 * np.exp(-2 * log_width)
        fit = sum(logsumexp(each * factor, axis=1).sum() for each in squares)
        return float(n_terms * log_width - fit)

    # Where every object has a twin the likelihood grows without end, so there is a least width.
    bounds = (np.log(reach * 1e-4), np.log(reach))
    best = minimize_scalar(cost, bounds=bounds, method="bounded", options={"xatol": 1e-3})
    return float(np.exp(best.x))
