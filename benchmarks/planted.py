"""How many planted wrong labels are among the negatives that the cascade removes."""

import os
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from optprec_core import OptPrecClassifier
from optprec_core.comparison.datasets import FOLDER_VARIABLE
from tests.support import eight_sets

PLANTED, SEEDS = 20, 10
SETS = ("mammography", "wilt", "abalone")


def found(X: np.ndarray, y: np.ndarray, seed: int) -> tuple[int, int]:
    """Call some positives negative, and count those among each method's suspects."""
    planted = np.random.default_rng(seed).choice(np.flatnonzero(y), PLANTED, replace=False)
    y = y & ~np.isin(np.arange(len(y)), planted)
    stages = OptPrecClassifier().fit(X, y).stages_
    removed = [stage.removed for stage in stages if stage.removed is not None]
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    boosting = HistGradientBoostingClassifier(random_state=0)
    scores = cross_val_predict(boosting, X, y, cv=folds, method="decision_function")
    suspects = np.argsort(np.where(y, np.inf, -scores))[: len(removed)]
    return int(np.isin(removed, planted).sum()), int(np.isin(suspects, planted).sum())


def main() -> None:
    folder = Path(os.environ.get(FOLDER_VARIABLE, ""))
    if not (folder / "retrieval").is_dir():
        print(f"Skipped: name the folder with retrieval/ in {FOLDER_VARIABLE}.")
        return
    print(f"| Of {PLANTED} planted | The removals | Boosting's suspects |\n|---|---|---|")
    for name in SETS:
        counts = np.array([found(*eight_sets.load(folder, name), seed) for seed in range(SEEDS)])
        cells = (f"{each.mean():.1f} ({each.min()} to {each.max()})" for each in counts.T)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
