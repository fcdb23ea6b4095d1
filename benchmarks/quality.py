"""Cross-validated mean precision of our models and their peers, on the same folds."""

import os
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from optprec_core import OptPrecClassifier, OptPrecEnsemble, read_dataset
from optprec_core.bundled import BUNDLED, load_bundled
from optprec_core.comparison.datasets import FOLDER_VARIABLE
from optprec_core.comparison.protocol import stratified_folds
from optprec_ui.comparison.report import markdown
from tests.support import eight_sets

Problem = tuple[np.ndarray, np.ndarray]

_PEER = "RBF SVM"
MODELS: dict[str, Callable[[], BaseEstimator]] = {
    "cascade": OptPrecClassifier,
    "averaged": partial(OptPrecClassifier, combine="average"),
    "kernel": partial(OptPrecClassifier, kernel="rbf"),
    "ensemble": partial(OptPrecEnsemble, random_state=0),
    "logistic": lambda: make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    _PEER: lambda: make_pipeline(StandardScaler(), SVC()),
    "boosting": partial(HistGradientBoostingClassifier, random_state=0),
}

# Fixed before the ensemble was designed, and used for no choice: do not tune on these. Each is a
# file of wild/ with its label column (None for the reader's guess) and its positive class.
_UNSEEN_FILES = {
    "ex2data1.txt": (None, 1),
    "ex6data1.mat": ("y", 1),
    "synth.tr": ("yc", 1),
    "crabs.csv": ("sp", "O"),
    "penguins.csv": ("species", "Chinstrap"),
    "banana.dat": ("Class", 1),
    "heart_scale": (None, 1),
    "Raisin_Dataset.xlsx": ("Class", 1),
}


def unseen_sets(folder: Path) -> dict[str, Problem]:
    """Load the twelve datasets on which no default was chosen."""
    sets = {
        Path(name).stem: read_dataset(folder / "wild" / name, label=label, positive=positive)
        for name, (label, positive) in _UNSEEN_FILES.items()
    }
    sets |= {name.partition(":")[0]: load_bundled(name) for name in BUNDLED}
    return {name.lower(): (data.X, data.y) for name, data in sets.items()}


def cross_validate(make: Callable[[], BaseEstimator], X: np.ndarray, y: np.ndarray) -> float:
    """Give the mean of the folds' mean precisions × 100, by scikit-learn's own metric."""
    figures = [
        average_precision_score(y[test], make().fit(X[train], y[train]).decision_function(X[test]))
        for train, test in stratified_folds(y, 5 if len(y) > 1000 else 10)
    ]
    return 100 * float(np.mean(figures))


def table(title: str, problems: Mapping[str, Problem]) -> str:
    figures, seconds = {}, {}
    for name, make in MODELS.items():
        start = time.process_time()
        figures[name] = [cross_validate(make, X, y) for X, y in problems.values()]
        seconds[name] = time.process_time() - start
    rows = [[title, *MODELS]]
    for k, name in enumerate(problems):
        rows.append([name, *(f"{each[k]:.1f}" for each in figures.values())])
    rows.append(["**mean**", *(f"**{np.mean(each):.1f}**" for each in figures.values())])
    rows.append([f"time ÷ {_PEER}'s", *(f"{s / seconds[_PEER]:.1f}" for s in seconds.values())])
    return "\n".join(markdown(rows))


def main() -> None:
    folder = Path(os.environ.get(FOLDER_VARIABLE, ""))
    if not all((folder / part).is_dir() for part in ("paper", "retrieval", "wild")):
        print(f"Skipped: name the folder with paper/, retrieval/ and wild/ in {FOLDER_VARIABLE}.")
        return
    tuned_on = {name: eight_sets.load(folder, name) for name in eight_sets.NAMES}
    unseen = unseen_sets(folder)
    with threadpool_limits(1):
        print(table("the eight sets", tuned_on), end="\n\n", flush=True)
        print(table("not tuned on", unseen))


if __name__ == "__main__":
    main()
