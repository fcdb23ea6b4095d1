"""Many short cascades on small subsamples, averaged."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from itertools import cycle, islice
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state, gen_batches
from sklearn.utils.parallel import Parallel, delayed

from ..arrays import Bools, Floats
from ..cascade.parameters import INTEGER, NONE, RANDOM_STATE, between, one_of, whole
from ..data.dataset import Dataset
from ..data.kernel import scale_gamma
from ..data.scaling import Scaling
from ..data.wild_cells import WildCellGuard
from .base import GuardedRanker
from .members import VIEWS, Design, Drawer, Member, fitted
from .mining import Fitter, can_mine, kernel_scaling, mine
from .scoring_sample import ScoringSample
from .stretching import Stretching

_BATCH_ROWS = 2048


@dataclass(eq=False, repr=False)
class OptPrecEnsemble(GuardedRanker):
    """Averaged cascades on subsamples: the version to use for ranking new objects.

    A stage keeps every negative out, so a few stray ones decide its line. Here each member sees
    a small subsample, and so other strays. The first members draw at random: a third are linear,
    a third use the RBF kernel and a third the Laplacian one. Later ones draw the rows that the
    ensemble gets wrong, and count as far as they help on rows that they have not seen.

    Parameters
    ----------
    n_estimators : int, default=54
        The number of members.
    sampling : {"mined", "uniform"}, default="mined"
        With "uniform", all members draw at random, count equally, and take the next six parameters
        as they stand. With "mined" they are smaller. A random one has half the rows and landmarks
        and at most 3 stages; a mined one two thirds of the rows, at most 2 stages, and 100 times C.
        With fewer than 16 members, or fewer than 8 rows of a class, sampling is always uniform.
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

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the members.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
        y : array-like of shape (n_samples,)
            Two classes.
        """
        X, is_positive = self._training_data(X, y, self.pos_label)
        self.stretching_ = Stretching.of(X)
        X = self.stretching_(X)
        design = Design(*(getattr(self, name) for name in Design._fields))
        # All chance is spent here, so the workers' number and order cannot matter, and a worker
        # is sent a few hundred rows and never the whole of X.
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        mining = self.sampling == "mined" and can_mine(is_positive, self.n_estimators)
        with Parallel(n_jobs=self.n_jobs) as workers:

            def fit(drawn: list[Member], design: Design) -> list[Member]:
                tasks = (delayed(fitted)(m, X[m.rows], is_positive[m.rows], design) for m in drawn)
                return list(workers(tasks))

            if mining:
                drawer = Drawer(X, is_positive, *kernel_scaling(X), rng)
                members, self.threshold_ = mine(drawer, design, self.n_estimators, fit)
            else:
                members, self.threshold_ = _bag(X, is_positive, rng, design, self.n_estimators, fit)
        self.members_ = tuple(members)
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles lack these.
        fitted = {"stretching_": Stretching()} if "members_" in state else {}
        super().__setstate__({"sampling": "uniform", **fitted, **state})

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row of X: the higher, the more it looks like ``classes_[1]``."""
        X = self._test_data(X)
        X = self.stretching_(X)
        total = np.zeros(len(X))
        for batch in gen_batches(len(X), _BATCH_ROWS):
            for member in self.members_:
                total[batch] += member.scores(X[batch])
        return self._oriented(total / len(self.members_) - self.threshold_)


def ensemble_scorer(training: Dataset) -> Callable[[Floats], Floats]:
    """Fit one to set beside a run. It gives no warning of wild cells, since the run has one."""
    guarded = WildCellGuard.of(training.X, training.y)
    model = OptPrecEnsemble(random_state=0).fit(guarded(training.X), training.y)
    return lambda X: model.decision_function(guarded(X))


def _bag(
    X: Floats, y: Bools, rng: np.random.Generator, design: Design, n: int, fit: Fitter
) -> tuple[list[Member], float]:
    """Draw every member at random, and give each the same say."""
    sample, scaling = ScoringSample.of(X, y, rng), Scaling.of(X)
    drawer = Drawer(X, y, scaling, scale_gamma(scaling), rng)
    sides = np.flatnonzero(y), np.flatnonzero(~y)
    runs = fit([drawer.at_random(design, view, sides) for view in islice(cycle(VIEWS), n)], design)
    members, scores = sample.on_one_scale(runs)
    return members, sample.threshold(scores, members)
