"""An ensemble that tries several views, and then goes on to the rows that it gets wrong.

The rows are dealt into four folds, and the members into four chains, each of which never sees its
own fold. Every chain first gets a member of each view, on random rows. Then, round after round, it
gets one on the rows that it is most wrong about. So every row has scores from members that have not
seen it, and those set the weight of each view and each round. Where the hard rows are only noise,
rounds get no weight. The remaining members draw at random, in the views that have weight.

Members draw from at most 25,000 rows of each class. In a table of up to 50,000 rows their order
does not matter, and equal rows are held out together, so that no row is judged by its own copy. The
exception is a table whose features have at most 16 values each, and whose rows repeat in both
classes: new rows will repeat them too.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import log_expit

from ..arrays import Bools, Floats
from ..data.scaling import Scaling
from .members import Design, Drawer, Member, View
from .weighing import Group, Weighing

Fitter = Callable[[list[Member], Design], list[Member]]

# No one view suits all data. A small ensemble has the first few.
VIEWS = (
    View("sqeuclidean", 0.25),
    View(shape="bent"),
    View("cityblock", 1, "relevant"),
    View("sqeuclidean", 2, "positives"),
    View("sqeuclidean", 0.25, "classes"),
    View(),
)
# Each round's view, and its multiple of C. Noisy data ends before the rounds that fit closely.
_ROUNDS = (
    (View("cityblock", 2, "relevant"), 5),
    (View("sqeuclidean", 2, "positives"), 5),
    (View("sqeuclidean", 2), 100),
    (View("sqeuclidean", 4), 100),
    (View("cityblock", 2), 10),
    (View("sqeuclidean", 2, "positives"), 10),
)
_CHAINS, _FEWEST_MEMBERS = 4, 16
# The mining ends when this many rounds in a row have less than this weight.
_PATIENCE, _IDLE = 2, 0.2


def can_mine(y: Bools, n_members: int) -> bool:
    """Whether there are members for three views and a round, and two rows a class for each fold."""
    return n_members >= _FEWEST_MEMBERS and min(y.sum(), (~y).sum()) >= 2 * _CHAINS


def kernel_scaling(X: Floats, counts: Floats) -> tuple[Scaling, float]:
    """Standardise, but put a feature of two values at ±1, and give the γ that suits the result.

    A rare category would otherwise be many deviations away, and outweigh all else in a distance.
    """
    scaling = Scaling.of(X, counts)
    low, high = X.min(axis=0), X.max(axis=0)
    varies = scaling.factor > 0
    two = varies & ((low == X) | (high == X)).all(axis=0)
    factor = np.divide(1, high / 2 - low / 2, out=scaling.factor.copy(), where=two)
    variance = np.square(factor[varies] / scaling.factor[varies]).sum()
    return replace(scaling, factor=factor), 1 / (variance or 1)


def mine(drawer: Drawer, design: Design, n: int, fit: Fitter) -> tuple[list[Member], float]:
    """Return n weighted members, and the threshold for the mean of their scores."""
    landmarks = max(design.n_landmarks // 2, 2)
    easy = design.scaled(0.5, max_stages=min(design.max_stages, 2), n_landmarks=landmarks)
    chains, views = _Chains(drawer, fit, easy), VIEWS[: n // _CHAINS - 1]
    chains.begin(views)
    for view, factor in _ROUNDS[: n // _CHAINS - len(views)]:
        chains.extend(design.scaled(2 / 3, max_stages=1, C=factor * design.C), view)
        rounds = chains.weighing.weights[len(views) :]
        if len(rounds) >= _PATIENCE and rounds[-_PATIENCE:].max() < _IDLE:
            break
    chains.finish(views, n - _CHAINS * len(chains.weighing.groups))
    return chains.weighing.result()


class _Chains:
    """The groups of `weighing` are the views and then the rounds. Member k of each is chain k's."""

    def __init__(self, drawer: Drawer, fit: Fitter, easy: Design) -> None:
        self._drawer, self._pool, self._fit = drawer, drawer.pool, fit
        # Of three quarters, this draws as many as `subsample` of all.
        wider = min(easy.subsample * _CHAINS / (_CHAINS - 1), 1)
        self._easy, self._wider = easy, easy._replace(subsample=wider)
        folds = self._pool.folds(_CHAINS, drawer.rng)
        self._open = [folds != k for k in range(_CHAINS)]
        # For each group, chain and row of the pool.
        self._scores: list[Floats] = []
        self.weighing = Weighing(self._pool)

    def begin(self, views: tuple[View, ...]) -> None:
        """Give each chain a member of each view."""
        at_random = self._drawer.at_random
        drawn = [at_random(self._wider, view, rows) for view in views for rows in self._open]
        members = self._fit(drawn, self._easy)
        for start in range(0, len(members), _CHAINS):
            group = Group(self._pool)
            self._add(group, [group.add(each) for each in members[start : start + _CHAINS]])
        self.weighing.update()

    def extend(self, design: Design, view: View) -> None:
        """Give each chain a member on the rows that it is most wrong about."""
        odds = np.einsum("g,gkr->kr", self.weighing.weights, self._scores) + self.weighing.bias
        drawn = [self._on_hard_rows(design, view, odds[k], self._open[k]) for k in range(_CHAINS)]
        group, members = Group(self._pool, mined=True), self._fit(drawn, design)
        # A row that was open to it and is not among its own was passed over for being easy.
        pairs = zip(members, self._open, strict=True)
        self._add(group, [group.add(member, ~rows) for member, rows in pairs])
        self.weighing.update()

    def finish(self, views: tuple[View, ...], n: int) -> None:
        """Share out n more random members among the views, by their weights."""
        ends = np.cumsum(self.weighing.weights[: len(views)])
        chosen = ends.searchsorted((np.arange(n) + 0.5) / max(n, 1) * ends[-1])
        drawn = [self._drawer.at_random(self._easy, views[i]) for i in chosen]
        for i, member in zip(chosen, self._fit(drawn, self._easy), strict=True):
            self.weighing.groups[i].add(member)
        self.weighing.update()

    def _add(self, group: Group, scores: list[Floats]) -> None:
        self.weighing.groups.append(group)
        self._scores.append(np.array(scores))

    def _on_hard_rows(self, design: Design, view: View, odds: Floats, allowed: Bools) -> Member:
        pool = self._pool
        # A draw without replacement, in proportion to the square of the error.
        keys = 2 * log_expit(np.where(pool.y, -odds, odds)) + np.log(pool.counts)
        keys += self._drawer.rng.gumbel(size=len(keys))
        sizes = zip(pool.sides(allowed), (design.max_positives, design.max_negatives), strict=True)
        parts = [side[np.argsort(-keys[side])[:n]] for side, n in sizes]
        counts = np.concatenate([pool.counts[part] / pool.counts[part].mean() for part in parts])
        typical, _ = self._drawer.rows(self._wider, allowed)
        return self._drawer.on(np.concatenate(parts), counts, design, view, typical)
