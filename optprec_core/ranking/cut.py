"""A cut in a ranking: where to stop reading, chosen on one set and counted on another."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..data.labels import positives_of
from .precision import Ranking, checked_scores

CutKind = Literal["budget", "precision", "recall"]


class Counts(NamedTuple):
    """The positives above a cut, those below it, and the negatives above it."""

    found: int
    missed: int
    false_alarms: int


@dataclass(frozen=True)
class Cut:
    """Flag at most `value` objects, or as far as a precision holds, or until a recall is reached.

    Objects that tie are flagged together or not at all.

    Examples
    --------
    >>> y, scores = [1, 1, 0, 1, 0], [9, 8, 7, 6, 5]
    >>> [Cut(*each).threshold(y, scores) for each in [("budget", 3), ("precision", 0.75)]]
    [7.0, 6.0]
    >>> counts_at(7.0, y, scores)
    Counts(found=2, missed=1, false_alarms=1)
    """

    kind: CutKind
    value: float

    def __post_init__(self) -> None:
        if self.kind not in ("budget", "precision", "recall"):
            raise ValueError(f"A cut is a budget, a precision or a recall, not {self.kind!r}.")
        if self.kind == "budget" and not (self.value >= 1 and self.value % 1 == 0):
            raise ValueError(f"The budget is {self.value:g}: give a whole number of rows, from 1.")
        if self.kind != "budget" and not 0 < self.value <= 1:
            raise ValueError(f"The {self.kind} is {self.value:g}: give a share above 0, up to 1.")

    def threshold(self, y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = 1) -> float:
        """The lowest score that is flagged, or infinity if no cut meets the demand."""
        if self.kind == "budget":
            return within_budget(y_score, int(self.value))
        precision, recall, thresholds = Ranking(y_true, y_score, pos_label=pos_label).curve()
        if self.kind == "recall":
            return float(thresholds[np.argmax(recall >= self.value - 1e-12)])
        # Never past the last positive that it finds, since that would add only false alarms.
        enough = (precision >= self.value - 1e-12) & (np.diff(recall, prepend=0) > 0)
        return float(thresholds[enough].min(initial=np.inf))

    def why_nothing(self, y_score: ArrayLike) -> str:
        """Say why this cut flags none of the objects that it was chosen on."""
        if self.kind != "budget":
            return f"no cut reaches a {self.kind} of {self.value:g}"
        scores = np.asarray(y_score)
        return (
            f"{np.count_nonzero(scores == scores.max()):,} rows tie for first place, which is more "
            f"than {self.value:,.0f}, and tied rows are flagged together or not at all"
        )


def within_budget(y_score: ArrayLike, budget: int) -> float:
    """The lowest score at which at most `budget` objects are flagged. It needs no labels."""
    scores = np.asarray(y_score, float)
    if budget < len(scores):
        scores = scores[scores > -np.partition(-scores, budget)[budget]]
    return float(scores.min(initial=np.inf))


def counts_at(
    threshold: float, y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = 1
) -> Counts:
    """Count what comes of flagging all that score at least `threshold`."""
    labels, scores = checked_scores(y_true, y_score)
    y, flagged = positives_of(labels, pos_label), scores >= threshold
    return Counts(int((y & flagged).sum()), int((y & ~flagged).sum()), int((~y & flagged).sum()))
