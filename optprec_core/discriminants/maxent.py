"""One maximum-entropy model, normalised in four ways.

Each setting makes an outcome more likely as ``exp(score)`` grows. They differ in the outcomes
that must share a total probability of 1, and so in the normaliser Z. The loss is always

    log Z(s) − observed · s

and its gradient in the scores is ``expected − observed``: how much each object counts under the
model, less how much it counts in the data. At the optimum the two therefore give the same feature
means, up to the penalty. Haffner announces this framework without formulas; these are ours.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import expit, logsumexp

from ..arrays import Bools, Floats
from ..data.weights import Weights

Setting = Literal["class", "fisher", "pairwise", "density"]

# Pairs are visited in blocks that stay in the processor's cache.
_BLOCK_PAIRS = 32_768
# Past this, log(1 + exp(m)) equals m to the last bit.
_SATURATED = 40.0


class Normalisation(NamedTuple):
    """How much each object counts in the data, and log Z with its gradient in the scores.

    Both are given each object's weight last.
    """

    observed: Callable[[Bools, Floats], Floats]
    log_partition: Callable[[Floats, Bools, Floats], tuple[float, Floats]]

    def loss(self, scores: Floats, y: Bools, weights: Weights = None) -> tuple[float, Floats]:
        """Return the mean loss, and each object's pull: minus the loss's slope in its score."""
        weights = np.ones(len(y)) if weights is None else weights
        observed = self.observed(y, weights)
        log_z, expected = self.log_partition(scores, y, weights)
        return log_z - float(observed @ scores), observed - expected


def _shares(weights: Floats) -> Floats:
    return weights / weights.sum()


def _over_labels(scores: Floats, y: Bools, weights: Floats) -> tuple[float, Floats]:
    """An object is positive or negative: Z = exp(s) + 1."""
    shares = _shares(weights)
    return float((shares * np.logaddexp(0, scores)).sum()), shares * expit(scores)


def _over_targets(scores: Floats, y: Bools, weights: Floats) -> tuple[float, Floats]:
    """An object's target is any real t, with P(t) ∝ exp(2ts − t²): normal, of variance 1/2."""
    shares = _shares(weights)
    return float((shares * np.square(scores)).sum()) + 1, 2 * shares * scores


def _over_orders(scores: Floats, y: Bools, weights: Floats) -> tuple[float, Floats]:
    """Of a positive and a negative, one comes first: Z = exp(s⁺) + exp(s⁻)."""
    positives, negatives = scores[y], scores[~y]
    ours, theirs = _shares(weights[y]), _shares(weights[~y])
    lost, won, total = np.empty(len(positives)), np.zeros(len(negatives)), 0.0
    step = max(_BLOCK_PAIRS // len(negatives), 1)
    for start in range(0, len(positives), step):
        block = slice(start, start + step)
        leads = negatives - positives[block, None]
        capped = np.minimum(leads, _SATURATED)
        odds = np.exp(capped)
        # log1p would take three times as long, for digits that the sum does not keep.
        partition = 1 + odds
        total += ours[block] @ (np.log(partition) + (leads - capped)) @ theirs
        upsets = odds / partition
        lost[block] = upsets @ theirs
        won += ours[block] @ upsets
    firsts = np.empty(len(y))
    firsts[y], firsts[~y] = ours * (1 - lost), theirs * won
    return float(total + ours @ positives), firsts


def _over_objects(scores: Floats, y: Bools, weights: Floats) -> tuple[float, Floats]:
    """The positive class picks one of all the objects: Z = Σ exp(s)."""
    scores = scores + np.log(weights)
    log_z = float(logsumexp(scores))
    return log_z, np.exp(scores - log_z)


NORMALISATIONS: dict[Setting, Normalisation] = {
    "class": Normalisation(lambda y, weights: y * _shares(weights), _over_labels),
    "fisher": Normalisation(
        lambda y, weights: np.where(y, 2, -2) * _shares(weights), _over_targets
    ),
    "pairwise": Normalisation(lambda y, weights: _shares(y * weights), _over_orders),
    "density": Normalisation(lambda y, weights: _shares(y * weights), _over_objects),
}
