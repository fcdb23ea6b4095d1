"""A researcher's two files: labelled rows with a model's scores, and new ones."""

import numpy as np
import pandas as pd
from sklearn.svm import SVC

FEATURES = ["a", "b"]


def _rows(n, seed):
    rng = np.random.default_rng(seed)
    label = (rng.random(n) < 0.12).astype(int)
    X = (rng.normal(size=(n, 2)) + 1.6 * label[:, None]).round(3)
    return pd.DataFrame(
        {"case": [f"P-{i:04}" for i in range(n)], "a": X[:, 0], "b": X[:, 1], "label": label}
    )


def training_rows():
    rows = _rows(600, 0)
    rows["split"] = np.where(rows.index % 3, "train", "test")
    train = rows[rows.split == "train"]
    model = SVC().fit(train[FEATURES], train.label)
    return rows.assign(svm_score=model.decision_function(rows[FEATURES]).round(6))


def new_rows():
    """In another order of columns, with ids that look like numbers, and a gap."""
    rows = _rows(80, 1)[["b", "case", "a"]]
    rows.loc[5, "b"] = np.nan
    return rows.assign(case=rows.case.str.removeprefix("P-"))
