"""What a fitted scikit-learn model says of each of its classes, for the rows of a `Dataset`."""

import copy
import re
from typing import Any

import numpy as np
from sklearn.base import is_outlier_detector
from sklearn.frozen import FrozenEstimator

from ..arrays import Floats
from ..data.dataset import Dataset
from ..data.sparse import is_sparse

_SEVERAL = "The model gives several scores for a row: pass the column for the positive class."


def inputs_for(model: Any, data: Dataset, given: Any = None) -> Any:
    """The features in the form that the model was fitted on. `given` may be them as a DataFrame."""
    if is_sparse(given):
        return given.tocsr()
    names = getattr(model, "feature_names_in_", getattr(model, "feature_names_", None))
    if names is None:
        return data.X
    # LightGBM writes an underscore for a space.
    places = {re.sub(r"\s", "_", name): i for i, name in enumerate(data.feature_names)}
    places |= {name: i for i, name in enumerate(data.feature_names)}
    if missing := [str(name) for name in names if name not in places]:
        # LightGBM and CatBoost number the columns of an array.
        if all(name in (f"Column_{i}", str(i)) for i, name in enumerate(names)):
            return data.X
        raise ValueError(f"The model needs the columns {missing[:12]}: pass X with them.")
    if isinstance(given, Dataset) or not hasattr(given, "columns"):
        import pandas as pd

        given = pd.DataFrame(data.X, columns=data.feature_names)
    columns = {str(name): name for name in given.columns}
    return given[[columns[data.feature_names[places[name]]] for name in names]]


def class_scores(model: Any, X: Any) -> Floats:
    """A column for each class, high where the model prefers that class to all the others.

    A model without classes gets two. The second is a regressor's prediction, or how unusual an
    outlier detector finds the row.
    """
    classes = classes_of(model)
    if is_detector(model):
        scores = -_output(model, X, "decision_function")
    elif len(classes) > 2 and hasattr(model, "predict_proba"):
        scores = _output(model, X, "predict_proba")
    elif len(classes) > 2 and hasattr(model, "decision_function"):
        scores = _margins(_output(_with_a_column_per_class(model), X, "decision_function"))
    elif hasattr(model, "decision_function") or hasattr(model, "predict_proba"):
        scores = _output(model, X, "decision_function", "predict_proba")
    elif classes:
        scores = (np.reshape(model.predict(X), (X.shape[0], 1)) == classes).astype(float)
    else:
        scores = _output(model, X, "predict")
    scores = np.hstack([-scores, scores]) if scores.shape[1] == 1 else scores
    if scores.shape[1] != max(len(classes), 2):
        raise ValueError(_SEVERAL)
    return scores


def classes_of(model: Any) -> list[Any]:
    """A classifier's classes, in the order of its columns. Other models have none."""
    classes = getattr(model, "classes_", ())
    if any(np.ndim(each) for each in classes):
        raise ValueError(_SEVERAL)
    return list(np.asarray(classes).tolist())


def is_detector(model: Any) -> bool:
    """Whether it is an outlier detector. scikit-learn's own test refuses a model without tags."""
    return hasattr(model, "__sklearn_tags__") and is_outlier_detector(model)


def innermost(model: Any) -> Any:
    """The estimator that predicts, inside pipelines, searches and feature selectors."""
    if hasattr(model, "best_estimator_"):
        return innermost(model.best_estimator_)
    if hasattr(model, "steps"):
        return innermost(model.steps[-1][1])
    if hasattr(model, "estimator_") and not hasattr(model, "estimators_"):
        return innermost(model.estimator_)
    return innermost(model.estimator) if isinstance(model, FrozenEstimator) else model


def _output(model: Any, X: Any, *methods: str) -> Floats:
    """What the first of these methods that the model has returns, with a row for each of X."""
    if (method := next((name for name in methods if hasattr(model, name)), None)) is None:
        raise ValueError(f"The model has no {methods[0]} for new rows: pass its scores instead.")
    scores = np.asarray(getattr(model, method)(X), float).reshape(X.shape[0], -1)
    if scores.shape[1] > 1 and method == "predict":
        raise ValueError(_SEVERAL)
    return scores


def _with_a_column_per_class(model: Any) -> Any:
    """A support vector machine can be set to give a column for each pair of classes."""
    if getattr(innermost(model), "decision_function_shape", None) == "ovo":
        model = copy.deepcopy(model)
        innermost(model).decision_function_shape = "ovr"
    return model


def _margins(scores: Floats) -> Floats:
    """Each class's lead over the best other one. One logit alone says nothing of a class."""
    second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
    return scores - np.where(scores == best, second, best)
