"""Make a dataset from a table's label, positive class and features."""

from collections.abc import Iterable
from numbers import Integral
from typing import Literal

import numpy as np

from ..arrays import Bools, Floats
from ..data.dataset import Dataset
from ..data.labels import EMPTY_CLASS, Counts, main_classes, propose_positive
from .classes import find_classes
from .features import check_features, coded_words, feature_values, sort_features
from .formats import read_table
from .labels import choose_label
from .phrases import listed, quoted, rows_named
from .roles import Roles, with_roles
from .rows import FILL_ADVICE, class_sizes, complete_rows, cost_of_gaps, usable_rows
from .source import Source
from .table import ColumnKey, Options, Table


def read_dataset(
    path_or_file: Source,
    *,
    label: ColumnKey | None = None,
    positive: object = None,
    features: Iterable[ColumnKey] | None = None,
    code_text: bool = False,
    fill_gaps: bool | Literal["never"] = False,
    id: ColumnKey | None = None,
    split: ColumnKey | None = None,
    scores: ColumnKey | None = None,
    text: ColumnKey | None = None,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read labelled points from a file. An argument that is None is guessed.

    Parameters
    ----------
    path_or_file : path, file object or bytes
        Delimited text, Excel, ARFF, KEEL, LIBSVM, MATLAB, NumPy, Parquet, Stata, SPSS, SAS or JSON.
    label, positive, features, code_text, fill_gaps, id, split, scores, text
        Which columns and class to use. See `select_dataset`.
    sheet, delimiter, decimal, header, encoding
        How the file is written. See `read_table`.

    Returns
    -------
    Dataset
        Its `notes` say what was guessed and dropped.

    Raises
    ------
    AmbiguousFileError
        If only the file's owner can tell how it is meant, or which column is the label.
    ValueError
        If the file cannot be used. The message names the cause and the cure.

    Examples
    --------
    >>> data = read_dataset(b"id;height;sick\\n1;1,62;no\\n2;1,8;YES\\n3;;no\\n")
    >>> data.feature_names, data.X.tolist(), data.y.tolist(), data.row_ids.tolist()
    (('height',), [[1.62], [1.8]], [False, True], [2, 3])
    """
    given = dict(locals())
    layout = {name: given.pop(name) for name in Options._fields if name in given}
    return select_dataset(read_table(given.pop("path_or_file"), **layout), **given)


def select_dataset(
    table: Table,
    *,
    label: ColumnKey | None = None,
    positive: object = None,
    features: Iterable[ColumnKey] | None = None,
    code_text: bool = False,
    fill_gaps: bool | Literal["never"] = False,
    id: ColumnKey | None = None,
    split: ColumnKey | None = None,
    scores: ColumnKey | None = None,
    text: ColumnKey | None = None,
) -> Dataset:
    """Pick a dataset out of a table. An argument that is None is guessed.

    Parameters
    ----------
    table : Table
    label : str or int, optional
        The column that holds the classes, by name or by position from 0.
    positive : str, number, bool or a list of them, optional
        The class or classes to retrieve, in any spelling. All others are negative.
    features : iterable of str or int, optional
        The feature columns, by name or by position from 0.
    code_text : bool, default=False
        Accept columns of words in `features`, and code their values 0, 1, ... in sorted order.
        In a table without numbers, this also makes all columns of repeating words features.
    fill_gaps : bool or "never", default=False
        Put the training rows' median in a feature's gaps, instead of dropping their rows. If
        dropping them would cost a class much, False asks first and "never" does not.
    id, split, scores : str or int, optional
        The columns that name the rows, that say "train" or "test", and that hold another model's
        scores. They become the dataset's `ids`, `split` and `scores`, and are never guessed. A
        column that is named like a split or like scores is still left out of the features.
    text : str or int, optional
        A column of messages. The 80 words that best tell the classes apart in the training rows
        are added to the features, as 1 or 0. Without a `split`, all rows count as training rows.

    Returns
    -------
    Dataset
        The rows that have a label and all the features. Its `notes` begin with the table's.

    Raises
    ------
    AmbiguousFileError
        If no label is named and several columns would do, or if gaps would cost a class much.
    ValueError
        If a column or class does not exist, or no feature, no row or only one class is left.
    """
    notes = list(table.notes)
    if len(table.columns) < 2:
        raise ValueError(
            "The table has only one column, but a label and a feature are needed. "
            "Add a column, or name the delimiter."
        )
    wanted = None if features is None else _feature_names(table, features)
    if wanted == () and text is None:
        raise ValueError("No feature is chosen. Choose at least one numeric column.")
    roles = Roles(
        *(None if key is None else table.name_of(key) for key in (id, split, scores, text))
    )
    label = None if label is None else table.name_of(label)
    for name in filter(None, roles):
        if roles.count(name) > 1 or name in (label, *(wanted or ())):
            raise ValueError(f"{quoted(name)} has two roles. Give each column one.")
    whole, table = table, roles.rest_of(table)
    if label is None:
        label, others = choose_label(table, wanted or ())
        also = f" It could also be {listed(others)}." if others else ""
        notes.append(f"The label is taken to be {quoted(label)}.{also}")
    if len(classes := table.classes(label)) == 1:
        raise ValueError(
            f"The label {quoted(label)} has only one class, {listed(list(classes))}. "
            "Choose another label, or add rows of a second class."
        )
    positives = [] if positive is None else find_classes(positive, classes, label)
    if wanted is None:
        wanted, feature_notes = sort_features(
            table, label, positives, code_text=code_text, has_text=bool(roles.text)
        )
        notes += feature_notes
        code_text = code_text or bool(wanted)
    if wanted or not roles.text:
        check_features(table, label, wanted, code_text)

    fills = bool(fill_gaps) and fill_gaps != "never"
    kept, row_notes = usable_rows(table, label, wanted, fills)
    notes += row_notes
    present = class_sizes(table, label, kept)
    if len(present) < 2:
        raise ValueError(
            f"The label {quoted(label)} has only one class in the rows without gaps, "
            f"{listed(list(present))}. Choose features with fewer gaps. {FILL_ADVICE}"
        )
    positives = positives or [_guess_positive(present, notes)]
    is_positive, labelled = _is_of_class(table, label, positives), complete_rows(table, label, ())
    notes += cost_of_gaps(is_positive[labelled], kept[labelled], may_ask=not fill_gaps)
    y = is_positive[kept]
    negatives = [name for name in present if name not in positives]
    if not y.any() or not negatives:
        raise ValueError(
            f"{'Every' if y.any() else 'No'} usable row is of class {listed(positives)}. "
            "Choose another positive class, or features with fewer gaps."
        )
    notes += _label_notes(table, label, present, positives, kept)
    if coded := [name for name in wanted if not table[name].is_numeric]:
        notes.append(f"Coded as 0, 1, … in sorted order: {listed(coded)}.")
    X = np.column_stack([np.empty((len(y), 0)), *(feature_values(table[n], kept) for n in wanted)])
    if answers := [name for name in wanted if name not in coded and table[name].is_answers]:
        notes.append(f"Yes and no were read as 1 and 0: {listed(answers)}.")
    notes += _leak_notes(X, y, wanted)
    signs = ((name, table[name].decimal + "%" * table[name].is_percent) for name in wanted)
    positive_name = " or ".join(positives)
    data = Dataset(
        X=X,
        y=y,
        feature_names=wanted,
        row_ids=table.row_ids[kept].astype(np.int64),
        notes=tuple(notes),
        class_names=(
            negatives[0] if len(negatives) == 1 else f"not {positive_name}",
            positive_name,
        ),
        codes=tuple((name, coded_words(table[name], kept)) for name in coded),
        gaps=np.isnan(X) if fills else None,
        notation=tuple((name, each) for name, each in signs if each),
    )
    data = with_roles(data, whole, kept, roles)
    data = data.prepared(np.ones(len(y), bool) if data.split is None else ~data.split)
    if roles.text and not data.words:
        raise ValueError(f"{quoted(roles.text)} has too few words. Choose another column of text.")
    return data


def _feature_names(table: Table, features: Iterable[ColumnKey]) -> tuple[str, ...]:
    keys = [features] if isinstance(features, str | Integral) else features
    return tuple(dict.fromkeys(table.name_of(key) for key in keys))


def _guess_positive(classes: Counts, notes: list[str]) -> str:
    name, why = propose_positive(classes)
    rest = f", against the other {len(classes) - 1:,}" if len(classes) > 2 else ""
    notes.append(f"The positive class is taken to be {quoted(name)}, {why}{rest}.")
    return name


def _is_of_class(table: Table, label: str, classes: list[str]) -> Bools:
    names, codes = table[label].classes
    wanted = set(classes)
    return np.isin(codes, [code for code, name in enumerate(names) if name in wanted])


def _label_notes(
    table: Table, label: str, classes: Counts, positives: list[str], kept: Bools
) -> list[str]:
    """Say how cells of the label were counted that are not plainly of one class."""
    if EMPTY_CLASS in classes:
        side = "positive" if EMPTY_CLASS in positives else "negative"
        return [f"The rows in which {quoted(label)} is empty count as {side}."]
    main = main_classes(classes)
    if stray := [name for name in classes if name not in main and name not in positives]:
        rows = table.row_ids[kept & _is_of_class(table, label, stray)]
        return [
            f"Rare or stray values in {quoted(label)} count as negative: {listed(stray)}, "
            f"in {rows_named(rows)}."
        ]
    return []


def _leak_notes(X: Floats, y: Bools, names: tuple[str, ...]) -> list[str]:
    separating = [
        name
        for name, values in zip(names, X.T, strict=True)
        if values[y].min() > values[~y].max() or values[y].max() < values[~y].min()
    ]
    # Two of the three ways to order three rows separate them.
    if not separating or len(y) <= 3:
        return []
    subject = listed(separating) if len(separating) == 1 else f"each of {listed(separating)}"
    return [
        f"Warning: {subject} alone separates the classes perfectly. "
        "Leave out a feature that gives the label away."
    ]
