"""Labelled points, wherever they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .arrays import Bools, Floats, FrozenArrays, Ints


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

    def __len__(self) -> int:
        return len(self.y)

    def subset(self, rows: Bools | Ints) -> "Dataset":
        """Keep the chosen rows, with their ids."""
        return replace(self, **{name: array[rows] for name, array in self._by_row().items()})

    def extended(self, X: Floats, y: Bools, row_ids: Ints) -> "Dataset":
        """Add objects, which have no id or score of the owner's, and are not held out."""
        new: dict[str, Any] = {"X": X, "y": y, "row_ids": row_ids}
        for name, nothing in (("ids", ""), ("split", False), ("scores", np.nan)):
            new[name] = np.full(len(y), nothing, object if name == "ids" else None)
        grown: dict[str, Any] = {k: np.concatenate([v, new[k]]) for k, v in self._by_row().items()}
        return replace(self, **grown)

    def moved(self, X: Floats) -> "Dataset":
        """Put the objects elsewhere. Another model's score does not hold for one that has moved."""
        if self.scores is None:
            return replace(self, X=X)
        return replace(self, X=X, scores=np.where((X == self.X).all(axis=1), self.scores, np.nan))

    def _by_row(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def columns(self, names: Sequence[str]) -> "Dataset":
        """Keep the features with these names, in this order."""
        positions = [self.feature_names.index(name) for name in names]
        return replace(self, X=self.X[:, positions], feature_names=tuple(names))
