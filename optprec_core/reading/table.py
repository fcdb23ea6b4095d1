"""The contents of a file, before any column has a role."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from ..data.dataset import Dataset
from ..data.labels import fold
from .column import Column
from .phrases import listed, quoted
from .spelling import trim

ColumnKey = str | int


class Options(NamedTuple):
    """The arguments of `read_table`."""

    sheet: str | int | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    like: Dataset | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of equal length, as `read_table` returns them.

    Attributes
    ----------
    column_names : tuple of str
        Distinct names. A column that has none in the file is "column 0", "column 1", ...
    columns : tuple of Column
    row_ids : ndarray of shape (n_rows,)
        The line of a text file, the row of a sheet, or else the record, counted from 1.
    notes : tuple of str
        What was guessed or skipped in reading, a sentence each.
    sheets : tuple of str
        The sheets of a workbook; empty for other files.
    sheet : str or None
        The sheet that was read.
    declared_label : str or None
        The label column, in formats that mark it.
    declared_unused : tuple of str
        The columns that the format marks as neither the label nor a feature.
    usually_ends_with_label : bool
        Whether it is the format's custom to put the label last.
    delimiter : str or None
        What separates the cells of a text file.
    misfits : ndarray of bool, or None
        The rows whose cells do not fit the columns. Only a file to rank keeps them.
    """

    column_names: tuple[str, ...]
    columns: tuple[Column, ...] = field(repr=False)
    row_ids: Ints = field(repr=False)
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    declared_label: str | None = None
    declared_unused: tuple[str, ...] = ()
    usually_ends_with_label: bool = False
    delimiter: str | None = None
    misfits: Bools | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not len(self) or not self.columns:
            raise ValueError("The file has no rows of data. Give it one row for each object.")

    def __len__(self) -> int:
        return len(self.row_ids)

    def __getitem__(self, key: ColumnKey) -> Column:
        return self.columns[self.column_names.index(self.name_of(key))]

    def noting(self, *notes: str) -> "Table":
        """The table with these notes before its own."""
        return replace(self, notes=(*notes, *self.notes))

    def without(self, names: Collection[str | None]) -> "Table":
        """The table less these columns."""
        kept = tuple(name for name in self.column_names if name not in names)
        columns = dict(zip(self.column_names, self.columns, strict=True))
        label = self.declared_label if self.declared_label in kept else None
        others = tuple(columns[name] for name in kept)
        return replace(self, column_names=kept, columns=others, declared_label=label)

    def name_of(self, key: ColumnKey) -> str:
        """Find a column by its name, in any case, or by its position from 0."""
        names = self.column_names
        if key in names:
            return str(key)
        text = fold(str(key))
        alike = [] if isinstance(key, Integral) else [name for name in names if fold(name) == text]
        if len(alike) == 1:
            return alike[0]
        if text.removeprefix("-").isdecimal() and -len(names) <= int(text) < len(names):
            return names[int(text)]
        raise ValueError(
            f"There is no column {quoted(key)}. Name one of {listed(names, 12)}, "
            f"or give a position from 0 to {len(names) - 1}."
        )

    def classes(self, label: ColumnKey) -> dict[str, int]:
        """Count the rows of each class.

        Parameters
        ----------
        label : str or int
            The column that holds the classes.

        Returns
        -------
        dict
            Rows by class name, numbers first and then words, each sorted. Spellings that differ
            only in case, spaces or quotes are one class, as are 1, true and yes. Rows without a
            label are not counted, unless all other rows have the same one.
        """
        names, codes = self[label].classes
        return dict(zip(names, np.bincount(codes[codes >= 0]).tolist(), strict=True))


def distinct_names(names: Sequence[str]) -> tuple[str, ...]:
    """Tidy column names, fill in the empty ones and number the repeated ones."""
    tidy = [" ".join(unicodedata.normalize("NFC", trim(name)).split()) for name in names]
    given = set(tidy)
    result: dict[str, None] = {}
    for position, name in enumerate(tidy):
        stem = candidate = name or f"column {position}"
        copy = 1
        while candidate in result or (candidate != name and candidate in given):
            copy += 1
            candidate = f"{stem} ({copy})"
        result[candidate] = None
    return tuple(result)
