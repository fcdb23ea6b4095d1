"""Guess the label, the positive class and the features as a person would."""

import re

import numpy as np

from .column import fold
from .phrases import listed, quoted
from .table import ColumnKey, Table

LABEL_NAMES = frozenset(
    {"label", "labels", "class", "classes", "target", "targets", "y", "outcome", "diagnosis"}
    | {"klasse", "classe", "clase", "gt", "truth", "relevant"}
)
_LABEL_WORDS = LABEL_NAMES | frozenset(
    {"species", "type", "category", "group", "result", "response", "status", "variety", "is"}
    | {"survived", "churn", "fraud", "spam", "default", "admitted", "admit", "positive", "output"}
    | {"purchased", "passed", "disease", "anomaly", "outlier"}
)
_BYSTANDER_WORDS = frozenset({"split", "fold", "set", "note", "notes", "comment", "comments"})
_POSITIVE_WORDS = (
    *("yes", "true", "positive", "pos", "+", "ja", "oui", "sí", "si", "wahr", "vrai", "verdadero"),
    *("relevant", "malignant", "spam", "fraud", "present"),
)
_POSITIVE_OF_PAIR = {("n", "y"): "y", ("f", "t"): "t", ("n", "p"): "p"}
_ID_NAME = re.compile(
    r"(.* )?(id|uid|uuid)|id .*|index|idx|rowid|#|unnamed \d+|index level \d+|rownames"
    r"|(row|case|sample|record|serial|subject|patient|obs|sl|s)( code)? (no|nr|num|number|names?)"
)
_COUNTER_NAME = re.compile(r"row|obs|case|sample|record|subject|patient|number|key|no|nr|n|i")
_DATE_NAME = re.compile(r"(.* )?(date|datum|datetime|timestamp)")
_COORDINATE_NAME = re.compile(r"[a-z]\d*|(feature|f|x) ?\d+")
_MOST_CLASSES = 50
# A shorter run of whole numbers may well be a measurement.
_SHORTEST_COUNTER = 20


def _words(name: str) -> str:
    """Split a name like "PassengerId" or "passenger_id" into lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def is_identifier(table: Table, name: str) -> bool:
    """Whether a numeric column names or counts the rows, and so measures nothing."""
    numbers = table[name].numbers
    numbers = numbers[np.isfinite(numbers)]
    if len(numbers) < 2 or (numbers != np.round(numbers)).any():
        return False
    words = _words(name)
    if _ID_NAME.fullmatch(words):
        return True
    ordered = np.unique(numbers)
    if len(ordered) < len(numbers):
        return False
    is_first = name == table.column_names[0]
    is_run = ordered[-1] - len(ordered) + 1 == ordered[0]
    counts_up = is_run and ordered[0] in (0, 1) and bool((numbers == ordered).all())
    is_long = len(numbers) >= _SHORTEST_COUNTER
    if re.fullmatch(r"column \d+", name):
        is_row_name = is_first and not table.column_names[-1].startswith("column ")
        is_serial = is_first and is_long and (is_run or ordered[0] >= 1000)
        return bool(is_row_name or is_serial or (counts_up and len(numbers) >= 8))
    if _COUNTER_NAME.fullmatch(words):
        return bool(is_run or (is_first and is_long))
    # R calls the row names that it reads back "X".
    is_coordinate = name != "X" and _COORDINATE_NAME.fullmatch(words)
    return bool(is_long and not is_coordinate and (counts_up or (is_run and is_first)))


def plausible_labels(table: Table) -> dict[str, float]:
    """Score the columns that could hold classes, best first."""
    names = table.column_names
    if table.declared_label is not None:
        return {table.declared_label: 0.0}
    scores = {}
    is_leading = True
    for name, column in zip(names, table.columns, strict=True):
        score = _label_score(table, name)
        if score is not None:
            scores[name] = score + (3 if name == names[-1] else 1 if is_leading else 0)
        if is_leading and (score is not None or column.is_numeric):
            is_leading = score is None and is_identifier(table, name)
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _label_score(table: Table, name: str) -> float | None:
    column, words = table[name], _words(name)
    is_named = words in LABEL_NAMES
    # "y" is as often a coordinate.
    is_certain = is_named and words != "y"
    if column.has_more_classes_than(20 * _MOST_CLASSES if is_certain else _MOST_CLASSES):
        return None
    classes, codes = column.classes
    n_labelled = int((codes >= 0).sum())
    if not classes:
        return None
    if is_certain:
        return 10
    numbers = column.numbers[np.isfinite(column.numbers)]
    has_fractions = bool((numbers != np.round(numbers)).any())
    if len(classes) > 2 and (has_fractions or len(classes) > 0.75 * n_labelled):
        return None
    if len(classes) == 1:
        # If this is the label, "one class only" serves better than a quiet switch to another.
        return -5 if name == table.column_names[-1] or is_named else None
    score = 1.0 if len(classes) == 2 else 0.0 if len(classes) <= 10 else -2.5
    if not column.is_numeric:
        score += 1.5
    elif has_fractions or np.abs(numbers).max() > _MOST_CLASSES or _ID_NAME.fullmatch(words):
        score -= 3
    if is_named and (len(classes) == 2 or not column.is_numeric):
        score += 5
    elif not is_named and _LABEL_WORDS.intersection(words.split()):
        score += 4
    if _BYSTANDER_WORDS.intersection(words.split()) or n_labelled < len(table) / 2:
        score -= 5
    return score


def guess_label(table: Table) -> str:
    """Choose the column that most looks like the label.

    Its name counts most, then being last or first, then holding words and few classes.

    Parameters
    ----------
    table : Table

    Returns
    -------
    str
        A column name; the last if no column looks like a label.
    """
    return next(iter(plausible_labels(table)), table.column_names[-1])


def conventional_positive(classes: dict[str, int]) -> str | None:
    """The class that is positive by convention, such as 1 or yes, if there is one."""
    names = {fold(name): name for name in classes}
    if "1" in names and names.keys() <= {"-1", "0", "1"}:
        return names["1"]
    if len(names) == 2 and (pair := (min(names), max(names))) in _POSITIVE_OF_PAIR:
        return names[_POSITIVE_OF_PAIR[pair]]
    return next((names[word] for word in _POSITIVE_WORDS if word in names), None)


def guess_positive(table: Table, label: ColumnKey) -> str:
    """Choose the class to retrieve: a conventional one such as 1 or yes, else the rarest.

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
    classes = table.classes(label)
    if not classes:
        raise ValueError(
            f"The label column {quoted(table.name_of(label))} is empty. Choose another label."
        )
    return conventional_positive(classes) or min(reversed(classes), key=lambda name: classes[name])


def sort_features(table: Table, label: ColumnKey) -> tuple[tuple[str, ...], list[str]]:
    """Return the columns that look like features, and notes on the others."""
    label = table.name_of(label)
    numeric = [name for name in table.numeric_columns if name != label]
    ids = [name for name in numeric if is_identifier(table, name)]
    if len(ids) == len(numeric):
        ids = [name for name in ids if _ID_NAME.fullmatch(_words(name))]
    dates = [name for name in numeric if _DATE_NAME.fullmatch(_words(name))]
    measured = [name for name in numeric if name not in ids and name not in dates]
    sparse = [name for name in measured if np.isnan(table[name].numbers).mean() > 0.5]
    if len(sparse) == len(measured):
        sparse = []
    not_text = {label, *numeric}
    left_out = {
        "not numeric": [name for name in table.column_names if name not in not_text],
        "an id or a counter": ids,
        "a date": dates,
        "mostly empty": sparse,
    }
    notes = [f"Left out as {why}: {listed(names)}." for why, names in left_out.items() if names]
    return tuple(name for name in measured if name not in sparse), notes


def guess_features(table: Table, label: ColumnKey) -> tuple[str, ...]:
    """Choose the numeric columns, except the label, ids, counters, dates and mostly empty ones.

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
