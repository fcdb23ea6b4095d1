"""What differs between two runs: their points, and the stage at which they part."""

from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..cascade.stage import Stage
from ..data.dataset import Dataset
from .run import Run


class PointChanges(NamedTuple):
    """The ids of the objects that are new, gone, elsewhere, of the other class, or as they were."""

    added: Ints
    erased: Ints
    moved: Ints
    flipped: Ints
    same: Ints


class Parting(NamedTuple):
    """At `stage` they have another boundary, remove another negative, or only one of them ends."""

    stage: int
    how: Literal["boundary", "removal", "end"]


def point_changes(before: Dataset, after: Dataset) -> PointChanges:
    """Compare by id. What a split decides, such as the median in a gap, is no change."""
    ids, old, new = np.intersect1d(before.row_ids, after.row_ids, return_indices=True)
    first, second = _as_given(before)[old], _as_given(after)[new]
    moved = ~((first == second) | (np.isnan(first) & np.isnan(second))).all(axis=1)
    flipped = before.y[old] != after.y[new]
    added, erased = (np.setdiff1d(data.row_ids, ids) for data in (after, before))
    return PointChanges(added, erased, ids[moved], ids[flipped], ids[~moved & ~flipped])


def _as_given(data: Dataset) -> Floats:
    values = data.without_words().X if data.unprojected is None else data.unprojected
    if data.gaps is not None:
        values = np.where(data.gaps, np.nan, values)
    if data.unprojected is None:
        return values
    by_hand = np.isnan(data.unprojected[:, :1])
    return np.hstack([values, np.where(by_hand, data.X, np.nan)])


def parting(first: Run, second: Run) -> Parting | None:
    """Where two runs first differ, or None if they have the same stages."""
    if not _same_features(first, second):
        return Parting(0, "boundary")
    for one, other in zip(first.stages, second.stages, strict=False):
        if not np.allclose(_boundary(one), _boundary(other), rtol=1e-6, atol=1e-9):
            return Parting(one.index, "boundary")
        if one.removed is None or other.removed is None:
            return None if one.removed == other.removed else Parting(one.index, "end")
        if first.id(one.removed) != second.id(other.removed):
            return Parting(one.index, "removal")
    return None


def _same_features(first: Run, second: Run) -> bool:
    if first.training.words != second.training.words:
        return False
    one, other = first.feature_map, second.feature_map
    if one is None or other is None:
        return one is other
    return one.gamma == other.gamma and np.array_equal(one.landmarks, other.landmarks)


def _boundary(stage: Stage) -> Floats:
    """The same whatever the width of its margin."""
    length = np.linalg.norm(stage.weights)
    return np.append(stage.weights, stage.threshold) / length if length else np.zeros(1)
