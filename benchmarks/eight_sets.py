"""The eight public datasets on which quality is measured, read without the library's reader."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class _Source(NamedTuple):
    path: str
    features: slice
    label: int
    positives: list[Any]
    separator: str = ","
    header: int | None = None


_SOURCES = {
    "imports85": _Source("paper/imports-85.data", slice(1, 26), 0, [-3, -2, -1, 0]),
    "glass": _Source("paper/glass.data", slice(1, 10), 10, [1]),
    "sonar": _Source("paper/sonar.all-data", slice(0, 60), 60, ["M"]),
    "mammography": _Source("retrieval/mammography.csv", slice(0, 6), 6, ["'1'"]),
    "wilt": _Source("retrieval/wilt.csv", slice(0, 5), 5, [2], header=0),
    "abalone": _Source("retrieval/abalone.csv", slice(1, 8), 8, [7]),
    "ecoli": _Source("retrieval/ecoli.data", slice(1, 8), 8, ["imU"], r"\s+"),
    "haberman": _Source("retrieval/haberman.csv", slice(0, 3), 3, [2]),
}
NAMES = tuple(_SOURCES)


def load(folder: Path, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the features and the positives' mask. Categories are coded in sorted order."""
    source = _SOURCES[name]
    table = pd.read_csv(
        folder / source.path, sep=source.separator, header=source.header, na_values="?"
    ).dropna()
    columns = [
        values if pd.api.types.is_numeric_dtype(values) else pd.factorize(values, sort=True)[0]
        for _, values in table.iloc[:, source.features].items()
    ]
    y = table.iloc[:, source.label].isin(source.positives).to_numpy()
    return np.column_stack(columns).astype(float), y
