"""The scores of any fitted scikit-learn model, for a `Dataset`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import is_outlier_detector

from .arrays import Bools
from .dataset import Dataset


def with_scores(data: Dataset, model: Any, given: Any = None) -> Dataset:
    """Add the model's scores for the positive class. `given` may be the data as a DataFrame."""
    X: Any = data.X
    if (names := getattr(model, "feature_names_in_", None)) is not None:
        import pandas as pd

        if missing := [name for name in names if name not in data.feature_names]:
            raise ValueError(f"The model needs the columns {missing[:12]}: pass X with them.")
        frame = given if hasattr(given, "columns") else pd.DataFrame(X, columns=data.feature_names)
        X = frame[list(names)]
    scores = _scores(model, X, data)
    if scores.shape != data.y.shape:
        raise ValueError("The model gives several scores for a row: pass one with one output.")
    last = getattr(model, "best_estimator_", model)
    last = last.steps[-1][1] if hasattr(last, "steps") else last
    name = type(last).__name__.removesuffix("Classifier")
    return replace(data, scores=np.where(np.isfinite(scores), scores, np.nan), score_name=name)


def doubt_about(model: Any, held_out: Bools | None) -> str | None:
    """Why the model may have trained on held-out rows. Few models record what they saw."""
    cure = "Fit it on some rows, and pass held_out with True for each of the others."
    if held_out is None:
        return f"The model may have trained on the rows held out, which would flatter it. {cure}"
    if (seen := max(_rows_seen(model), default=0)) > (~held_out).sum():
        return (
            f"The model has seen {seen:,} rows, and only {(~held_out).sum():,} are not held out, "
            f"so it may have trained on the others. {cure}"
        )
    return None


def _scores(model: Any, X: Any, data: Dataset) -> np.ndarray:
    if not hasattr(model, "classes_"):
        if is_outlier_detector(model):
            # Its scores are high for the ordinary, and the rare class is the one to retrieve.
            return -np.asarray(model.decision_function(X), float)
        if not hasattr(model, "predict"):
            raise ValueError("The model has no predict: pass a classifier or a regressor.")
        return np.asarray(model.predict(X), float)
    position = _position(model.classes_.tolist(), data)
    if hasattr(model, "decision_function"):
        scores = np.asarray(model.decision_function(X), float)
        return scores[:, position] if scores.ndim > 1 else scores if position else -scores
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X), float)[:, position]
    return np.asarray(model.predict(X) == model.classes_[position], float)


def _position(classes: list[Any], data: Dataset) -> int:
    if data.class_names[1] in (names := list(map(str, classes))):
        return names.index(data.class_names[1])
    # It was fitted on `y == positive`.
    if classes == [0, 1] and data.class_names[1] not in ("0", "0.0", "False"):
        return 1
    raise ValueError(
        f"The model's classes, {classes[:12]}, lack {data.class_names[1]!r}: pass the labels that "
        "it was fitted on."
    )


def _rows_seen(model: Any) -> Iterator[int]:
    for name in ("n_samples_seen_", "n_samples_fit_", "shape_fit_"):
        if (value := getattr(model, name, None)) is not None:
            yield int(np.ravel(value)[0])
    if hasattr(model, "estimators_samples_"):
        yield max(int(np.max(rows)) for rows in model.estimators_samples_) + 1
    if hasattr(model, "tree_"):
        yield int(model.tree_.n_node_samples[0])
    if hasattr(model, "best_estimator_"):
        yield from _rows_seen(model.best_estimator_)
    for _, step in getattr(model, "steps", ()):
        yield from _rows_seen(step)
