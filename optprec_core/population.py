"""Mean precision and ROC AUC of two known distributions of scores, high first."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats

_TAIL = np.geomspace(1e-15, 1 / 256, 64)
_LEVELS = np.unique(np.concatenate([_TAIL, np.arange(1, 256) / 256, 1 - _TAIL]))
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(6)


class _Tail:
    """The upper tail of a SciPy distribution, of the classic kind or the newer one."""

    def __init__(self, distribution: Any, name: str) -> None:
        self._distribution = distribution
        above, inverse = ("sf", "isf") if hasattr(distribution, "isf") else ("ccdf", "iccdf")
        try:
            self.above: Callable[[ArrayLike], Floats] = getattr(distribution, above)
            self.score: Callable[[ArrayLike], Floats] = getattr(distribution, inverse)
            median = np.asarray(self.score(0.5))
        except (AttributeError, TypeError) as error:
            raise ValueError(
                f"{name} is not a distribution with all its parameters: pass one such as "
                "scipy.stats.norm(1, 2)."
            ) from error
        if median.ndim or not np.isfinite(median):
            raise ValueError(f"{name} has no single median: give it one valid set of parameters.")
        self.discrete = bool(self._mass(median) > 0)

    def at_least(self, scores: ArrayLike) -> Floats:
        """The share that is retrieved at each threshold, ties included."""
        return self.above(scores) + (self._mass(scores) if self.discrete else 0.0)

    def landmarks(self) -> Floats:
        """Scores all over the distribution, and far into both its tails."""
        scores = self.score(_LEVELS)
        return scores[np.isfinite(scores)]

    def _mass(self, scores: ArrayLike) -> Any:
        return self._distribution.pmf(scores) if hasattr(self._distribution, "pmf") else 0.0


class Populations:
    """The scores of the positives and of the negatives, as two known distributions.

    Parameters
    ----------
    positive, negative : SciPy distributions
        Continuous or discrete, such as ``scipy.stats.norm(2, 1)``, ``scipy.stats.poisson(3)`` or
        ``scipy.stats.Normal(mu=2)``.

    Notes
    -----
    Eq. 8 is integrated over the recall, from 0 to 1, which has no infinite range or density to
    mind. Gauss-Legendre panels end at quantiles of both distributions, so that neither a narrow
    peak nor a jump is stepped over.
    """

    def __init__(self, positive: Any, negative: Any) -> None:
        self._positive = own = _Tail(positive, "positive")
        self._negative = other = _Tail(negative, "negative")
        scores = np.append(own.landmarks(), other.landmarks())
        edges = np.concatenate([[0, 1], _LEVELS, own.above(scores), own.at_least(scores)])
        edges = np.unique(edges[(edges == 0) | (edges >= _LEVELS[0])].clip(0, 1))
        halves = np.diff(edges)[:, None] / 2
        recalls = (edges[:-1, None] + halves * (_NODES + 1)).ravel()
        self._weights = (halves * _WEIGHTS).ravel()
        self._thresholds = own.score(recalls.clip(_LEVELS[0], _LEVELS[-1]))
        self._recalls = own.at_least(self._thresholds) if own.discrete else recalls
        self._false_rates = other.at_least(self._thresholds)

    def mean_precision(self, ratio: float = 1.0) -> float:
        """Eq. 8, with `ratio` negatives to each positive."""
        return float(self._weights @ _precision(self._recalls, self._false_rates, ratio))

    def roc_auc(self) -> float:
        """The chance that a positive outscores a negative, a tie counting as half."""
        lost = (self._false_rates + self._negative.above(self._thresholds)) / 2
        return float(1 - self._weights @ lost)

    def curve(self, recalls: Floats, ratio: float = 1.0) -> tuple[Floats, Floats]:
        """Return the precision (eq. 6) and the false positive rate on reaching each recall."""
        thresholds = self._positive.score(recalls)
        false_rates = self._negative.at_least(thresholds)
        return _precision(self._positive.at_least(thresholds), false_rates, ratio), false_rates


def population_mean_precision(positive: Any, negative: Any, ratio: float = 1.0) -> float:
    """Compute the mean precision of two known distributions of scores (eq. 8), high first.

    Parameters
    ----------
    positive, negative : SciPy distributions
        See :class:`Populations`.
    ratio : float, default=1.0
        N⁻/N⁺, the number of negatives to each positive.

    Examples
    --------
    >>> from scipy.stats import norm
    >>> round(population_mean_precision(norm(0, 1), norm(0, 1), ratio=4), 6)
    0.2
    """
    return Populations(positive, negative).mean_precision(ratio)


def _precision(recalls: Floats, false_rates: Floats, ratio: float) -> Floats:
    if not 0 <= ratio < np.inf:
        raise ValueError(f"ratio is {ratio}: pass the number of negatives to each positive.")
    return recalls / (recalls + ratio * false_rates)
