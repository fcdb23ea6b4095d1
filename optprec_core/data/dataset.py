"""Labelled points, wherever they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, FrozenArrays, Ints
from .preparation import components, medians
from .words import presence, telling_words, words_in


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
    faces : ndarray or None
        What each object looks like: its text, from the column `text_name`, or else its picture
        as bytes. A picture that is all 0 stands for none.
    words : tuple of str
        The last features are 1 for a text that holds each of these, and else 0.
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
    faces: np.ndarray | None = None
    text_name: str = ""
    words: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.y)

    @property
    def is_wide(self) -> bool:
        """Whether it has more features than objects, so that a line can fit almost any labels."""
        return self.X.shape[1] > len(self)

    def subset(self, rows: Bools | Ints) -> "Dataset":
        """Keep the chosen rows, with their ids."""
        return replace(self, **{name: array[rows] for name, array in self._by_row().items()})

    def extended(self, X: Floats, y: Bools, row_ids: Ints) -> "Dataset":
        """Add objects, which have no id or score of the owner's, and are not held out."""
        new: dict[str, Any] = {"X": X, "y": y, "row_ids": row_ids}
        nothing = {"ids": "", "split": False, "gaps": False, "faces": "" if self.text_name else 0}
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
        """Take its words, its gaps' medians and its principal components from these rows alone."""
        if self.text_name and self.faces is not None:
            messages, rows = list(map(words_in, self.faces)), np.arange(len(self))[training]
            words = telling_words([messages[row] for row in rows], self.y[rows]) or self.words
            numbers = replace(self.without_words(), text_name="").prepared(training)
            return replace(numbers, text_name=self.text_name).with_words(words, messages)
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

    def without_words(self) -> "Dataset":
        """Keep the features that are columns of its file."""
        n = self.X.shape[1] - len(self.words)
        return replace(self, X=self.X[:, :n], feature_names=self.feature_names[:n], words=())

    def with_words(
        self, words: tuple[str, ...], messages: list[list[str]] | None = None
    ) -> "Dataset":
        """Make these its words. `messages` spares splitting its texts again."""
        assert self.faces is not None
        plain = self.without_words()
        # Two features would be taken for a plane to draw on.
        words = words[: -1 if len(plain.feature_names) + len(words) == 2 else None]
        names = (f"{word} (word)" if word in plain.feature_names else word for word in words)
        X = np.hstack([plain.X, presence(messages or list(map(words_in, self.faces)), words)])
        return replace(plain, X=X, feature_names=(*plain.feature_names, *names), words=words)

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
