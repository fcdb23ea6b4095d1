"""The cascade as a scikit-learn estimator."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..cascade.doubts import doubts
from ..cascade.kernel_width import search_gamma
from ..cascade.loop import stages_of
from ..cascade.parameters import RANDOM_STATE, between, one_of, whole
from ..cascade.removal import Rule
from ..cascade.scoring import Scale, score, staged_scores
from ..cascade.settings import Combine, Kernel, Settings
from ..data.kernel import N_LANDMARKS, RbfMap
from ..data.weights import checked_weights
from .base import CascadeWarning, GuardedRanker


@dataclass(eq=False, repr=False)
class OptPrecClassifier(GuardedRanker):
    """The Optimal Mean-Precision Classifier of Tax, Loog and Duin.

    Each stage solves a linear program for the line that keeps every remaining negative out and
    as many positives in as it can, then removes the negative that holds that line back most.
    An object is predicted positive when some stage accepts it, and ranks higher the earlier
    that stage is.

    Parameters
    ----------
    C : float, default=1.0
        The cost of a positive's slack against the L1 norm of w, on standardised features.
    max_stages : int or None, default=25
        The most programs to solve, the paper's M. None sets no cap.
    target_recall : float in (0, 1] or None, default=None
        Stop once this share of the training positives is captured.
    anchor : bool, default=True
        Add the row ``w·(μ⁻ − μ⁺) ≥ 1``. Without it, the paper's program collapses to w = 0
        whenever the positives' mean lies in the convex hull of the negatives.
    kernel : {"linear", "rbf"}, default="linear"
        With "rbf" the cascade runs on each object's similarities to the landmarks.
    gamma : {"scale", "cv"} or float, default="scale"
        The RBF's inverse squared width, on standardised features. "scale" is 1 / n_features.
        "cv" takes the best of 1/16, 1/4, 1, 4 and 16 times that, by mean precision over three
        folds of the training set, and leaves it in ``feature_map_.gamma``.
    combine : {"cascade", "average"}, default="cascade"
        With "average" the score is the mean signed distance to the stages' lines.
    pos_label : default=None
        The class to retrieve. By default it is one that is positive by convention, such as 1,
        True or "yes", or else the rarer one. The decision function points at ``classes_[1]``
        either way, as scikit-learn's scorers assume.
    n_landmarks : int, default=100
        The most training objects to use as landmarks.
    random_state : int, RandomState or None, default=0
        Draws the landmarks, and the folds of ``gamma="cv"``. The linear cascade involves no
        chance.
    removal : {"dual", "gain"} or callable, default="dual"
        Which negative goes. "dual" is the paper's rule: the one with the largest dual. "gain" tries
        each support negative, and takes the one whose removal captures most at the next stage. A
        function is given a :class:`Choice`, and returns a row number. It is not called for a forced
        removal. Under ``gamma="cv"`` it is also called on folds, so it should use the choice's X.
        A model with a lambda cannot be pickled.

    Attributes
    ----------
    stages_ : tuple of Stage
    stop_reason_ : StopReason
    feature_map_ : RbfMap or None
        What turns X into the features that the stages see.
    taming_ : WildCellGuard
        What is done to X before that: nothing, unless the training rows had wild cells.
    classes_, pos_label_, n_features_in_, feature_names_in_

    Examples
    --------
    >>> model = OptPrecClassifier(C=10).fit([[0], [1], [3], [5]], ["yes", "yes", "no", "no"])
    >>> model.stages_[0].weights, round(model.stages_[0].threshold, 6)
    (array([0.5]), 1.5)
    >>> model.predict([[2], [4]]).tolist()
    ['yes', 'no']
    """

    C: float = 1.0
    max_stages: int | None = 25
    target_recall: float | None = None
    anchor: bool = True
    kernel: Kernel = "linear"
    gamma: Annotated[float | Literal["scale", "cv"], one_of("cv", "scale"), between(0)] = "scale"
    combine: Combine = "cascade"
    pos_label: Any = None
    _: KW_ONLY
    n_landmarks: Annotated[int, whole(2)] = N_LANDMARKS
    random_state: Annotated[int | np.random.RandomState | None, RANDOM_STATE] = 0
    removal: Literal["dual", "gain"] | Rule = "dual"

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        forced_removals: Mapping[int, int] | None = None,
        *,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Run the cascade.

        It gives a :class:`CascadeWarning` if stages collapse, nothing is captured, a forced removal
        is never reached, or a cell is wild.

        Parameters
        ----------
        X : {array-like, sparse matrix} of shape (n_samples, n_features)
            A sparse one is made dense, and refused if it has more than 25 million cells.
        y : array-like of shape (n_samples,)
            Two classes.
        forced_removals : {stage: row number of X}, optional
            Negatives to remove instead of the rule's choice.
        sample_weight : array-like of shape (n_samples,), optional
            How often each row counts in the standardisation and in the anchor. A positive's weight
            also scales its slack. A negative is kept out whatever its weight, and goes in one
            removal. A row of weight 0 is left out, and the others keep their numbers. The
            weights also count in `target_recall`, "gain", the logistic fallback and ``gamma="cv"``.
            Doubling all of them acts as a larger C.
        """
        weights = checked_weights(sample_weight, y)
        X, is_positive = self._training_data(X, y, self.pos_label, weights)
        settings, self.feature_map_ = self._settings(), None
        if self.kernel == "rbf":
            draw, gamma = (self.n_landmarks, self.random_state), settings.gamma
            if self.gamma == "cv":
                *_, gamma = search_gamma(X, is_positive, settings, *draw, weights=weights)
            found = RbfMap.fit(X, is_positive, gamma, *draw, weights)
            self.feature_map_ = replace(found, guard=self.taming_)
        stages = stages_of(self._features(X), is_positive, settings, forced_removals, None, weights)
        self.stages_ = tuple(stages)
        self._counts_down, self._weighted = False, weights is not None
        self.stop_reason_ = self.stages_[-1].stop_reason
        for message in doubts(self.stages_, settings, forced_removals or ()):
            warnings.warn(message, CascadeWarning, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row of X: the higher, the more it looks like ``classes_[1]``."""
        scores = self._in_batches(lambda X: score(self.stages_, self._features(X), self._scale), X)
        return self._oriented(scores)

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        """Yield the decision function of the first 1, 2, ... stages."""
        features = self._features(self._test_data(X))
        for scores in staged_scores(self.stages_, features, self._scale):
            yield self._oriented(scores)

    def staged_predict(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """Yield the predictions of the first 1, 2, ... stages."""
        for decision in self.staged_decision_function(X):
            yield self._labels(decision)

    @property
    def _scale(self) -> Scale:
        # Older pickles keep their scores, on which their users may have set a threshold.
        is_old = getattr(self, "_counts_down", True)
        return "countdown" if is_old and self.combine == "cascade" else self.combine

    def _settings(self) -> Settings:
        return Settings.among(vars(self) | ({"gamma": "scale"} if self.gamma == "cv" else {}))

    def _features(self, X: Floats) -> Floats:
        return self.feature_map_(X) if self.feature_map_ else X
