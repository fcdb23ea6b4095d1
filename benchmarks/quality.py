"""Cross-validated mean precision of our models and their peers, on the same folds."""

import os
import time
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from optprec_core import (
    CascadeWarning,
    OptPrecClassifier,
    OptPrecDirect,
    OptPrecEnsemble,
    read_dataset,
)
from optprec_core.comparison.datasets import FOLDER_VARIABLE
from optprec_core.data.bundled import BUNDLED, load_bundled
from optprec_core.data.holdout import Split, stratified_splits
from optprec_ui.views.comparison.report import markdown
from tests.support import eight_sets, keel_sets

Problem = tuple[np.ndarray, np.ndarray]
Models = Mapping[str, Callable[[], BaseEstimator]]

_PEER = "boosting"
MODELS: Models = {
    "cascade": OptPrecClassifier,
    "averaged": partial(OptPrecClassifier, combine="average"),
    "kernel": partial(OptPrecClassifier, kernel="rbf"),
    "direct": OptPrecDirect,
    "ensemble": partial(OptPrecEnsemble, random_state=0),
    "logistic": lambda: make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "RBF SVM": lambda: make_pipeline(StandardScaler(), SVC()),
    "extra trees": partial(ExtraTreesClassifier, random_state=0),
    _PEER: partial(HistGradientBoostingClassifier, random_state=0),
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


def catboost() -> Models:
    """CatBoost with its defaults, on one thread. The project does not depend on it."""
    if not find_spec("catboost"):
        print("Skipped CatBoost. To get it: pip install catboost")
        return {}
    kind = import_module("catboost").CatBoostClassifier
    return {"CatBoost": partial(kind, thread_count=1, verbose=False, allow_writing_files=False)}


def unseen_sets(folder: Path) -> dict[str, Problem]:
    """Load the twelve datasets on which no default was chosen."""
    sets = {
        Path(name).stem: read_dataset(folder / "wild" / name, label=label, positive=positive)
        for name, (label, positive) in _UNSEEN_FILES.items()
    }
    sets |= {name.partition(":")[0]: load_bundled(name) for name in BUNDLED}
    return {name.lower(): (data.X, data.y) for name, data in sets.items()}


def cross_validate(
    make: Callable[[], BaseEstimator], problem: Problem, folds: list[Split]
) -> float:
    """Give the mean of the folds' mean precisions × 100, by scikit-learn's own metric."""
    (X, y), figures = problem, []
    for train, test in folds:
        model = make().fit(X[train], y[train])
        if hasattr(model, "decision_function"):
            scores = model.decision_function(X[test])
        else:
            scores = model.predict_proba(X[test])[:, 1]
        figures.append(average_precision_score(y[test], scores))
    return 100 * float(np.mean(figures))


def table(
    groups: Mapping[str, Mapping[str, Problem]],
    models: Models,
    folds_of: Callable[[np.ndarray], list[Split]],
) -> str:
    """The models take turns on each set, so that a drift in the machine's speed meets all alike."""
    rows, figures, seconds = [["", *models]], [], np.zeros(len(models))

    def add_mean(title: str, part: list[list[float]]) -> None:
        rows.append([f"**{title}**", *(f"**{each:.1f}**" for each in np.mean(part, axis=0))])

    for title, problems in groups.items():
        for name, problem in problems.items():
            row = []
            for j, make in enumerate(models.values()):
                start = time.process_time()
                row.append(cross_validate(make, problem, folds_of(problem[1])))
                seconds[j] += time.process_time() - start
            figures.append(row)
            rows.append([name, *(f"{each:.1f}" for each in row)])
        add_mean(title, figures[-len(problems) :])
    if len(groups) > 1:
        add_mean(f"all {len(figures)}", figures)
    ratios = seconds / seconds[list(models).index(_PEER)]
    rows.append([f"time ÷ {_PEER}'s", *(f"{each:.1f}" for each in ratios)])
    return "\n".join(markdown(rows))


def main() -> None:
    warnings.simplefilter("ignore", CascadeWarning)
    folder = Path(os.environ.get(FOLDER_VARIABLE, ""))
    with threadpool_limits(1):
        if root := keel_sets.folder():
            names = {"the eighteen": keel_sets.EIGHTEEN, "the sixteen": keel_sets.SIXTEEN}
            groups = {
                title: {name: keel_sets.load(root, name) for name in part}
                for title, part in names.items()
            }
            figures = table(groups, {**MODELS, **catboost()}, lambda y: stratified_splits(y, 3, 7))
            print(figures, end="\n\n", flush=True)
        else:
            print(f"Skipped the thirty-four sets. To get them: {keel_sets.CURE}")
        if not all((folder / part).is_dir() for part in ("paper", "retrieval", "wild")):
            print(f"Skipped the rest: name their folder in {FOLDER_VARIABLE}.")
            return
        eight = {name: eight_sets.load(folder, name) for name in eight_sets.NAMES}
        for group in ({"the eight": eight}, {"the twelve": unseen_sets(folder)}):
            figures = table(
                group, MODELS, lambda y: stratified_splits(y, 5 if len(y) > 1000 else 10)
            )
            print(figures, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
