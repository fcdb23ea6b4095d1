"""The rows on which an ensemble measures its members and sets its threshold."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import precision_recall_curve

from ..arrays import Bools, Floats, Ints
from .members import Member


@dataclass(frozen=True)
class ScoringSample:
    """A bounded sample of the training set, in which each row counts for `counts` rows."""

    rows: Ints
    X: Floats
    y: Bools
    counts: Floats

    @classmethod
    def of(
        cls, X: Floats, y: Bools, rng: np.random.Generator, most: int = 5_000
    ) -> "ScoringSample":
        """Draw at most this many rows of each class."""
        sides = np.flatnonzero(y), np.flatnonzero(~y)
        kept = [rng.choice(side, min(len(side), most), replace=False) for side in sides]
        rows = np.concatenate(kept)
        counts = np.where(y[rows], len(sides[0]) / len(kept[0]), len(sides[1]) / len(kept[1]))
        return cls(rows, X[rows], y[rows], counts)

    def means(self, scores: Floats) -> Floats:
        """The mean of each row of `scores`, over the whole training set."""
        return np.average(scores, axis=1, weights=self.counts)

    def on_one_scale(self, members: list[Member]) -> tuple[list[Member], Floats]:
        """Weigh the members so that their scores spread alike, and give those, a row for each."""
        scores = np.reshape([member.scores(self.X) for member in members], (-1, len(self.y)))
        means = self.means(scores)[:, None]
        spreads = np.sqrt(np.average((scores - means) ** 2, axis=1, weights=self.counts))
        weights = 1 / np.where(spreads > 1e-9, spreads, np.inf)
        scaled = [replace(each, weight=float(w)) for each, w in zip(members, weights, strict=True)]
        return scaled, scores * weights[:, None]

    def threshold(self, scores: Floats, members: list[Member]) -> float:
        """Find the cut with the best F1, out of bag."""
        unseen = np.array([~np.isin(self.rows, member.rows) for member in members])
        # An object that every member drew, as in a tiny class, is scored by them all.
        unseen[:, ~unseen.any(axis=0)] = True
        # Centred, or an object's score would depend on which members happened to leave it out.
        offsets = scores.mean(axis=1, keepdims=True)
        out_of_bag = np.mean(scores - offsets, axis=0, where=unseen) + offsets.mean()
        return self.best_cut(out_of_bag)

    def best_cut(self, scores: Floats) -> float:
        """Find the cut in these scores that has the best F1."""
        precision, recall, cuts = precision_recall_curve(self.y, scores, sample_weight=self.counts)
        best = int(np.argmax((precision * recall / np.maximum(precision + recall, 1e-300))[:-1]))
        return float(cuts[max(best - 1, 0)] + cuts[best]) / 2
