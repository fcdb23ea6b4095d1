"""Logistic regression, as the familiar line to hold the cascade against."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats
from ..cascade.stage import project
from ..data.dataset import Dataset
from ..data.scaling import Scaling
from ..data.words import words_in
from ..solver.logistic import logistic_weights
from .standing import Standing


class Logistic(NamedTuple):
    """It predicts positive where ``x @ weights < threshold``, like a stage."""

    weights: Floats
    threshold: float

    def on(self, data: Dataset) -> Standing:
        """Judge it on some objects, of which at least one is a positive."""
        return Standing.of(data.y, self.threshold - project(data.X, self.weights))


def scores_by_all_words(data: Dataset, training: Bools) -> Floats:
    """Score texts by the usual baseline: scikit-learn's logistic regression on every word."""
    from scipy.sparse import csr_matrix, hstack
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    assert data.faces is not None
    counter = CountVectorizer(analyzer=words_in, binary=True).fit(data.faces[training])
    numbers = data.without_words().X
    standardised = csr_matrix(Scaling.of(numbers[training]).apply(numbers))
    X = hstack([counter.transform(data.faces), standardised]).tocsr()
    model = LogisticRegression(max_iter=1000).fit(X[training], data.y[training])
    return np.asarray(model.decision_function(X))


def fit_logistic(data: Dataset) -> Logistic:
    """Fit scikit-learn's default logistic regression to the standardised features."""
    scaling = Scaling.of(data.X)
    w, intercept = logistic_weights(scaling.apply(data.X), data.y)
    return Logistic(*scaling.restore(-w, intercept))
