"""Many short cascades on small subsamples, averaged."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from itertools import cycle, islice
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.parallel import Parallel, delayed

from ..arrays import Floats
from ..cascade.parameters import INTEGER, NONE, RANDOM_STATE, between, one_of, whole
from ..data.dataset import Dataset
from ..data.kernel import scale_gamma
from ..data.scaling import Scaling
from ..data.weights import checked_weights
from ..data.wild_cells import WildCellGuard
from .base import GuardedRanker
from .members import Design, Drawer, Member, View, fitted
from .mining import Fitter, can_mine, kernel_scaling, mine
from .scoring_sample import BATCH_ROWS, ScoringSample
from .stretching import Stretching
from .weighing import Group

# Where all members count equally they take these in turn, and their mean needs no tuning.
_UNIFORM_VIEWS = (
    *(View("cityblock", 1), View("sqeuclidean", 1), View()),
    *(View("cityblock", 0.5), View("sqeuclidean", 0.25), View()),
    *(View("cityblock", 2), View("sqeuclidean", 4), View()),
)


@dataclass(eq=False, repr=False)
class OptPrecEnsemble(GuardedRanker):
    """Averaged cascades on subsamples: the version to use for ranking new objects.

    A stage keeps every negative out, so a few stray ones decide its line. Here each member sees
    a small subsample, and so other strays. The first members draw at random, and try six views of
    the features. Later ones draw the rows that the ensemble gets wrong. Each view and each such
    round counts as far as it helps on rows that its members did not draw.

    Parameters
    ----------
    n_estimators : int, default=54
        The number of members.
    sampling : {"mined", "uniform"}, default="mined"
        With "uniform", all members draw at random, count equally, and take the next six parameters
        as they stand. A third are linear, a third use the RBF kernel and a third the Laplacian one.
        With "mined" they are smaller. A random one has half the rows and landmarks and at most 2
        stages; a mined one two thirds of the rows, 1 stage, and 5 to 100 times C. With under 16
        members, or under 8 different rows of a class, sampling is always uniform.
    C : float, default=1.0
    max_stages : int, default=10
        For each member, as in :class:`OptPrecClassifier`.
    subsample : float in (0, 1], default=0.6
        The share of each class that a member draws.
    max_positives, max_negatives : int, default=150 and 250
        The most that it draws, however large the data.
    n_landmarks : int, default=60
        The most objects of its subsample that a kernel member uses as landmarks.
    pos_label : default=None
        The class to retrieve, as in :class:`OptPrecClassifier`.
    n_jobs : int or None, default=None
        Members to fit at once, through joblib. It has no effect on the result.
    random_state : int, RandomState or None, default=None
        Draws the subsamples and the landmarks.

    Attributes
    ----------
    members_ : tuple of Member
    threshold_ : float
        The decision function is the members' mean score less this: the cut with the best F1 when
        each training object is scored by members that did not draw it.
    taming_ : WildCellGuard
        What is done to X first: nothing, unless the training rows had wild cells.
    stretching_ : Stretching
        What is done to it next: the crowded end of a long-tailed column is spread out.
    classes_, pos_label_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> from sklearn.datasets import make_circles
    >>> X, inner = make_circles(100, noise=0.05, factor=0.4, random_state=0)
    >>> OptPrecEnsemble(random_state=0).fit(X, inner).predict([[0, 0], [0, 1]]).tolist()
    [1, 0]
    """

    n_estimators: Annotated[int, whole(1)] = 54
    _: KW_ONLY
    C: float = 1.0
    max_stages: Annotated[int, whole(1)] = 10
    subsample: Annotated[float, between(0, 1, closed=True)] = 0.6
    max_positives: Annotated[int, whole(1)] = 150
    max_negatives: Annotated[int, whole(1)] = 250
    n_landmarks: Annotated[int, whole(2)] = 60
    pos_label: Any = None
    n_jobs: Annotated[int | None, INTEGER, NONE] = None
    random_state: Annotated[int | np.random.RandomState | None, RANDOM_STATE] = None
    sampling: Annotated[Literal["mined", "uniform"], one_of("mined", "uniform")] = "mined"

    def fit(self, X: ArrayLike, y: ArrayLike, *, sample_weight: ArrayLike | None = None) -> Self:
        """Fit the members.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_samples, n_features)
            A sparse one is made dense, and refused if it has more than 25 million cells.
        y : array-like of shape (n_samples,)
            Two classes.
        sample_weight : array-like of shape (n_samples,), optional
            How many copies each row stands for. Members draw it in proportion, and a positive that
            is drawn twice has twice the slack. A negative is kept out by every member that draws
            it. The weights also count where the views are weighed and the threshold is set. A row
            of weight 0 is left out. If a class's mean weight is below 1, all are scaled up.
        """
        weights = checked_weights(sample_weight, y)
        X, is_positive = self._training_data(X, y, self.pos_label, weights)
        # All chance is spent here, so the workers' number and order cannot matter, and a worker
        # is sent a few hundred rows and never the whole of X.
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        pool = ScoringSample.of(X, is_positive, weights, rng)
        self.stretching_ = Stretching.of(pool.X)
        pool = replace(pool, X=self.stretching_(pool.X))
        design = Design(*(getattr(self, name) for name in Design._fields))
        with Parallel(n_jobs=self.n_jobs) as workers:

            def fit(drawn: list[Member], design: Design) -> list[Member]:
                tasks = (delayed(fitted)(m, pool.X[m.rows], pool.y[m.rows], design) for m in drawn)
                return list(workers(tasks))

            if self.sampling == "mined" and can_mine(pool.y, self.n_estimators):
                drawer = Drawer(pool, *kernel_scaling(pool.X, pool.counts), rng)
                members, self.threshold_ = mine(drawer, design, self.n_estimators, fit)
            else:
                scaling = Scaling.of(pool.X, pool.counts)
                drawer = Drawer(pool, scaling, scale_gamma(scaling), rng)
                members, self.threshold_ = _bag(drawer, design, self.n_estimators, fit)
        self.members_ = tuple(replace(each, rows=pool.rows[each.rows]) for each in members)
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles lack these.
        fitted = {"stretching_": Stretching()} if "members_" in state else {}
        super().__setstate__({"sampling": "uniform", **fitted, **state})

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row of X: the higher, the more it looks like ``classes_[1]``."""
        return self._oriented(self._in_batches(self._mean_score, X, BATCH_ROWS) - self.threshold_)

    def _mean_score(self, X: Floats) -> Floats:
        X = self.stretching_(X)
        return sum((each.scores(X) for each in self.members_), np.zeros(len(X))) / len(
            self.members_
        )


def ensemble_scorer(training: Dataset) -> Callable[[Floats], Floats]:
    """Fit one to set beside a run. It gives no warning of wild cells, since the run has one."""
    guarded = WildCellGuard.of(training.X, training.y)
    model = OptPrecEnsemble(random_state=0).fit(guarded(training.X), training.y)
    return lambda X: model.decision_function(guarded(X))


def _bag(drawer: Drawer, design: Design, n: int, fit: Fitter) -> tuple[list[Member], float]:
    """Draw every member at random, and give each the same say."""
    group, views = Group(drawer.pool), islice(cycle(_UNIFORM_VIEWS), n)
    for member in fit([drawer.at_random(design, view) for view in views], design):
        group.add(member)
    return group.members, drawer.pool.best_cut(group.out_of_bag()) + float(np.mean(group.centres))
