"""The estimator behind each row of `methods.METHODS`."""

from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import SVC, LinearSVC

from ..arrays import Bools
from ..estimators.classifier import OptPrecClassifier
from ..estimators.direct import OptPrecDirect
from ..estimators.ensemble import OptPrecEnsemble
from .parzen import ParzenClassifier

# The paper gives no C. A small one makes its program collapse even on separable data.
_PAPER_C = 10.0
# Enough for every training object of the paper's three sets.
_PAPER_LANDMARKS = 200
# libsvm is exact, but on more rows of overlapping classes it takes minutes over the large Cs.
_MAX_LIBSVM_ROWS = 300


def make_classifier(method: str, y: Bools) -> BaseEstimator:
    """Build an unfitted estimator for standardised training rows with these labels."""
    paper = partial(OptPrecClassifier, C=_PAPER_C, anchor=False)
    return {
        "lda": LinearDiscriminantAnalysis,
        # The default tolerance would call a merely thin class singular.
        "qd": partial(QuadraticDiscriminantAnalysis, tol=1e-10),
        "logistic": partial(LogisticRegression, C=np.inf, max_iter=1000),
        "parzen": ParzenClassifier,
        "svm": partial(_tuned_svm, y),
        "optprec-1": partial(paper, max_stages=1),
        "optprec-10": partial(paper, max_stages=10),
        "optprec-25": partial(paper, max_stages=25),
        "kernel-1": partial(
            paper, max_stages=1, kernel="rbf", gamma="cv", n_landmarks=_PAPER_LANDMARKS
        ),
        "anchored": OptPrecClassifier,
        "averaged": partial(OptPrecClassifier, combine="average"),
        "direct": OptPrecDirect,
        "ensemble": partial(OptPrecEnsemble, random_state=0),
        "boosting": partial(HistGradientBoostingClassifier, random_state=0),
    }[method]()


def _tuned_svm(y: Bools) -> GridSearchCV:
    n_folds = min(10, int(y.sum()), int((~y).sum()))
    if n_folds < 2:
        raise ValueError("Choosing C takes two training objects of each class: add objects.")
    small = len(y) <= _MAX_LIBSVM_ROWS
    return GridSearchCV(
        SVC(kernel="linear") if small else LinearSVC(loss="hinge", random_state=0),
        {"C": [0.01, 0.1, 1, 10, 100]},
        scoring="average_precision",
        cv=StratifiedKFold(n_folds, shuffle=True, random_state=0),
        error_score="raise",
    )
