import numpy as np
import pytest
import sklearn
from sklearn.utils import estimator_checks


@pytest.fixture(autouse=sklearn.__version__.startswith("1.6."))
def two_classes_whatever_the_order(monkeypatch):
    """scikit-learn 1.6 makes two classes of three by the first row's label.

    Its check of weights shuffles the rows, and so compares fits to different labels. With the
    lowest label first, it makes the classes as later versions do.
    """
    enforce = estimator_checks._enforce_estimator_tags_y

    def by_the_lowest(estimator, y):
        if y.ndim != 1 or not y.size:
            return enforce(estimator, y)
        return enforce(estimator, np.append(y.min(), y))[1:]

    monkeypatch.setattr(estimator_checks, "_enforce_estimator_tags_y", by_the_lowest)
