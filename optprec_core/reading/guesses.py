"""Guess the label, the positive class and the features as a person would."""

from ..labels import conventional_positive, propose_positive
from .features import sort_features
from .identifiers import is_identifier
from .labels import choose_label, plausible_labels
from .names import LABEL_NAMES
from .phrases import quoted
from .rows import class_sizes, complete_rows
from .table import ColumnKey, Table

__all__ = [
    "LABEL_NAMES",
    "conventional_positive",
    "guess_features",
    "guess_label",
    "guess_positive",
    "is_identifier",
    "plausible_labels",
    "sort_features",
]


def guess_label(table: Table) -> str:
    """Choose the column that most looks like the label, by its name, its place and its classes.

    Parameters
    ----------
    table : Table

    Returns
    -------
    str
        A column name.

    Raises
    ------
    AmbiguousFileError
        If several columns would do. Its `choices` hold them, likeliest first.
    ValueError
        If no column looks like a label.
    """
    return choose_label(table)[0]


def guess_positive(table: Table, label: ColumnKey) -> str:
    """Choose the class to retrieve: a conventional one such as 1 or yes, else the rarest.

    A class with fewer than ten usable rows is passed over, if two others are larger.

    Parameters
    ----------
    table : Table
    label : str or int
        The label column, by name or by position from 0.

    Returns
    -------
    str
        A key of ``table.classes(label)``. Of equally rare classes it is the last.
    """
    label = table.name_of(label)
    classes = table.classes(label)
    if not classes:
        raise ValueError(f"The label column {quoted(label)} is empty. Choose another label.")
    usable = class_sizes(table, label, complete_rows(table, label, guess_features(table, label)))
    return propose_positive(usable if len(usable) > 1 else classes)[0]


def guess_features(table: Table, label: ColumnKey) -> tuple[str, ...]:
    """Choose the numeric columns, except the label, ids, counters, dates and those full of gaps.

    If there are none, choose the columns that hold two words, such as y and n.

    Parameters
    ----------
    table : Table
    label : str or int
        The label column, by name or by position from 0.

    Returns
    -------
    tuple of str
        Column names in the file's order; empty if none will do.
    """
    return sort_features(table, label)[0]
