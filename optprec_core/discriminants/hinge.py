"""The hinge losses, by sorting. Each returns the mean loss and every object's pull on it."""

from collections.abc import Callable

import numpy as np

from ..arrays import Bools, Floats
from .maxent import Setting

ScoreLoss = Callable[[Floats, Bools], tuple[float, Floats]]


def class_hinge(scores: Floats, y: Bools) -> tuple[float, Floats]:
    """The mean of ``max(0, 1 − y·(s + b))`` at the best intercept b.

    At that b as many positives as negatives are inside the margin. So the k-th lowest positive
    can be matched with the k-th highest negative, and b cancels from the sum of their losses.
    """
    positives, negatives = np.flatnonzero(y), np.flatnonzero(~y)
    n_matches = min(len(positives), len(negatives))
    lowest = positives[np.argsort(scores[positives])[:n_matches]]
    highest = negatives[np.argsort(-scores[negatives])[:n_matches]]
    shortfalls = 2 - scores[lowest] + scores[highest]
    inside, pulls = shortfalls > 0, np.zeros(len(y))
    pulls[lowest[inside]], pulls[highest[inside]] = 1 / len(y), -1 / len(y)
    return float(shortfalls[inside].sum() / len(y)), pulls


def hinge_intercept(scores: Floats, y: Bools) -> float:
    """The middle of the intercepts that are best for `class_hinge`.

    The loss's slope in b starts at −N⁺ and gains 1 at each ``y − s``.
    """
    n_positives = int(y.sum())
    kinks = np.sort(np.where(y, 1, -1) - scores)
    return float(kinks[n_positives - 1 : n_positives + 1].mean())


def pairwise_hinge(scores: Floats, y: Bools) -> tuple[float, Floats]:
    """The mean of ``max(0, 1 + s⁻ − s⁺)``, by counting each object's pairs inside the margin."""
    positives, raised = scores[y], scores[~y] + 1
    counts = np.empty(len(y))
    counts[y] = len(raised) - np.searchsorted(np.sort(raised), positives, side="right")
    counts[~y] = -np.searchsorted(np.sort(positives), raised, side="left")
    pulls = counts / (len(positives) * len(raised))
    return float(pulls[y].sum() - pulls @ scores), pulls


HINGES: dict[Setting, ScoreLoss] = {"class": class_hinge, "pairwise": pairwise_hinge}
