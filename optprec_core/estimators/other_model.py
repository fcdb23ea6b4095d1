"""Another model's scores for the positive class, such that no held-out row has flattered them.

A fitted model tells neither which rows it saw, nor how their labels were coded. So its classes are
matched to the labels by its scores, and it is held against copies that are fitted here.

One copy is fitted without the held-out rows and, unless that gives the model's scores, another with
them. The model has seen them if it gives the second copy's scores, or if its lead over the first
copy is from half to three times the second copy's lead. A smaller leak goes unnoticed.

The positive class's scores are found by its name. Numbers may be codes, so there it is the column
that clearly ranks the positives highest, by Mann and Whitney's test at 1%.
"""

import io
import warnings
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator

from ..arrays import Bools, Floats
from ..data.dataset import Dataset
from ..data.holdout import hold_out
from ..ranking.paired import CLEAR_LEAD, lead_of_positives
from ..ranking.precision import mean_precision
from .model_scores import class_scores, classes_of, innermost, is_detector

# A model has seen the held-out rows if it leads a copy that has not by half of what a copy gains
# from them, in mean precision. That lead is kept within these bounds, of which the lower is chance.
_LEAST_LEAD, _MOST_LEAD = 0.03, 0.15


def with_scores(
    data: Dataset, model: Any, share: float, X: Any, labels: Any = None
) -> tuple[Dataset, bool]:
    """Add a model's scores, and tell whether they are those of a copy, fitted on the training rows.

    The model's own scores stand if the data has a split that they bear out. Data without a split
    gets one, with `share` held out, unless the model cannot be fitted again. X has the rows as the
    model takes them, and `labels` may be the labels before they became positive and negative.
    """
    held_out = hold_out(data.y, share) if data.split is None else data.split
    labels = np.take(data.class_names, data.y) if labels is None else np.asarray(labels)
    classes = classes_of(model)
    with warnings.catch_warnings():
        # LightGBM gives this for an array, even if it was fitted on one.
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        columns = class_scores(model, X)
    column = _positive_column(classes, columns, labels, data.y)
    own = None if column is None else columns[:, column]
    copies = _Copies(model, X, *_target(classes, column, labels, data.y))
    fair = copies.scores(~held_out) if own is None or held_out.any() else None

    if own is None:
        stands = False
    elif fair is None:
        stands = True
    elif data.split is not None:
        stands = _same(own, fair) or not _has_seen(own, fair, copies, data.y, held_out)
    else:
        # A wrapper whose `fit` does nothing gives the same scores, whatever the labels.
        shuffled = replace(copies, target=np.random.default_rng(0).permutation(copies.target))
        stands = _same(own, fair) and _same(own, shuffled.scores(~held_out))
    # With fewer classes a copy is another kind of model, and often a worse one.
    if len(classes) > max(len(np.unique(labels)), 2) and (fair is None or not stands):
        raise ValueError(
            f"The model has {len(classes)} classes, and y has fewer. Pass the labels that it was "
            "fitted on, and the class to retrieve as pos_label."
        )
    if (scores := own if stands else fair) is None:
        raise ValueError(
            f"It is not clear which of the model's scores are for {data.class_names[1]!r}. Pass "
            "the labels that it was fitted on, or that class's scores in place of the model."
        )
    return replace(
        data,
        scores=np.nan_to_num(scores, nan=np.nan),
        score_name=type(innermost(model)).__name__.removesuffix("Classifier"),
        split=data.split if stands else held_out,
    ), not stands


def _positive_column(classes: list[Any], columns: Floats, labels: Any, y: Bools) -> int | None:
    """Which of the model's columns is for the positive class, if that is clear."""
    names, positive = [_name(each) for each in classes], _name(labels[y][0]) if y.any() else None
    kinds = np.unique(labels)
    named = names.index(positive) if positive in names else None
    # Numbers may be codes for other labels: 1 is the first of 1 and 2, and the second of 0 and 1.
    if named is not None and not all(isinstance(each, int | float) for each in classes):
        return named
    if set(names) != set(map(_name, kinds)):
        named = None
    elif len(classes) > 2:
        return named
    leads = [lead_of_positives(y, scores) for scores in columns.T]
    if leads[best := int(np.argmax(leads))] < CLEAR_LEAD:
        return named
    if len(kinds) == 2:
        return best
    # The column may be for another class, or for all but another, and only happen to favour ours.
    ranks = np.searchsorted(np.sort(columns[:, best]), columns[:, best])
    highest = max(ranks[labels == kind].mean() for kind in kinds) <= ranks[y].mean()
    return best if highest and (len(classes) != 2 or best == 1) else None


def _name(label: Any) -> str:
    return str(label).removesuffix(".0")


def _target(classes: list[Any], column: int | None, labels: Any, y: Bools) -> tuple[Any, int]:
    """Labels for a copy, and its positive column. A `class_weight` needs the model's own codes."""
    kinds, codes = np.unique(labels, return_inverse=True)
    if len(classes) == 2:
        column = 1 if column is None else column
        return np.where(y, classes[column], classes[1 - column]), column
    if len(classes) != len(kinds) or not y.any():
        return y.astype(int), 1
    own = codes[y][0]
    column = own if column is None else column
    return np.array(classes)[np.select([y, codes == column], [column, own], codes)], column


@dataclass(frozen=True)
class _Copies:
    """Fits copies of a model, with its parameters."""

    model: Any
    X: Any
    target: Any
    column: int

    def scores(self, rows: Bools) -> Floats | None:
        """What a copy that is fitted on these rows gives all rows, or None if it cannot be."""
        try:
            with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
                copy = _unfitted(self.model)
                X = getattr(self.X, "iloc", self.X)[np.flatnonzero(rows)]
                copy.fit(X, self.target[rows])
                columns = class_scores(copy, self.X)
        except Exception:  # noqa: BLE001 (each library has errors of its own)
            return None
        # The training rows may lack a class.
        return columns[:, self.column] if self._has_every_class(rows) else None

    def _has_every_class(self, rows: Bools) -> bool:
        return len(np.unique(self.target[rows])) == len(np.unique(self.target))


def _unfitted(model: Any) -> Any:
    # Around a frozen model there is only a calibration or a threshold, which changes no order.
    if any(
        isinstance(each, FrozenEstimator) for each in (model, getattr(model, "estimator", None))
    ):
        return _unfitted(model.estimator)
    copy = clone(model)
    parameters = copy.get_params()
    # `clone` leaves a frozen part fitted.
    changes = {k: _unfitted(v) for k, v in parameters.items() if isinstance(v, FrozenEstimator)}
    # LightGBM and XGBoost stop early by rows that were passed to `fit`. Stop where they did.
    rounds = getattr(model, "best_iteration_", 0) or getattr(model, "best_iteration", -1) + 1
    if rounds and "n_estimators" in parameters:
        changes |= {name: None for name in parameters if name.startswith("early_stopping_round")}
        changes["n_estimators"] = rounds
    return copy.set_params(**changes) if changes else copy


def _has_seen(own: Floats, fair: Floats, copies: _Copies, y: Bools, held_out: Bools) -> bool:
    """Whether the model does on the held-out rows as a copy does that was fitted on them too."""
    flattered = copies.scores(np.ones(len(y), bool))
    if flattered is None or not y[held_out].any():
        return False
    # An outlier detector learns no labels, and does better where it was given negatives alone.
    if _same(own, flattered) or is_detector(copies.model):
        return _same(own, flattered)
    without, found, with_them = (
        mean_precision(y[held_out], np.nan_to_num(each[held_out]))
        for each in (fair, own, flattered)
    )
    lead, gain = found - without, with_them - without
    # A lead far beyond that gain has another cause, such as more data.
    return bool(np.clip(gain / 2, _LEAST_LEAD, _MOST_LEAD) < lead < 3 * gain)


def _same(first: Floats, second: Floats | None) -> bool:
    return second is not None and np.allclose(first, second, rtol=1e-6, equal_nan=True)
