"""The real datasets that ship with scikit-learn, each as a retrieval problem."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .dataset import Dataset

SAVED_FOLDER = Path(__file__).with_name("saved_sets")
"""Where a copy of the library that has no scikit-learn, as in a browser, keeps `bundled_arrays`."""
fetch: Callable[[str], bytes] | None = None
"""How such a copy gets the file of a set that it does not keep. It may raise an OSError."""


class Bundled(NamedTuple):
    """A scikit-learn loader, the class to retrieve, and whose data it is."""

    loader: str
    positive: int
    credit: str


BUNDLED = {
    "Breast cancer: malignant tumours": Bundled(
        "load_breast_cancer", 0, "W. Wolberg, N. Street and O. Mangasarian"
    ),
    "Wine: the second cultivar": Bundled("load_wine", 1, "M. Forina and others"),
    "Iris: versicolor": Bundled("load_iris", 1, "R. A. Fisher"),
    "Handwritten digits: the eights": Bundled("load_digits", 8, "E. Alpaydin and C. Kaynak"),
}


@cache
def bundled_arrays(loader: str) -> dict[str, np.ndarray]:
    """The `data`, `target`, `feature_names` and `target_names` that a scikit-learn loader gives."""
    saved = SAVED_FOLDER / f"{loader}.npz"
    if fetch and not saved.is_file():
        saved.write_bytes(fetch(saved.name))
    if saved.is_file():
        with np.load(saved) as arrays:
            return dict(arrays)
    from sklearn import datasets

    bunch = getattr(datasets, loader)()
    return {
        key: np.array(bunch[key]) for key in ("data", "target", "feature_names", "target_names")
    }


def load_bundled(name: str) -> Dataset:
    """Load one of `BUNDLED`, its chosen class against the rest."""
    loader, positive, credit = BUNDLED[name]
    arrays = bundled_arrays(loader)
    classes = [str(name) for name in arrays["target_names"]]
    return Dataset(
        X=arrays["data"].astype(float),
        y=arrays["target"] == positive,
        feature_names=tuple(map(str, arrays["feature_names"])),
        row_ids=np.arange(1, len(arrays["target"]) + 1),
        notes=(f"Data by {credit}, as bundled with scikit-learn.",),
        class_names=(classes[1 - positive] if len(classes) == 2 else "other", classes[positive]),
        faces=digit_pictures() if loader == "load_digits" else None,
    )


def digit_pictures(ink: np.ndarray | None = None) -> np.ndarray:
    """Rows of 64 pixels, by default all of scikit-learn's digits, in dark ink on white."""
    ink = bundled_arrays("load_digits")["data"] if ink is None else ink
    return np.round(255 * (1 - ink.reshape(-1, 8, 8) / 16)).astype(np.uint8)
