"""Make a dataset from a table's label, positive class and features."""

from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral

import numpy as np

from ..arrays import Bools, Floats
from ..dataset import Dataset
from .column import Column, fold, number_name
from .formats import read_table
from .guesses import (
    conventional_positive,
    guess_positive,
    plausible_labels,
    sort_features,
)
from .phrases import counted, listed, quoted, rows_named
from .source import Source
from .table import ColumnKey, Table

_SYNONYMS = ({"1", "true", "yes"}, {"0", "false", "no"})


def read_dataset(
    path_or_file: Source,
    *,
    label: ColumnKey | None = None,
    positive: object = None,
    features: Iterable[ColumnKey] | None = None,
    code_text: bool = False,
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
        Delimited text, Excel, ARFF, KEEL, LIBSVM, MATLAB, NumPy, Parquet or JSON records.
    label, positive, features, code_text
        Which columns and class to use. See `select_dataset`.
    sheet, delimiter, decimal, header, encoding
        How the file is written. See `read_table`.

    Returns
    -------
    Dataset
        Its `notes` say what was guessed and dropped.

    Raises
    ------
    ValueError
        If the file cannot be used. The message names the cause and the cure.

    Examples
    --------
    >>> data = read_dataset(b"id;height;sick\\n1;1,62;no\\n2;1,8;YES\\n3;;no\\n")
    >>> data.feature_names, data.X.tolist(), data.y.tolist(), data.row_ids.tolist()
    (('height',), [[1.62], [1.8]], [False, True], [2, 3])
    """
    table = read_table(
        path_or_file,
        sheet=sheet,
        delimiter=delimiter,
        decimal=decimal,
        header=header,
        encoding=encoding,
    )
    return select_dataset(
        table, label=label, positive=positive, features=features, code_text=code_text
    )


def select_dataset(
    table: Table,
    *,
    label: ColumnKey | None = None,
    positive: object = None,
    features: Iterable[ColumnKey] | None = None,
    code_text: bool = False,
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

    Returns
    -------
    Dataset
        The rows that have a label and all the features. Its `notes` begin with the table's.

    Raises
    ------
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
    label = _guess_label(table, wanted or (), notes) if label is None else table.name_of(label)
    if wanted is None:
        wanted, feature_notes = sort_features(table, label)
        notes += feature_notes
    _check_features(table, label, wanted, code_text)

    class_names, codes = table[label].classes
    kept = _complete_rows(table, label, wanted, notes)
    present = [class_names[code] for code in np.unique(codes[kept])]
    if len(present) < 2:
        where = "" if len(class_names) < 2 else " in the rows without gaps"
        raise ValueError(
            f"The label {quoted(label)} has only one class{where}, {quoted(present[0])}. "
            "Choose another label, or add rows of a second class."
        )
    positives = _positive_classes(table, label, positive, notes)
    y = np.isin(codes[kept], [class_names.index(name) for name in positives])
    negatives = [name for name in present if name not in positives]
    if not y.any() or not negatives:
        raise ValueError(
            f"{'Every' if y.any() else 'No'} usable row is of class {listed(positives)}. "
            "Choose another positive class, or features with fewer gaps."
        )
    if coded := [name for name in wanted if not table[name].is_numeric]:
        notes.append(f"Coded as 0, 1, … in sorted order: {listed(coded)}.")
    positive_name = " or ".join(positives)
    return Dataset(
        X=np.column_stack([_feature_values(table[name], kept) for name in wanted]),
        y=y,
        feature_names=wanted,
        row_ids=table.row_ids[kept].astype(np.int64),
        notes=tuple(notes),
        class_names=(
            negatives[0] if len(negatives) == 1 else f"not {positive_name}",
            positive_name,
        ),
    )


def _feature_names(table: Table, features: Iterable[ColumnKey]) -> tuple[str, ...]:
    keys = [features] if isinstance(features, str | Integral) else features
    names = tuple(dict.fromkeys(table.name_of(key) for key in keys))
    if not names:
        raise ValueError("No feature is chosen. Choose at least one numeric column.")
    return names


def _guess_label(table: Table, features: tuple[str, ...], notes: list[str]) -> str:
    scores = {name: s for name, s in plausible_labels(table).items() if name not in features}
    if not scores:
        raise ValueError(
            "No column looks like a label, with a few classes that repeat. "
            f"Add one, or name the label among {listed(table.column_names)}."
        )
    label, *others = scores
    rivals = [name for name in others if scores[name] >= max(1, scores[label] - 5)]
    also = f" It could also be {listed(rivals)}." if rivals else ""
    notes.append(f"The label is taken to be {quoted(label)}.{also}")
    return label


def _check_features(table: Table, label: str, names: tuple[str, ...], code_text: bool) -> None:
    if not names:
        raise ValueError(
            f"No numeric feature is left beside the label {quoted(label)}, ids and counters. "
            "Add a column of numbers, or check the delimiter and the decimal mark."
        )
    if label in names:
        raise ValueError(f"{quoted(label)} is the label. Leave it out of the features.")
    for name in names:
        column = table[name]
        if column.is_numeric or (code_text and column.is_text.any()):
            continue
        if not column.is_text.any():
            raise ValueError(f"Column {quoted(name)} is empty. Leave it out of the features.")
        row = int(column.is_text.argmax())
        raise ValueError(
            f"Column {quoted(name)} is not numeric: row {table.row_ids[row]} holds "
            f"{quoted(column.word(row))}. Leave it out of the features, or pass code_text=True."
        )


def _complete_rows(table: Table, label: str, features: tuple[str, ...], notes: list[str]) -> Bools:
    kept = np.ones(len(table), dtype=bool)
    with_gaps, slips = [], []
    for name in (label, *features):
        column = table[name]
        is_measured = name != label and column.is_numeric
        has_value = np.isfinite(column.numbers) if is_measured else column.classes[1] >= 0
        if not has_value.all():
            kept &= has_value
            with_gaps.append(name)
        if is_measured and column.is_text.any():
            rows = np.flatnonzero(column.is_text)
            slips.append(
                f"Text in {quoted(name)}, such as {quoted(column.word(int(rows[0])))}, counts as "
                f"missing: {rows_named(table.row_ids[rows])}."
            )
    if not kept.any():
        raise ValueError(
            f"Every row lacks a value in {listed(with_gaps)}. Choose columns with fewer gaps."
        )
    if with_gaps:
        dropped = table.row_ids[~kept]
        notes += slips[:5]
        notes.append(
            f"Dropped {counted(len(dropped), 'row')} with a missing value in {listed(with_gaps)}: "
            f"{rows_named(dropped)}."
        )
    return kept


def _feature_values(column: Column, kept: Bools) -> Floats:
    if column.is_numeric:
        return column.numbers[kept]
    return np.unique(column.classes[1][kept], return_inverse=True)[1].astype(np.float64)


def _positive_classes(table: Table, label: str, positive: object, notes: list[str]) -> list[str]:
    classes = table.classes(label)
    if positive is None:
        name = guess_positive(table, label)
        if conventional_positive(classes):
            why = "by convention"
        elif list(classes.values()).count(classes[name]) > 1:
            why = "the last of the equally rare classes"
        else:
            why = "the rarer class" if len(classes) == 2 else "the rarest class"
        rest = f", against the other {len(classes) - 1:,}" if len(classes) > 2 else ""
        notes.append(f"The positive class is taken to be {quoted(name)}, {why}{rest}.")
        return [name]
    values = [positive]
    if isinstance(positive, Iterable) and not isinstance(positive, str | bytes):
        values = list(positive)
    if not values:
        raise ValueError(f"No positive class is chosen. Choose among {listed(list(classes))}.")
    return list(dict.fromkeys(_find_class(value, classes, label) for value in values))


def _find_class(value: object, classes: dict[str, int], label: str) -> str:
    names = {fold(name): name for name in classes}
    text = fold(str(value))
    spellings = [text]
    with suppress(ValueError):
        spellings.append(number_name(float(text.replace(",", ".").replace("−", "-"))))
    spellings += [word for words in _SYNONYMS if spellings[-1] in words for word in sorted(words)]
    for spelling in spellings:
        if spelling in names:
            return names[spelling]
    raise ValueError(
        f"The label {quoted(label)} has no class {quoted(value)}. "
        f"Choose the positive class among {listed(list(classes), 12)}."
    )
