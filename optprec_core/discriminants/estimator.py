"""The four settings as one scikit-learn estimator."""

import warnings
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logsumexp, softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.metaestimators import available_if

from ..arrays import Floats
from ..cascade.parameters import NONE, between, one_of, whole
from ..cascade.stage import project
from ..data.weights import checked_weights, merged
from ..estimators.base import BinaryRanker
from .fitting import MAX_ITERATIONS, SETTINGS, TOLERANCE, Loss, Objective, fit_line
from .maxent import Setting
from .problem import Penalty


class NoLineWarning(UserWarning):
    """Every weight is 0, so all objects get one score."""


@dataclass(eq=False, repr=False)
class LinearDiscriminant(BinaryRanker):
    """Class, Fisher, pairwise or density discrimination, in Haffner's nomenclature.

    With ``s = w·x + b`` and y = ±1, it minimises the mean of a loss plus a penalty on w, on the
    features as given:

    ========  ============================  =======================
    setting   loss="maxent"                 loss="hinge"
    ========  ============================  =======================
    class     ``log(1 + exp(−y·s))``        ``max(0, 1 − y·s)``
    fisher    ``(s − y)²``
    pairwise  ``log(1 + exp(s⁻ − s⁺))``     ``max(0, 1 + s⁻ − s⁺)``
    density   ``log Σ exp(s) − mean(s⁺)``
    ========  ============================  =======================

    Parameters
    ----------
    setting : {"class", "fisher", "pairwise", "density"}, default="class"
    loss : {"maxent", "hinge"}, default="maxent"
    penalty : {"l2", "l1"}, default="l2"
        ``alpha·‖w‖₂²/2``, or ``alpha·‖w‖₁``, which sets weights to exactly 0.
    alpha : float, default=0.01
        The strength of the penalty. scikit-learn's C is ``1 / (alpha · n_samples)``.
    prior : float in (0, 1) or None, default=None
        Pairwise and density learn no threshold, and put it at the ``1 − prior`` quantile of the
        training scores. None takes the share of positives. Class and Fisher ignore it.
    pos_label : default=None
        The class to retrieve, which `prior` and the density are about, as in
        :class:`OptPrecClassifier`.
    tol : float, default=1e-6
        For "maxent", the largest slope left in the objective, on standardised features. For
        "hinge", the proven distance of the objective from its minimum.
    max_iter : int, default=5000
        A fit that stops short of `tol` gives a ``ConvergenceWarning``. "hinge" with "l1" is the
        slow case: with a hundred features it can need over a thousand iterations.

    Attributes
    ----------
    coef_ : ndarray of shape (1, n_features)
        Exactly 0, with a ``NoLineWarning``, where no line does better than none: under "l1"
        with a large `alpha`, when the classes have the same mean, and for "class" with "hinge"
        when the smaller class lies well within the larger.
    intercept_ : ndarray of shape (1,)
    pulls_ : ndarray of shape (n_samples,)
        The weight that each training object carries: minus the loss's slope in its decision
        value. ``pulls_ @ X`` equals the penalty's slope in ``coef_``.
    n_iter_ : int
    classes_, pos_label_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4], [5]], [0, 0, 0, 1, 0, 1]
    >>> LinearDiscriminant("pairwise").fit(X, y).predict(X)
    array([0, 0, 0, 0, 1, 1])
    >>> LinearDiscriminant("pairwise", prior=0.5).fit(X, y).predict(X)
    array([0, 0, 0, 1, 1, 1])
    """

    setting: Annotated[Setting, one_of(*SETTINGS)] = "class"
    loss: Annotated[Loss, one_of("maxent", "hinge")] = "maxent"
    penalty: Annotated[Penalty, one_of("l1", "l2")] = "l2"
    alpha: Annotated[float, between(0)] = 0.01
    _: KW_ONLY
    prior: Annotated[float | None, between(0, 1), NONE] = None
    pos_label: Any = None
    tol: Annotated[float, between(0)] = TOLERANCE
    max_iter: Annotated[int, whole(1)] = MAX_ITERATIONS

    _keeps_sparse = True

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Find the line.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_samples, n_features)
            A sparse one stays sparse, unless it is so small that this saves nothing.
        y : array-like of shape (n_samples,)
            Two classes.
        sample_weight : array-like of shape (n_samples,), optional
            How often each row counts in the mean loss and in the prior, whatever its class.
        """
        given = checked_weights(sample_weight, y)
        X, is_positive = self._training_data(X, y, self.pos_label, given)
        X, is_positive, weights, places = merged(X, is_positive, given, sparse_too=True)
        objective = Objective(self.setting, self.loss, self.penalty, self.alpha)
        line = fit_line(X, is_positive, objective, self.tol, self.max_iter, weights)
        if self.prior is not None:
            line = line.at_prior(X, self.prior, weights)
        if not line.converged:
            warnings.warn(
                f"The {self.setting} fit had not converged after {line.n_iter} iterations. "
                "Standardise the features, or raise alpha, max_iter or tol.",
                ConvergenceWarning,
                stacklevel=2,
            )
        elif not line.weights.any():
            message = f"Every weight is 0, so all objects tie. {objective.cure_for_zero}"
            warnings.warn(message, NoLineWarning, stacklevel=2)
        self.coef_ = self._oriented(np.array([line.weights]))
        self.intercept_ = self._oriented(np.array([line.intercept]))
        counts = np.ones(len(is_positive)) if weights is None else weights
        self.pulls_ = self._oriented(
            (line.pulls / counts)[places] * (1 if given is None else given)
        )
        self.n_iter_ = max(line.n_iter, 1)
        if self.setting == "density":
            self._log_mean_odds = logsumexp(line.scores(X), b=counts / counts.sum())
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row of X: the higher, the more it looks like ``classes_[1]``."""
        return project(self._test_data(X), self.coef_[0]) + self.intercept_[0]

    @available_if(lambda self: self.setting == "class" and self.loss == "maxent")
    def predict_proba(self, X: ArrayLike) -> Floats:
        """Give P(c|x) for each of `classes_`. Only logistic class discrimination models it."""
        scores = self.decision_function(X)
        return np.column_stack([expit(-scores), expit(scores)])

    @available_if(lambda self: self.setting == "density")
    def object_proba(self, X: ArrayLike) -> Floats:
        """Give P(i|c): the chance that the positive class picks row i, of all the rows of X."""
        return softmax(self._oriented(self.decision_function(X)))

    @available_if(lambda self: self.setting == "density")
    def likelihood_ratio(self, X: ArrayLike) -> Floats:
        """Give P(x|c) / P(x) for the positive class. Over the training set its mean is 1."""
        return np.exp(self._oriented(self.decision_function(X)) - self._log_mean_odds)
