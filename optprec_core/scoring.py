"""From stages to one score for each object: high first, and above 0 where predicted positive."""

from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np

from .arrays import Floats
from .stage import Stage

Combine = Literal["cascade", "average"]

# Distances are rounded to this many decimals, so that objects on one line tie.
_DECIMALS = 12
_LEAST = 10.0**-_DECIMALS


class CascadeScorer:
    """Ranks by the first stage that accepts, then by the distance to that stage's line.

    With M stages, an object first accepted by stage k scores between M − k − 1 and M − k. One
    that no stage accepts scores its signed distance to the last line, which is below 0.
    """

    def __init__(self, X: Floats) -> None:
        self._X = np.ascontiguousarray(X)
        self._n_stages = 0
        self.accepted_by = np.full(len(X), -1)
        """The first stage to accept each object, or -1."""
        self._distance = np.full(len(X), -1.0)

    def add(self, stage: Stage) -> None:
        """Pass the objects that are still waiting to the next stage."""
        if not stage.collapsed:
            waiting = self.accepted_by < 0
            distance = stage.distance(self._X)
            np.copyto(self._distance, distance, where=waiting)
            self.accepted_by[waiting & (distance > 0)] = self._n_stages
        self._n_stages += 1

    def scores(self) -> Floats:
        """Score the objects by the stages added so far."""
        distance = np.maximum(np.abs(self._distance).round(_DECIMALS), _LEAST)
        band = self._n_stages - 1 - self.accepted_by
        return np.where(self.accepted_by < 0, -distance, band + distance / (1 + distance))


class AverageScorer:
    """Ranks by the mean signed distance to the stages' lines, leaving collapsed stages out."""

    def __init__(self, X: Floats) -> None:
        self._X = np.ascontiguousarray(X)
        self._n_lines = 0
        self._total = np.zeros(len(X))

    def add(self, stage: Stage) -> None:
        """Take the next stage into the mean."""
        if not stage.collapsed:
            self._total += stage.distance(self._X)
            self._n_lines += 1

    def scores(self) -> Floats:
        """Score the objects by the stages added so far."""
        if not self._n_lines:
            return np.full(len(self._X), -1.0)
        mean = (self._total / self._n_lines).round(_DECIMALS)
        return np.where(mean == 0, -_LEAST, mean)


def make_scorer(X: Floats, combine: Combine) -> CascadeScorer | AverageScorer:
    """Start scoring the rows of X, one stage at a time."""
    return AverageScorer(X) if combine == "average" else CascadeScorer(X)


def score(stages: Iterable[Stage], X: Floats, combine: Combine = "cascade") -> Floats:
    """Score the rows of X by all the stages."""
    scorer = make_scorer(X, combine)
    for stage in stages:
        scorer.add(stage)
    return scorer.scores()


def staged_scores(
    stages: Iterable[Stage], X: Floats, combine: Combine = "cascade"
) -> Iterator[Floats]:
    """Yield the scores that the first 1, 2, ... stages give on their own."""
    scorer = make_scorer(X, combine)
    for stage in stages:
        scorer.add(stage)
        yield scorer.scores()


def guaranteed_precision(stages: Iterable[Stage], n_positives: int) -> Floats:
    """Sum eq. 14 over the captured positives, up to each stage.

    A positive captured at stage k has at most k negatives ahead, so the cascade's mean precision
    on its training set is at least this.
    """
    terms, found = [], 0
    for stage in stages:
        terms.append(guaranteed_terms(found, len(stage.captured), stage.index))
        found += len(stage.captured)
    return np.cumsum(terms) / n_positives


def guaranteed_terms(n_before: int, n_new: int, k: int) -> float:
    """Sum ``i / (i + k)`` over the positives that stage k adds to those captured before it."""
    if not n_new:
        return 0.0
    ranks = n_before + np.arange(1, n_new + 1)
    return float((ranks / (ranks + k)).sum())
