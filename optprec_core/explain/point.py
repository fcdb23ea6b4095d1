"""All that a run has to say about one object."""

import numpy as np

from ..arrays import Floats, Ints
from ..cascade.scoring import staged_scores
from .depth import shallowest_lines
from .duplicates import duplicates_of
from .effects import effects
from .fates import NEVER, fates
from .run import Run

PERCENTILES = (5, 25, 50, 75, 95)


class PointFacts:
    """The object with this id, which is in `row` of the set `data` on `side` 0 or 1.

    Attributes
    ----------
    ranks : ndarray
        Its rank in that set after each stage. Objects that tie share the last rank of their group.
    accepted : bool
        Whether the whole run accepts it.
    negatives_ahead, positives_behind : ndarray
        The ids of those that tie with it or do so after the last stage, itself apart.
    decider : int or None
        The stage that accepts it, or else the last that has a boundary. None for an average of
        the stages, and where no stage has one.
    effects : ndarray
        What each feature does for it there, or in the average.
    spreads : ndarray of shape (2, 5, n_features)
        The `PERCENTILES` of the training negatives, and of the training positives.
    duplicates : (ndarray, ndarray)
        The ids of the other negatives and positives, of both sides, that have its features.
    depth : (ndarray, ndarray) or None
        For a training positive in a plane, its `shallowest_lines`.
    """

    def __init__(self, run: Run, point: int) -> None:
        self.side = int(point in run.held_out.row_ids)
        self.data = data = run.side(self.side)
        self.row = row = int(np.argmax(data.row_ids == point))
        spot, fate, others = data.X[[row]], fates(run, data), data.row_ids != point
        self.positive, self.accepted = bool(data.y[row]), bool(fate.scores[row] > 0)
        staged = staged_scores(run.stages, run.features(data.X), run.settings.combine)
        self.ranks = np.array([np.count_nonzero(scores >= scores[row]) for scores in staged])
        self.negatives_ahead = data.row_ids[others & ~data.y & (fate.scores >= fate.scores[row])]
        self.positives_behind = data.row_ids[others & data.y & (fate.scores <= fate.scores[row])]

        lines, by_stage = [s.index for s in run.stages if not s.collapsed], effects(run, spot)
        self.decider: int | None = None
        self.effects = by_stage.sum(axis=0) / max(len(lines), 1)
        if lines and run.settings.combine == "cascade":
            first = int(fate.accepted_by[row])
            self.decider = lines[-1] if first == NEVER else first
            self.effects = by_stage[self.decider]

        X, y = run.training.X, run.training.y
        self.spreads = np.array([np.percentile(X[own], PERCENTILES, axis=0) for own in (~y, y)])
        everyone, labels, ids = run.both_sides()
        same = duplicates_of(spot, everyone) & (ids != point)
        self.duplicates = ids[same & ~labels], ids[same & labels]
        self.depth: tuple[Ints, Floats] | None = None
        if self.positive and not self.side and X.shape[1] == 2:
            self.depth = shallowest_lines(run.guard(X), y, [row])
