"""The real datasets that ship with scikit-learn, each as a retrieval problem."""

from typing import NamedTuple

import numpy as np

from .dataset import Dataset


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


def load_bundled(name: str) -> Dataset:
    """Load one of `BUNDLED`, its chosen class against the rest."""
    from sklearn import datasets

    loader, positive, credit = BUNDLED[name]
    bunch = getattr(datasets, loader)()
    classes = [str(name) for name in bunch.target_names]
    return Dataset(
        X=bunch.data.astype(float),
        y=bunch.target == positive,
        feature_names=tuple(map(str, bunch.feature_names)),
        row_ids=np.arange(1, len(bunch.target) + 1),
        notes=(f"Data by {credit}, as bundled with scikit-learn.",),
        class_names=(classes[1 - positive] if len(classes) == 2 else "other", classes[positive]),
    )
