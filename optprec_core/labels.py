"""The check that every object has a label."""

import numpy as np
from numpy.typing import ArrayLike


def checked_labels(y: ArrayLike) -> np.ndarray:
    """Return the labels as an array, unless one is None, NaN, NaT or pandas's NA."""
    labels = np.asarray(y)
    # Beside strings in a list, NumPy has turned a NaN into the word "nan".
    given = np.asarray(y, object) if labels.dtype.kind in "SU" and labels is not y else labels
    if given.ndim and _has_missing(given):
        raise ValueError(
            "A label is NaN, None or otherwise missing: drop that object or give it a label."
        )
    return labels


def _has_missing(labels: np.ndarray) -> bool:
    if labels.dtype != object:
        return labels.dtype.kind in "fcmM" and bool((labels != labels).any())
    try:
        return any(label is None or label != label for label in labels.flat)
    except TypeError:
        # pandas's NA refuses to be true or false.
        return True
