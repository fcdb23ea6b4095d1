"""What the library's estimators share: two classes, one of which is to be retrieved."""

import warnings
from abc import ABCMeta, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arrays import Bools, Floats
from ..cascade.parameters import ParameterError, constraints_of
from ..cascade.settings import CONSTRAINTS
from ..data.labels import checked_labels, default_pos_label
from ..data.sparse import dense, dense_batches
from ..data.weights import Weights, counted
from ..data.wild_cells import WildCellGuard

_TABLE = {"accept_sparse": "csr", "dtype": np.float64, "order": "C"}
# Rows are scored in batches that stay in the processor's cache from one stage to the next.
_BATCH_ROWS = 8192


class CascadeWarning(UserWarning):
    """The fit succeeded, but is probably not what was wanted."""


@dataclass(eq=False, repr=False)
class BinaryRanker(ClassifierMixin, BaseEstimator, metaclass=ABCMeta):
    """A two-class estimator that predicts ``classes_[1]`` where its decision is above 0.

    Its parameters are its fields. One that is named like a setting has that setting's range,
    unless it gives its own.
    """

    _keeps_sparse = False

    @abstractmethod
    def decision_function(self, X: ArrayLike) -> Floats:
        """Score each row of X: the higher, the more it looks like ``classes_[1]``."""

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Predict the class of each row of X."""
        return self._labels(self.decision_function(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags

    def _training_data(
        self, X: ArrayLike, y: ArrayLike, pos_label: Any = None, weights: Weights = None
    ) -> tuple[Any, Bools]:
        """Check the parameters and the input of `fit`, learn the classes, mark the positives.

        All rows come back, but those of weight 0 have no say. A sparse X comes back dense, or
        as CSR if the estimator keeps it sparse.
        """
        constraints = CONSTRAINTS | constraints_of(self)
        for name, value in self.get_params(deep=False).items():
            if (allowed := constraints.get(name)) and not any(a.holds(value) for a in allowed):
                raise ParameterError(
                    f"The {name!r} parameter of {type(self).__name__} must be "
                    f"{' or '.join(each.words for each in allowed)}. Got {value!r} instead."
                )
        checked_labels(y)
        features, all_labels = validate_data(self, X, y, **_TABLE)
        labels = all_labels[counted(weights)[0]]
        # Sorting a million labels takes longer than fitting them.
        others = labels[labels != labels[0]]
        if len(others) and (others == others[0]).all():
            labels_seen = np.concatenate([labels[:1], others[:1]])
        else:
            labels_seen = labels
        check_classification_targets(labels_seen)
        self.classes_ = np.unique(labels_seen)
        classes = self.classes_.tolist()
        if len(classes) == 1:
            among = "" if len(labels) == len(all_labels) else " among the rows with a weight"
            raise ValueError(
                f"y has one class only{among}, {classes[0]!r}: add objects of the other."
            )
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(classes)} classes: pass "
                "`y == positive_label`, or use OneVsRestClassifier(it)."
            )
        if pos_label is not None and pos_label not in classes:
            raise ValueError(f"pos_label is {pos_label!r}, which y lacks: pass one of {classes}.")
        if pos_label is None:
            pos_label = default_pos_label(labels, classes)
        self.pos_label_ = self.classes_[classes.index(pos_label)]
        return self._in_own_form(features), all_labels == self.pos_label_

    def _test_data(self, X: ArrayLike) -> Any:
        """Check the rows to score, and give them all at once."""
        return self._prepared(self._in_own_form(self._checked(X)))

    def _in_batches(
        self, score: Callable[[Floats], Floats], X: ArrayLike, n_rows: int = _BATCH_ROWS
    ) -> Floats:
        """Check the rows to score, and score a few at a time, so a sparse X can have any size."""
        batches = dense_batches(self._checked(X), n_rows)
        return np.concatenate([score(self._prepared(batch)) for batch in batches])

    def _in_own_form(self, X: Any) -> Any:
        return X if self._keeps_sparse else dense(X)

    def _checked(self, X: ArrayLike) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **_TABLE)

    def _prepared(self, X: Floats) -> Floats:
        return X

    def _oriented(self, scores: Floats) -> Floats:
        """Turn scores that favour the retrieved class into ones that favour ``classes_[1]``."""
        return scores if self.pos_label_ == self.classes_[1] else -scores

    def _labels(self, decision: Floats) -> np.ndarray:
        return self.classes_[(decision > 0).astype(int)]


class GuardedRanker(BinaryRanker):
    """One that replaces wild cells, and warns of those that it is fitted on."""

    def _training_data(
        self, X: ArrayLike, y: ArrayLike, pos_label: Any = None, weights: Weights = None
    ) -> tuple[Any, Bools]:
        features, is_positive = super()._training_data(X, y, pos_label, weights)
        self.taming_ = WildCellGuard.of(features, is_positive, weights)
        names = list(getattr(self, "feature_names_in_", range(features.shape[1])))
        if warning := self.taming_.warning(np.arange(len(is_positive))[counted(weights)[0]], names):
            warnings.warn(warning, CascadeWarning, stacklevel=3)
        return self.taming_(features), is_positive

    def _prepared(self, X: Floats) -> Floats:
        # A model that an earlier release pickled has none.
        return getattr(self, "taming_", WildCellGuard())(X)
