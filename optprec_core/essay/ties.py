"""Three ways to score a ranking that has ties."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..ranking.precision import Ranking


class Area(NamedTuple):
    """A precision-recall curve, as points to be joined by straight lines."""

    recalls: Floats
    precisions: Floats

    @property
    def size(self) -> float:
        """The area under it."""
        return float(np.trapezoid(self.precisions, self.recalls))


def tied_together(y: Bools, scores: Floats) -> Area:
    """Retrieve tied objects together. The area is the mean precision."""
    recalls, precisions = Ranking(y, scores).steps()
    return Area(np.r_[0, np.repeat(recalls, 2)[:-1]], np.repeat(precisions, 2))


def favouring_positives(y: Bools, scores: Floats) -> Floats:
    """New scores in the same order, with every tie settled in the positives' favour."""
    return np.argsort(np.lexsort((y, scores))).astype(float)


def positives_first(y: Bools, scores: Floats) -> Area:
    """Retrieve tied positives before the negatives that they tie with."""
    return tied_together(y, favouring_positives(y, scores))


def trapezoid(y: Bools, scores: Floats) -> Area:
    """Join the curve's points by straight lines, from the customary start at precision 1."""
    curve = Ranking(y, scores).curve()
    return Area(np.r_[0, curve.recall], np.r_[1, curve.precision])


def coarsened(scores: Floats, n_levels: int) -> Floats:
    """Round scores down to this many equally wide levels."""
    edges = np.linspace(scores.min(), scores.max(), n_levels + 1)
    return np.digitize(scores, edges[1:-1]).astype(float)


def fine_scorer() -> tuple[Bools, Floats]:
    """Labels and untied scores of a middling scorer, with 4 negatives to each positive."""
    y = np.arange(300) < 60
    return y, np.random.default_rng(0).normal(size=len(y)) + 1.3 * y
