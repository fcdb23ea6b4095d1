"""What is said about a fit: how well it ranks, how its scores spread, and whom it listens to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import auc, roc_curve

from ..arrays import Bools, Floats
from ..explain.geometry import Boundary, Frame, half_plane
from ..explain.standing import Standing
from .fitting import Fit

_MAX_CORNERS = 600
_BINS = 30


class Quality(NamedTuple):
    """A ranking's precision and its ROC curve, thinned evenly if it has very many corners."""

    standing: Standing
    auc: float
    false_rates: Floats
    true_rates: Floats

    @classmethod
    def of(cls, y: Bools, scores: Floats) -> "Quality":
        false_rates, true_rates, _ = roc_curve(y, scores)
        kept = np.unique(np.linspace(0, len(true_rates) - 1, _MAX_CORNERS).round().astype(int))
        area = float(auc(false_rates, true_rates))
        return cls(Standing.of(y, scores), area, false_rates[kept], true_rates[kept])


class Distribution(NamedTuple):
    """Scores by class, in standard deviations of all the scores, so that fits can be compared.

    `shares` and `spreads` hold the positives' first. A share is the part of a class in a bin, and
    a spread is a class's standard deviation.
    """

    edges: Floats
    shares: tuple[Floats, Floats]
    spreads: tuple[float, float]
    threshold: float


def distributions(y: Bools, rankings: Sequence[Floats]) -> list[Distribution]:
    """Describe the scores of several fits, in the same bins."""
    scores = np.array(rankings)
    means = scores.mean(axis=1)
    units = np.where(np.ptp(scores, axis=1) > 0, scores.std(axis=1), 1)
    standardised = (scores - means[:, None]) / units[:, None]
    edges = np.linspace(min(standardised.min(), -2), max(standardised.max(), 2), _BINS + 1)
    described = []
    for z, threshold in zip(standardised, -means / units, strict=True):
        positive, negative = (np.histogram(z[side], edges)[0] / side.sum() for side in (y, ~y))
        spreads = float(z[y].std()), float(z[~y].std())
        described.append(Distribution(edges, (positive, negative), spreads, float(threshold)))
    return described


class Influence(NamedTuple):
    """Each training object's share of the weight in a fit.

    `backwards` marks the positives that the fit would rather score lower, and the negatives that
    it would rather score higher. `half` is the fewest objects that carry half of the weight.
    """

    shares: Floats
    backwards: Bools
    half: int

    @classmethod
    def of(cls, y: Bools, fit: Fit) -> "Influence":
        shares = np.abs(fit.pulls) / (np.abs(fit.pulls).sum() or 1)
        half = np.searchsorted(np.cumsum(np.sort(shares)[::-1]), 0.5 - 1e-9) + 1
        backwards = np.where(y, fit.pulls < 0, fit.pulls > 0)
        return cls(shares, backwards, min(int(half), len(y)))


class Verdict(NamedTuple):
    """What a fit makes of a test point. Its rank is behind every training object it ties with."""

    accepted: bool
    rank: int

    @classmethod
    def of(cls, fit: Fit, X: Floats, spot: ArrayLike) -> "Verdict":
        scores = fit.scores(np.vstack([X, np.asarray(spot)]))
        return cls(bool(scores[-1] > 0), int((scores >= scores[-1]).sum()))


def boundary(fit: Fit, frame: Frame) -> Boundary:
    """The fit's line, and the area that it accepts."""
    return half_plane(-fit.weights, fit.intercept, frame)


def tilt(fit: Fit) -> float:
    """The boundary's angle to the horizontal, from 0° to 90°, or NaN if there is no boundary."""
    across, up = np.abs(fit.weights)
    return float(np.degrees(np.arctan2(across, up))) if across or up else np.nan
