"""Equation 16 in one step, as a scikit-learn estimator."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..cascade.stage import project
from ..data.weights import checked_weights
from ..direct.line import fit_direct
from .base import GuardedRanker


@dataclass(eq=False, repr=False)
class OptPrecDirect(GuardedRanker):
    """One line that maximises mean precision: eq. 16 of Tax, Loog and Duin, in any dimension.

    It starts from a logistic regression, and climbs a smooth version of the mean precision. The
    result is a local optimum, and is not proven best. The time grows linearly with the rows, and
    the same rows always give the same line.

    Parameters
    ----------
    C : float, default=1.0
        The inverse strength of the penalty on the squared length of w, on standardised features.
        A longer w smooths less, so a larger C follows the training rows more closely.
    pos_label : default=None
        The class to retrieve, as in :class:`OptPrecClassifier`.

    Attributes
    ----------
    coef_ : ndarray of shape (1, n_features)
    intercept_ : ndarray of shape (1,)
        The decision function is ``X @ coef_[0] + intercept_[0]``. Mean precision does not depend
        on the intercept, which is put at the cut with the best F1 score on the training rows.
    taming_ : WildCellGuard
        What is done to X first: nothing, unless the training rows had wild cells.
    classes_, pos_label_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> model = OptPrecDirect().fit([[0], [1], [2], [3], [4], [5]], [0, 0, 0, 1, 0, 1])
    >>> model.predict([[1], [4]]).tolist()
    [0, 1]
    """

    C: float = 1.0
    _: KW_ONLY
    pos_label: Any = None

    _keeps_sparse = True

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the line.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_samples, n_features)
            A sparse one stays sparse.
        y : array-like of shape (n_samples,)
            Two classes.
        sample_weight : array-like of shape (n_samples,), optional
            How often each row counts, whether it is a positive or a negative.
        """
        weights = checked_weights(sample_weight, y)
        X, is_positive = self._training_data(X, y, self.pos_label, weights)
        line = fit_direct(X, is_positive, float(self.C), weights)
        self.coef_ = self._oriented(np.array([line.weights]))
        self.intercept_ = self._oriented(np.array([line.intercept]))
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row of X: the higher, the more it looks like ``classes_[1]``."""
        return project(self._test_data(X), self.coef_[0]) + self.intercept_[0]
