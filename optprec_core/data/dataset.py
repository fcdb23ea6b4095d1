"""Labelled points, wherever they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays, Ints
from .preparation import components, medians


@dataclass(frozen=True, eq=False)
class Dataset(FrozenArrays):
    """Objects to rank, each a positive or a negative.

    Attributes
    ----------
    X : ndarray of shape (n_objects, n_features)
        Finite feature values.
    y : ndarray of shape (n_objects,)
        True for the positives, the class to retrieve.
    feature_names : tuple of str
    row_ids : ndarray of shape (n_objects,)
        A distinct positive integer for each object. For a file it is the number by which its
        owner finds the row: the line of a text file or the row of a sheet, counted from 1.
    notes : tuple of str
        What was guessed or dropped on the way, a sentence each.
    class_names : (str, str)
        What the negatives and the positives are called, in that order.
    ids : ndarray of str, or None
        What the owner calls each object, from the column `id_name`. "" stands for no id.
    split : ndarray of bool, or None
        True for the objects that the owner holds out.
    scores : ndarray or None
        Another model's scores, high first, from the column `score_name`. NaN stands for none.
    codes : tuple of (feature, words)
        For each feature that was coded from words, those that became 0, 1, ...
    notation : tuple of (feature, signs)
        The decimal mark and the percent sign with which its file writes a feature, if any.
    gaps : ndarray of bool, or None
        The features' cells that were filled with a median. None where gaps are not to be filled.
    unprojected : ndarray or None
        The features, where X holds their principal components. NaN for a point placed by hand.
    """

    X: Floats
    y: Bools
    feature_names: tuple[str, ...]
    row_ids: Ints
    notes: tuple[str, ...] = ()
    class_names: tuple[str, str] = ("negative", "positive")
    ids: np.ndarray | None = None
    id_name: str = ""
    split: Bools | None = None
    scores: Floats | None = None
    score_name: str = ""
    codes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    notation: tuple[tuple[str, str], ...] = ()
    gaps: Bools | None = None
    unprojected: Floats | None = None

    def __len__(self) -> int:
        return len(self.y)

    def subset(self, rows: Bools | Ints) -> "Dataset":
        """Keep the chosen rows, with their ids."""
        return replace(self, **{name: array[rows] for name, array in self._by_row().items()})

    def extended(self, X: Floats, y: Bools, row_ids: Ints) -> "Dataset":
        """Add objects, which have no id or score of the owner's, and are not held out."""
        new: dict[str, Any] = {"X": X, "y": y, "row_ids": row_ids}
        nothing = {"ids": "", "split": False, "gaps": False}
        for name, old in self._by_row().items():
            if name not in new:
                new[name] = np.full((len(y), *old.shape[1:]), nothing.get(name, np.nan), old.dtype)
            new[name] = np.concatenate([old, new[name]])
        return replace(self, **new)

    def moved(self, X: Floats) -> "Dataset":
        """Put the objects elsewhere. What a file said of one that has moved no longer holds."""
        stays, changes = (X == self.X).all(axis=1), dict[str, Any]()
        if self.scores is not None:
            changes["scores"] = np.where(stays, self.scores, np.nan)
        if self.unprojected is not None:
            changes["unprojected"] = np.where(stays[:, None], self.unprojected, np.nan)
        if self.gaps is not None:
            changes["gaps"] = self.gaps & stays[:, None]
        return replace(self, X=X, **changes)

    def prepared(self, training: Bools | Ints) -> "Dataset":
        """Take the medians in its gaps, and its principal components, from these rows alone."""
        values = self.X if self.unprojected is None else self.unprojected
        if self.gaps is not None and self.gaps.any():
            values = np.where(self.gaps, self.subset(training).medians(), values)
        if self.unprojected is None:
            return self if values is self.X else replace(self, X=values)
        known = ~np.isnan(values[:, 0])
        if not known[training].any():
            return self
        X, names = components(values, values[training][known[training]])
        # A component's sign is arbitrary: keep the picture from flipping.
        X *= np.where(np.nansum((X * self.X[:, :2])[training], axis=0) < 0, -1, 1)
        X[~known] = self.X[~known, :2]
        return replace(self, X=X, feature_names=names, unprojected=values)

    def projected(self) -> "Dataset":
        """Replace the features by the first two principal components of all rows."""
        X, names = components(self.X, self.X)
        return replace(self, X=X, feature_names=names, unprojected=self.X, codes=(), notation=())

    def medians(self) -> Floats:
        """Each feature's median, without its filled gaps. For coded words it is one of them."""
        values = self.X if self.unprojected is None else self.unprojected
        coded = [j for j, name in enumerate(self.feature_names) if name in dict(self.codes)]
        return medians(values if self.gaps is None else np.where(self.gaps, np.nan, values), coded)

    def _by_row(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def columns(self, names: Sequence[str]) -> "Dataset":
        """Keep the features with these names, in this order."""
        positions = [self.feature_names.index(name) for name in names]
        gaps = None if self.gaps is None else self.gaps[:, positions]
        return replace(self, X=self.X[:, positions], feature_names=tuple(names), gaps=gaps)
