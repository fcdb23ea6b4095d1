"""Texts and categories are no points to draw, but a fitted pipeline can make points of them."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from ..data.dataset import Dataset
from ..data.from_arrays import dataset_of, with_index
from ..data.sparse import is_sparse


def coding_pipeline(model: Any, X: Any) -> Pipeline | None:
    """The model, or its search's best, if that is a pipeline and X is more than numbers."""
    pipeline = getattr(model, "best_estimator_", model)
    if not isinstance(pipeline, Pipeline) or len(pipeline) < 2 or is_sparse(X):
        return None
    types = getattr(X, "dtypes", None) if hasattr(X, "columns") else None
    if types is not None:
        return None if all(getattr(each, "kind", "O") in "biuf" for each in types) else pipeline
    if hasattr(X, "dtype"):
        return None if getattr(X.dtype, "kind", "O") in "biuf" else pipeline
    cells = np.asarray(X, object).flat
    return pipeline if any(isinstance(cell, str | dict) for cell in cells) else None


def as_rows(X: Any) -> Any:
    """The same input in a form whose rows can be picked by their positions."""
    return X if hasattr(X, "shape") else np.array(X, object)


def coded_dataset(
    pipeline: Pipeline, X: Any, y: Any, pos_label: Any, most: int | None
) -> tuple[Dataset, int]:
    """Give the rows as the pipeline's last step sees them, and how many features that is.

    Of more than `most` features, those that the most rows have are kept. No label has a say in
    that, so it flatters no held-out figure.
    """
    features = pipeline[:-1].transform(X)
    names, n = _names(pipeline, features), features.shape[1]
    if most and n > most:
        features = features.tocsr() if is_sparse(features) else np.asarray(features)
        counts = np.ravel((features != 0).sum(axis=0))
        kept = np.sort(np.argsort(-counts, kind="stable")[:most])
        features, names = features[:, kept], names[kept]
    data = replace(dataset_of(features, y, pos_label), feature_names=tuple(names.tolist()))
    return with_index(data, X), n


def _names(pipeline: Pipeline, features: Any) -> np.ndarray:
    try:
        names = [str(name) for name in pipeline[:-1].get_feature_names_out()]
    except AttributeError:
        # A step of the user's own need not name its output.
        return np.array([f"x{j}" for j in range(features.shape[1])])
    # A ColumnTransformer writes "onehotencoder__town_Delft".
    short = [name.rpartition("__")[2] or name for name in names]
    return np.array(short if len(set(short)) == len(names) else names)
