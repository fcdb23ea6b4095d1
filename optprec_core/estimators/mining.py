"""An ensemble that goes on to the rows it gets wrong, as far as that helps on rows it has not seen.

The rows are dealt into four folds, and the members into four chains, each of which never sees its
own fold. The first members draw at random. Then, round after round, each chain gets a member on
the rows that it is most wrong about. Every row has a score from the one chain that has not seen
it, and those scores set the weight of each round. Where the hard rows are only noise, rounds get no
weight, and the remaining members draw at random again.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from ..arrays import Bools, Floats, Ints
from ..data.holdout import stratified_folds
from ..data.scaling import Scaling
from .members import VIEWS, Design, Drawer, Member, View
from .scoring_sample import ScoringSample

Fitter = Callable[[list[Member], Design], list[Member]]

_CHAINS, _FIRST_MEMBERS, _MOST_ROUNDS = 4, 12, 6
_MINED_VIEWS: tuple[View, ...] = (("cityblock", 2.0), ("sqeuclidean", 2.0), ("sqeuclidean", 0.5))
# Of each class, the rows among which hard ones are sought, and those that measure a late member.
_POOL_ROWS, _FEW_ROWS = 25_000, 500
# What a round's weight costs in the loss, by itself and squared.
_PRICE, _RIDGE = 1.5, 0.5
# The mining ends when this many rounds in a row have less than this weight.
_PATIENCE, _IDLE = 2, 0.05


def can_mine(y: Bools, n_members: int) -> bool:
    """Whether there are members for a round, and two rows of each class for every fold."""
    return n_members >= _FIRST_MEMBERS + _CHAINS and min(y.sum(), (~y).sum()) >= 2 * _CHAINS


def kernel_scaling(X: Floats) -> tuple[Scaling, float]:
    """Standardise, but put a feature of two values at ±1, and give the γ that suits the result.

    A rare category would otherwise be many deviations away, and outweigh all else in a distance.
    """
    scaling = Scaling.of(X)
    low, high = X.min(axis=0), X.max(axis=0)
    varies = scaling.factor > 0
    two = varies & ((low == X) | (high == X)).all(axis=0)
    factor = np.divide(1, high / 2 - low / 2, out=scaling.factor.copy(), where=two)
    variance = np.square(factor[varies] / scaling.factor[varies]).sum()
    return replace(scaling, factor=factor), 1 / (variance or 1)


def mine(drawer: Drawer, design: Design, n: int, fit: Fitter) -> tuple[list[Member], float]:
    """Return n weighted members, and the threshold for the mean of their scores."""
    landmarks = max(design.n_landmarks // 2, 2)
    easy = design.scaled(0.5, max_stages=min(design.max_stages, 3), n_landmarks=landmarks)
    hard = design.scaled(2 / 3, max_stages=min(design.max_stages, 2), C=100 * design.C)
    chains, views = _Chains(drawer, fit), cycle(VIEWS)
    first = chains.begin(easy, list(islice(views, _FIRST_MEMBERS)))
    rounds: list[list[Member]] = []
    for view in islice(cycle(_MINED_VIEWS), min((n - _FIRST_MEMBERS) // _CHAINS, _MOST_ROUNDS)):
        rounds.append(chains.extend(hard, view))
        if len(rounds) >= _PATIENCE and chains.weights[-_PATIENCE:].max() < _IDLE:
            break

    sides = np.flatnonzero(drawer.y), np.flatnonzero(~drawer.y)
    left = islice(views, n - _FIRST_MEMBERS - _CHAINS * len(rounds))
    late = fit([drawer.at_random(easy, view, sides) for view in left], easy)
    few = ScoringSample.of(drawer.X, drawer.y, drawer.rng, _FEW_ROWS)
    late, late_scores = few.on_one_scale(late)
    # The first members' scores were centred for the weights, and the threshold makes up for that.
    centre = np.mean([*chains.centres, *few.means(late_scores)])
    members = [
        replace(member, weight=float(member.weight * weight * n / len(group)))
        for group, weight in zip([first + late, *rounds], chains.weights, strict=True)
        for member in group
    ]
    return members, chains.cut() + float(chains.weights[0] * centre)


class _Chains:
    """`weights` has that of the first members together, and then each round's."""

    def __init__(self, drawer: Drawer, fit: Fitter) -> None:
        self._drawer, self._fit = drawer, fit
        self._pool = pool = ScoringSample.of(drawer.X, drawer.y, drawer.rng, _POOL_ROWS)
        self._folds = stratified_folds(pool.y, _CHAINS, int(drawer.rng.integers(2**31)))
        # For each round, chain and row of the pool.
        self._scores: list[Floats] = []
        self.weights, self.centres, self._bias = np.empty(0), np.empty(0), 0.0

    def begin(self, design: Design, views: list[View]) -> list[Member]:
        drawn = []
        for i, view in enumerate(views):
            positives, negatives = self._open_to(i * _CHAINS // len(views))
            sides = self._pool.rows[positives], self._pool.rows[negatives]
            # Of three quarters, this draws as many as `subsample` of all.
            wider = design._replace(subsample=min(design.subsample * _CHAINS / (_CHAINS - 1), 1))
            drawn.append(self._drawer.at_random(wider, view, sides))
        members, scores = self._pool.on_one_scale(self._fit(drawn, design))
        self.centres = self._pool.means(scores)
        centred = scores - self.centres[:, None]
        self._add(centred.reshape(_CHAINS, -1, scores.shape[1]).mean(axis=1))
        return members

    def extend(self, design: Design, view: View) -> list[Member]:
        pool, chosen = self._pool, []
        for k, odds in enumerate(np.tensordot(self.weights, self._scores, 1) + self._bias):
            # A draw without replacement, in proportion to the square of the error.
            keys = 2 * log_expit(np.where(pool.y, -odds, odds))
            keys += self._drawer.rng.gumbel(size=len(keys))
            sizes = zip(self._open_to(k), (design.max_positives, design.max_negatives), strict=True)
            chosen.append(np.concatenate([side[np.argsort(-keys[side])[:n]] for side, n in sizes]))
        members = self._fit([self._drawer.on(pool.rows[c], design, view) for c in chosen], design)
        scores = np.array([member.scores(pool.X) for member in members])
        spreads = np.array([each[own].std() for each, own in zip(scores, chosen, strict=True)])
        scales = 1 / np.where(spreads > 1e-9, spreads, np.inf)
        self._add(scores * scales[:, None])
        return [replace(each, weight=scale) for each, scale in zip(members, scales, strict=True)]

    def cut(self) -> float:
        """The threshold with the best F1, on each row's score from the chain that lacked it."""
        return self._pool.best_cut(self._unseen() @ self.weights)

    def _open_to(self, chain: int) -> tuple[Ints, Ints]:
        y, allowed = self._pool.y, self._folds != chain
        return np.flatnonzero(y & allowed), np.flatnonzero(~y & allowed)

    def _unseen(self) -> Floats:
        rows = np.arange(len(self._folds))
        return np.column_stack([scores[self._folds, rows] for scores in self._scores])

    def _add(self, scores: Floats) -> None:
        """Weigh all rounds afresh, none below 0, by the logistic loss of the unseen scores."""
        self._scores.append(scores)
        signs = np.where(self._pool.y, 1.0, -1.0)
        signed = np.vstack([self._unseen().T, np.ones(len(signs))]) * signs
        mined = np.r_[0, np.ones(len(self._scores) - 1), 0]
        ridge = np.r_[0.1, _RIDGE * mined[1:]]

        def loss(weights: Floats) -> tuple[float, Floats]:
            # Not by BLAS, whose sums depend on its number of threads.
            margins = np.einsum("i,ij->j", weights, signed)
            penalty = (_PRICE * mined + ridge * weights / 2) @ weights
            slope = _PRICE * mined + ridge * weights - np.einsum("ij,j->i", signed, expit(-margins))
            return penalty - log_expit(margins).sum(), slope

        # The first members always count, so that there is a ranking even if nothing helps.
        bounds = [(1e-3, None), *[(0, None)] * (len(self._scores) - 1), (None, None)]
        start = np.r_[self.weights, 0.1, self._bias]
        best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6).x
        self.weights, self._bias = best[:-1], best[-1]
