"""From stages to one score for each object: high first, and above 0 where predicted positive."""

from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np

from ..arrays import FARTHEST, Floats
from .settings import Combine
from .stage import Stage, project

Scale = Combine | Literal["countdown"]
"""Older pickles count down: of M stages, stage k scores between M − k − 1 and M − k."""

# Distances are rounded to this many decimals, so that objects on one line tie.
_DECIMALS = 12
_LEAST = 10.0**-_DECIMALS


class CascadeScorer:
    """Scores the rows of X by the stages added so far.

    A "cascade" ranks by the first stage that accepts, then by the distance to that stage's line.
    An object first accepted by stage k scores between 10/(k + 2) and 10/(k + 1), however many
    stages follow, so that the scores of several cascades can be compared. One that no stage
    accepts scores its signed distance to the last line. An "average" ranks by the mean signed
    distance to the lines. If the last line has a fallback, what would score below 0 scores the
    logarithm of that fallback's probability.
    """

    def __init__(self, X: Floats, combine: Scale = "cascade") -> None:
        self._X, self._combine = np.ascontiguousarray(X), combine
        self.accepted_by = np.full(len(X), -1)
        """The first stage of a cascade to accept each object, or -1."""
        self._distance = np.zeros(len(X))
        self._last: Stage | None = None
        self._n_stages = self._n_lines = 0

    def add(self, stage: Stage) -> None:
        """Take in the next stage. A collapsed one changes nothing."""
        if not stage.collapsed:
            self._last, self._n_lines, distance = stage, self._n_lines + 1, stage.distance(self._X)
            if self._combine == "average":
                self._distance += distance
            else:
                waiting = self.accepted_by < 0
                np.copyto(self._distance, distance, where=waiting)
                self.accepted_by[waiting & (distance > 0)] = self._n_stages
        self._n_stages += 1

    def scores(self) -> Floats:
        """One for each row."""
        if self._last is None:
            return np.full(len(self._X), -1.0)
        scores = self._by_lines()
        if (fallback := self._last.fallback) is None:
            return scores
        values = project(self._last.guard(self._X), fallback.weights).clip(-FARTHEST, FARTHEST)
        rest = -np.maximum(np.logaddexp(0, values - fallback.threshold), _LEAST)
        return np.where(scores > 0, scores, rest)

    def _by_lines(self) -> Floats:
        if self._combine == "average":
            mean = (self._distance / self._n_lines).round(_DECIMALS)
            return np.where(mean == 0, -_LEAST, mean)
        distance = np.maximum(np.abs(self._distance).round(_DECIMALS), _LEAST)
        k, share = self.accepted_by.clip(0), distance / (1 + distance)
        counts_down = self._combine == "countdown"
        # Bands about as wide as the distances below 0 suit a calibration by one sigmoid.
        within = self._n_stages - 1 - k + share if counts_down else 10 / (k + 2 - share)
        return np.where(self.accepted_by < 0, -distance, within)


def score(stages: Iterable[Stage], X: Floats, combine: Scale = "cascade") -> Floats:
    """Score the rows of X by all the stages."""
    scorer = CascadeScorer(X, combine)
    for stage in stages:
        scorer.add(stage)
    return scorer.scores()


def staged_scores(
    stages: Iterable[Stage], X: Floats, combine: Scale = "cascade"
) -> Iterator[Floats]:
    """Yield the scores that the first 1, 2, ... stages give on their own."""
    scorer = CascadeScorer(X, combine)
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
