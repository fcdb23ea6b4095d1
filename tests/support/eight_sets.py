"""The eight public datasets on which quality is measured."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from optprec_core.comparison.datasets import PAPER_SETS, load_paper_set


class _Source(NamedTuple):
    path: str
    features: slice
    label: int
    positives: list[Any]
    separator: str = ","
    header: int | None = None


_SOURCES = {
    "mammography": _Source("retrieval/mammography.csv", slice(0, 6), 6, ["'1'"]),
    "wilt": _Source("retrieval/wilt.csv", slice(0, 5), 5, [2], header=0),
    "abalone": _Source("retrieval/abalone.csv", slice(1, 8), 8, [7]),
    "ecoli": _Source("retrieval/ecoli.data", slice(1, 8), 8, ["imU"], r"\s+"),
    "haberman": _Source("retrieval/haberman.csv", slice(0, 3), 3, [2]),
}
_PAPER_NAMES = {name.lower(): name for name in PAPER_SETS}
NAMES = (*_PAPER_NAMES, *_SOURCES)


def load(folder: Path, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the features and the positives' mask."""
    if name in _PAPER_NAMES:
        data = load_paper_set(_PAPER_NAMES[name], folder)
        return data.X.copy(), data.y.copy()
    source = _SOURCES[name]
    table = pd.read_csv(folder / source.path, sep=source.separator, header=source.header)
    y = table.iloc[:, source.label].isin(source.positives).to_numpy()
    return np.ascontiguousarray(table.iloc[:, source.features], float), y
