"""How much say an ensemble's members get, by their scores on rows that they did not draw."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from ..arrays import Bools, Floats
from .members import Member
from .scoring_sample import ScoringSample

# What a weight costs in the loss, by itself and squared: that of a view, and that of a round.
_VIEW_COSTS, _ROUND_COSTS = (0.0, 10.0), (3.0, 0.5)
# Where no group helps, the views keep this weight, so that there is still a ranking.
_LEAST = 1e-3


class Group:
    """Members that share one weight: those of a view, or of a `mined` round."""

    def __init__(self, sample: ScoringSample, mined: bool = False) -> None:
        self._sample, self.mined = sample, mined
        self.members: list[Member] = []
        self.centres: list[float] = []
        self._all, self._unseen, self._n_unseen = np.zeros((3, len(sample.y)))

    def add(self, member: Member, unseen: Bools | None = None) -> Floats:
        """Put a member on the scale of the others, and give its scores.

        `unseen` marks the rows that judge it: by default, all that it did not draw.
        """
        scores = np.concatenate([member.scores(batch) for batch in self._sample.batches()])
        if self.mined:
            # Its line runs between the hard rows of the two classes, and they set its scale.
            centre, spread = 0.0, float(scores[member.rows].std())
        else:
            # Centred, or a row's score would depend on which members happened to leave it out.
            centre, spread = self._sample.moments(scores)
        scale = 1 / spread if spread > 1e-9 else 0.0
        scores = (scores - centre) * scale
        self.members.append(replace(member, weight=scale))
        self.centres.append(centre * scale)
        unseen = self._sample.unseen_by(member.rows) if unseen is None else unseen
        self._all += scores
        self._unseen += scores * unseen
        self._n_unseen += unseen
        return scores

    def out_of_bag(self) -> Floats:
        """Each row's mean score from the members that did not see it, or from all if none."""
        by_all = self._all / len(self.members)
        return np.divide(self._unseen, self._n_unseen, out=by_all, where=self._n_unseen > 0)


class Weighing:
    """A logistic regression on the groups' out-of-bag scores, with no weight below 0."""

    def __init__(self, sample: ScoringSample) -> None:
        self._sample = sample
        self.groups: list[Group] = []
        self.weights, self.bias = np.empty(0), 0.0
        # Heavier rows are no more evidence, so each class counts for as many rows as it has.
        self._shares = sample.counts.copy()
        for side in sample.sides():
            self._shares[side] /= self._shares[side].mean()

    def update(self) -> None:
        """Weigh all groups afresh."""
        signs, shares = np.where(self._sample.y, 1.0, -1.0), self._shares
        signed = np.vstack([self._out_of_bag(), np.ones(len(signs))]) * signs
        costs = [_ROUND_COSTS if group.mined else _VIEW_COSTS for group in self.groups]
        price, ridge = np.transpose([*costs, (0, 0)])

        def loss(weights: Floats) -> tuple[float, Floats]:
            # Not by BLAS, whose sums depend on its number of threads.
            margins = np.einsum("i,ij->j", weights, signed)
            penalty = (price + ridge * weights / 2) @ weights
            slope = price + ridge * weights - np.einsum("ij,j->i", signed, shares * expit(-margins))
            return penalty - (shares * log_expit(margins)).sum(), slope

        bounds = [*((0 if group.mined else _LEAST, None) for group in self.groups), (None, None)]
        start = np.r_[self.weights, np.full(len(self.groups) - len(self.weights), 0.1), self.bias]
        best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6).x
        self.weights, self.bias = best[:-1], best[-1]

    def result(self) -> tuple[list[Member], float]:
        """The weighted members, and the threshold with the best F1 for the mean of their scores."""
        if (self.weights > _LEAST).any():
            # A member without weight takes no time to score.
            self.weights[self.weights <= _LEAST] = 0
        n = sum(len(group.members) for group in self.groups)
        members = [
            replace(member, weight=float(member.weight * weight * n / len(group.members)))
            for group, weight in zip(self.groups, self.weights, strict=True)
            for member in group.members
        ]
        centre = self.weights @ [np.mean(group.centres) for group in self.groups]
        cut = self._sample.best_cut(np.einsum("g,gr->r", self.weights, self._out_of_bag()))
        return members, cut + float(centre)

    def _out_of_bag(self) -> Floats:
        return np.array([group.out_of_bag() for group in self.groups])
