"""Checks the arrays or DataFrames that a caller gives, and makes a `Dataset` of them."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats
from .dataset import Dataset
from .labels import checked_labels, default_pos_label
from .sparse import dense


def dataset_of(X: Any, y: Any, pos_label: Any = None) -> Dataset:
    """Take a table of numbers and its labels, or say what is wrong with them.

    The positives are the class `pos_label`: by default a conventional one of two, such as 1 or
    yes, or else the rarer. A row's id is its position plus 1.
    The features of a DataFrame keep their names, its index gives the `ids`,
    and `y` may name one of its columns.
    """
    X, y = apart(X, y)
    types = X.dtypes if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    if any(getattr(each, "kind", None) in ("M", "m", "c") for each in types):
        raise ValueError("X holds dates or complex numbers: leave them out, or make them real.")
    (values, labels), names = checked_table(X, y), _feature_names(X)
    classes = np.unique(labels).tolist()
    if len(classes) < 2:
        raise ValueError("y holds fewer than two classes: pass both positives and negatives.")
    if pos_label is None and len(classes) == 2:
        pos_label = default_pos_label(labels, classes)
    if pos_label not in classes:
        raise ValueError(f"Say which class to retrieve: pass pos_label, one of {classes[:20]}.")
    others = [str(name) for name in classes if name != pos_label]
    class_names = (others[0] if len(others) == 1 else "other", str(pos_label))
    data = Dataset(
        values.copy(), labels == pos_label, names, np.arange(len(labels)) + 1, (), class_names
    )
    return with_index(data, X)


def apart(X: Any, y: Any) -> tuple[Any, Any]:
    """Take the labels out of a DataFrame, if `y` names their column."""
    if not (isinstance(y, str) and hasattr(X, "columns")):
        return X, y
    if y not in X.columns:
        raise ValueError(f"X has no column {y!r}: pass one of {list(X.columns)[:20]}.")
    return X[[name for name in X.columns if name != y]], X[y]


def with_index(data: Dataset, X: Any) -> Dataset:
    """Call the rows by a DataFrame's index, unless that only counts them."""
    if not hasattr(X, "columns") or (index := getattr(X, "index", None)) is None:
        return data
    if index.tolist() == list(range(len(data))):
        return data
    return replace(
        data, ids=np.array(list(map(str, index)), object), id_name=str(index.name or "index")
    )


def checked_table(X: Any, y: Any) -> tuple[Floats, np.ndarray]:
    """Return both as arrays, or say why these are not a row of numbers and a label per object."""
    X = dense(X)
    try:
        values = np.ascontiguousarray(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            "X is not a table of numbers: encode its text, and fill in or drop its gaps."
        ) from error
    labels = checked_labels(y)
    if values.ndim != 2 or not values.shape[1] or labels.shape != values.shape[:1]:
        raise ValueError(
            f"X has shape {values.shape} and y {labels.shape}: pass a row of features and a label "
            "for each object."
        )
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        raise ValueError(
            f"X holds NaN or infinity, first at position {row} of {_feature_names(X)[column]!r}: "
            "drop those rows or fill them in."
        )
    return values, labels


def _feature_names(X: Any) -> tuple[str, ...]:
    columns = X.columns if hasattr(X, "columns") else (f"x{i}" for i in range(np.shape(X)[1]))
    return tuple(map(str, columns))
