"""Many short cascades on small subsamples, averaged."""

from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import ceil
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve
from sklearn.utils import check_random_state, gen_batches
from sklearn.utils.parallel import Parallel, delayed

from .arrays import Bools, Floats, FrozenArrays, Ints
from .cascade import run_cascade
from .estimator import BinaryRanker
from .kernel import Metric, RbfMap, draw_landmarks, scale_gamma
from .parameters import INTEGER, NONE, RANDOM_STATE, Constraints, between, whole
from .scaling import Scaling
from .scoring import score
from .stage import Stage

# The members take these in turn: a kernel with a multiple of gamma="scale", or None for the
# features as they are. No one kernel or width suits all data, and their mean needs no tuning.
_VIEWS: tuple[tuple[Metric, float] | None, ...] = (
    *(("cityblock", 1.0), ("sqeuclidean", 1.0), None),
    *(("cityblock", 0.5), ("sqeuclidean", 0.25), None),
    *(("cityblock", 2.0), ("sqeuclidean", 4.0), None),
)
# Of each class, this many rows are enough to measure the members' spreads and the threshold.
_MAX_GAUGE_ROWS = 5_000
_BATCH_ROWS = 2048


@dataclass(frozen=True, eq=False)
class Member(FrozenArrays):
    """One cascade of an ensemble.

    Attributes
    ----------
    rows : ndarray
        The row numbers of X that it was trained on. Its stages number their objects among these.
    feature_map : RbfMap or None
        None for a linear member.
    stages : tuple of Stage
    weight : float
        One over its scores' standard deviation on the training set, or 0 if they do not vary.
    """

    rows: Ints
    feature_map: RbfMap | None
    stages: tuple[Stage, ...] = ()
    weight: float = 1.0

    def features(self, X: Floats) -> Floats:
        """Turn the rows of X into what the stages see."""
        return self.feature_map(X) if self.feature_map else X

    def scores(self, X: Floats) -> Floats:
        """Give the mean signed distance to the stages' lines, times the weight."""
        return self.weight * score(self.stages, self.features(X), "average")


class OptPrecEnsemble(BinaryRanker):
    """Averaged cascades on subsamples: the version to use for ranking new objects.

    A stage keeps every negative out, so a few stray ones decide its line. Here each member sees
    a small subsample, and so other strays. A third of the members are linear, a third use the
    RBF kernel and a third the Laplacian one, each at three widths.

    Parameters
    ----------
    n_estimators : int, default=54
        The number of members.
    C : float, default=1.0
    max_stages : int, default=10
        For each member, as in :class:`OptPrecClassifier`.
    subsample : float in (0, 1], default=0.6
        The share of each class that a member draws, without replacement.
    max_positives, max_negatives : int, default=150 and 250
        The most that it draws, however large the data.
    n_landmarks : int, default=60
        The most objects of its subsample that a kernel member uses as landmarks.
    pos_label : default=None
        The class to retrieve; ``classes_[1]`` if None. The decision function points at
        ``classes_[1]`` either way.
    n_jobs : int or None, default=None
        Members to fit at once, through joblib. It has no effect on the result.
    random_state : int, RandomState or None, default=None
        Draws the subsamples and the landmarks.

    Attributes
    ----------
    members_ : tuple of Member
    threshold_ : float
        The decision function is the members' mean score less this: the cut with the best F1 when
        each training object is scored by the members that did not draw it.
    classes_, pos_label_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> from sklearn.datasets import make_circles
    >>> X, inner = make_circles(100, noise=0.05, factor=0.4, random_state=0)
    >>> OptPrecEnsemble(random_state=0).fit(X, inner).predict([[0, 0], [0, 1]]).tolist()
    [1, 0]
    """

    _constraints: ClassVar[Constraints] = {
        "n_estimators": [whole(1)],
        "C": [between(0)],
        "max_stages": [whole(1)],
        "subsample": [between(0, 1, closed=True)],
        "max_positives": [whole(1)],
        "max_negatives": [whole(1)],
        "n_landmarks": [whole(2)],
        "n_jobs": [INTEGER, NONE],
        "random_state": [RANDOM_STATE],
    }

    def __init__(
        self,
        n_estimators: int = 54,
        *,
        C: float = 1.0,
        max_stages: int = 10,
        subsample: float = 0.6,
        max_positives: int = 150,
        max_negatives: int = 250,
        n_landmarks: int = 60,
        pos_label: Any = None,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.C = C
        self.max_stages = max_stages
        self.subsample = subsample
        self.max_positives = max_positives
        self.max_negatives = max_negatives
        self.n_landmarks = n_landmarks
        self.pos_label = pos_label
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the members.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
        y : array-like of shape (n_samples,)
            Two classes.
        """
        X, is_positive = self._training_data(X, y, self.pos_label)
        # All chance is spent here, so the workers' number and order cannot matter, and a worker
        # is sent a few hundred rows and never the whole of X.
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        gauge = _Gauge.of(X, is_positive, rng)
        drawn = self._draw_members(X, is_positive, rng)
        runs = Parallel(n_jobs=self.n_jobs)(
            delayed(_fit)(each, X[each.rows], is_positive[each.rows], self.C, self.max_stages)
            for each in drawn
        )
        scores = np.array([member.scores(gauge.X) for member in runs])
        weights = gauge.weights(scores)
        self.members_ = tuple(
            replace(member, weight=float(weight))
            for member, weight in zip(runs, weights, strict=True)
        )
        self.threshold_ = gauge.threshold(scores * weights[:, None], self.members_)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row of X: the higher, the more it looks like ``classes_[1]``."""
        X = self._test_data(X)
        total = np.zeros(len(X))
        for batch in gen_batches(len(X), _BATCH_ROWS):
            for member in self.members_:
                total[batch] += member.scores(X[batch])
        return self._oriented(total / len(self.members_) - self.threshold_)

    def _draw_members(self, X: Floats, y: Bools, rng: np.random.Generator) -> list[Member]:
        scaling, members = Scaling.of(X), []
        classes = (np.flatnonzero(y), self.max_positives), (np.flatnonzero(~y), self.max_negatives)
        for view in islice(cycle(_VIEWS), self.n_estimators):
            rows = np.concatenate(
                [
                    rng.choice(side, min(ceil(self.subsample * len(side)), most), replace=False)
                    for side, most in classes
                ]
            )
            feature_map = None
            if view:
                metric, factor = view
                landmarks = scaling.apply(X[rows[draw_landmarks(y[rows], self.n_landmarks, rng)]])
                feature_map = RbfMap(scaling, landmarks, factor * scale_gamma(scaling), metric)
            members.append(Member(rows, feature_map))
        return members


def _fit(member: Member, X: Floats, y: Bools, C: float, max_stages: int) -> Member:
    stages = run_cascade(member.features(X), y, C=C, max_stages=max_stages)
    return replace(member, stages=tuple(stages))


@dataclass(frozen=True)
class _Gauge:
    """A bounded sample of the training set, in which each row counts for `counts` rows."""

    rows: Ints
    X: Floats
    y: Bools
    counts: Floats

    @classmethod
    def of(cls, X: Floats, y: Bools, rng: np.random.Generator) -> "_Gauge":
        sides = np.flatnonzero(y), np.flatnonzero(~y)
        kept = [rng.choice(side, min(len(side), _MAX_GAUGE_ROWS), replace=False) for side in sides]
        rows = np.concatenate(kept)
        counts = np.where(y[rows], len(sides[0]) / len(kept[0]), len(sides[1]) / len(kept[1]))
        return cls(rows, X[rows], y[rows], counts)

    def weights(self, scores: Floats) -> Floats:
        """Put the members, one to a row of `scores`, on one scale."""
        means = np.average(scores, axis=1, weights=self.counts, keepdims=True)
        spreads = np.sqrt(np.average((scores - means) ** 2, axis=1, weights=self.counts))
        weights: Floats = 1 / np.where(spreads > 1e-9, spreads, np.inf)
        return weights

    def threshold(self, scores: Floats, members: tuple[Member, ...]) -> float:
        """Find the cut with the best F1, out of bag."""
        unseen = np.array([~np.isin(self.rows, member.rows) for member in members])
        # An object that every member drew, as in a tiny class, is scored by them all.
        unseen[:, ~unseen.any(axis=0)] = True
        # Centred, or an object's score would depend on which members happened to leave it out.
        offsets = scores.mean(axis=1, keepdims=True)
        out_of_bag = np.mean(scores - offsets, axis=0, where=unseen) + offsets.mean()
        precision, recall, cuts = precision_recall_curve(
            self.y, out_of_bag, sample_weight=self.counts
        )
        best = int(np.argmax((precision * recall / np.maximum(precision + recall, 1e-300))[:-1]))
        return float(cuts[max(best - 1, 0)] + cuts[best]) / 2
