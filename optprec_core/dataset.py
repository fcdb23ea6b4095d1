"""Labelled points, wherever they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    """

    X: Floats
    y: Bools
    feature_names: tuple[str, ...]
    row_ids: Ints
    notes: tuple[str, ...] = ()
    class_names: tuple[str, str] = ("negative", "positive")

    def __len__(self) -> int:
        return len(self.y)

    def subset(self, rows: Bools | Ints) -> "Dataset":
        """Keep the chosen rows, with their ids."""
        return replace(self, X=self.X[rows], y=self.y[rows], row_ids=self.row_ids[rows])

    def columns(self, names: Sequence[str]) -> "Dataset":
        """Keep the features with these names, in this order."""
        positions = [self.feature_names.index(name) for name in names]
        return replace(self, X=self.X[:, positions], feature_names=tuple(names))
