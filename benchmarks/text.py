"""The cascade on the words of the SMS Spam Collection, against logistic regression on all words."""

import os
import time
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from optprec_core import Dataset, OptPrecClassifier, mean_precision, read_dataset
from optprec_core.arrays import Bools
from optprec_core.comparison.datasets import FOLDER_VARIABLE
from optprec_core.data.holdout import hold_out, stratified_folds


def one_split(data: Dataset, held_out: Bools) -> tuple[float, float, float]:
    """Both held-out figures, and our processor time over theirs, each from texts to a model."""
    assert data.faces is not None
    y, start = data.y[~held_out], time.process_time()
    X = data.prepared(~held_out).X
    ours = OptPrecClassifier().fit(X[~held_out], y)
    middle = time.process_time()
    theirs = make_pipeline(CountVectorizer(), LogisticRegression()).fit(data.faces[~held_out], y)
    ratio = (middle - start) / (time.process_time() - middle)
    scores = ours.decision_function(X[held_out]), theirs.decision_function(data.faces[held_out])
    return (
        mean_precision(data.y[held_out], scores[0]),
        mean_precision(data.y[held_out], scores[1]),
        ratio,
    )


def main() -> None:
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        raise SystemExit(f"Name the folder of public data in {FOLDER_VARIABLE}.")
    data = read_dataset(Path(folder) / "retrieval" / "sms_spam.csv", text="text")
    quarters = [stratified_folds(data.y, 4, seed) == k for seed in range(3) for k in range(4)]
    print(
        "| Held out | Cascade | Logistic regression | Time, ours over theirs |\n|---|---|---|---|"
    )
    for name, splits in (
        ("The page's quarter", [hold_out(data.y, 0.25)] * 5),
        ("12 others", quarters),
    ):
        ours, theirs, ratios = np.array([one_split(data, each) for each in splits]).T
        spread = f"{ours.mean():.3f} ({ours.min():.3f} to {ours.max():.3f})"
        print(f"| {name} | {spread} | {theirs.mean():.3f} | {np.median(ratios):.1f} |")


if __name__ == "__main__":
    main()
