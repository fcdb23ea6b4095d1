"""Take the training data's features from a file to rank, in the training data's terms.

- The header is the row that names the features, and the sheet is the one that names them. If the
  training file has no header, this one has none either.
- A doubtful number such as 8.500 follows its column, the other features, or the training file.
- 25% is 0.25 beside a column without percent signs whose numbers are all at most 1, and the
  reverse.
- A gap gets the training median under `fill_gaps`. Otherwise its row is not scored.
- The user is asked if a column's median size is 8 times that in training, or an eighth, and not by
  chance. They are also asked if it lies far outside the training range.

Every row below the header comes back with its cells unchanged, except comments and repeated
headers. A file with semicolons keeps them, and keeps its decimal mark.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..data.dataset import Dataset
from ..data.labels import fold
from ..data.words import presence, words_in
from .column import Column
from .errors import AmbiguousFileError
from .layout import SUMMARY
from .names import is_nameless
from .numerals import decimal_question
from .phrases import counted, listed, quoted
from .prose import messages_of
from .table import Table

# Most changes of unit are by ten or more. The smaller ratio is for values outside the range.
_OTHER_SCALE, _OTHER_UNIT = 8, 1.5
_CHANCE = 1e-4


class Features(NamedTuple):
    """A row for each row of the table, with NaN where it has no usable value."""

    X: Floats
    notes: list[str]


def match_features(table: Table, training: Dataset, scale: Iterable[str] = ()) -> Features:
    """Find the features by name, and code, scale and fill them as in training.

    Each of `scale` is like "income=1000": a column, and the factor that it is multiplied by.
    Without one, a column that is on quite another scale than in training is a question.
    """
    if not training.text_name:
        return _match_columns(table, training, scale)
    numbers = training.without_words()
    X, notes = np.empty((len(table), 0)), list(table.notes)
    if numbers.feature_names:
        X, notes = _match_columns(table, numbers, scale)
    messages = messages_of(table[_own_names(table, (training.text_name,))[0]])
    words = presence(list(map(words_in, messages)), training.words)
    if not numbers.feature_names:
        words[messages == ""] = np.nan
    if table.misfits is not None:
        words[table.misfits] = np.nan
    return Features(np.hstack([X, words]), notes)


def _match_columns(table: Table, training: Dataset, scale: Iterable[str]) -> Features:
    names, notes, columns = training.feature_names, list(table.notes), []
    factors = dict(_factor(table, each) for each in scale)
    if any(map(is_nameless, names)):
        notes.append("Columns without names were matched by position: check their order.")
    for name, own, trained in zip(names, _own_names(table, names), training.X.T, strict=True):
        column = table[own]
        if words := dict(training.codes).get(name):
            codes = {fold(word): float(code) for code, word in enumerate(words)}
            classes, places = column.classes
            found = [codes.get(fold(each), np.nan) for each in classes]
            columns.append(np.array([*found, np.nan])[places])
            continue
        values = column.as_feature
        if np.isnan(values).all() and column.is_text.sum() > max(1, len(table) / 2):
            raise ValueError(
                f"{quoted(own)} holds words in the file to rank, and numbers in the training "
                "rows. Write it in the same way."
            )
        factor = factors.get(own)
        if factor is None:
            factor = _percent_factor(column, trained, "%" in dict(training.notation).get(name, ""))
            _check_scale(own, column, values * factor, trained)
        if factor != 1:
            notes.append(f"{quoted(own)} was multiplied by {factor:g}, to match the training rows.")
        columns.append(values * factor)
    X = np.column_stack(columns)
    X[np.isinf(X)] = np.nan
    if table.misfits is not None:
        X[table.misfits] = np.nan
    # "Total" may be an id, but not of a row that holds the sum of the others.
    is_sum = np.isclose(X[-1], np.nansum(X[:-1], axis=0), 1e-3) & (np.abs(X[-1]) > 1)
    if is_sum.any() and any(SUMMARY.fullmatch(each.text(len(X) - 1)) for each in table.columns):
        X[-1] = np.nan
        notes.append(f"Row {table.row_ids[-1]} is a total, and is not scored.")
    # A row without any value would be scored as the typical row, which it need not be.
    gaps = np.isnan(X) & (bool(training.text_name) | ~np.isnan(X).all(axis=1, keepdims=True))
    if training.gaps is not None and gaps.any():
        X = np.where(gaps, training.medians(), X)
        notes.append(f"Filled {counted(gaps.sum(), 'gap')} with the training rows' median.")
    return Features(X, notes)


def _factor(table: Table, given: str) -> tuple[str, float]:
    name, _, number = given.rpartition("=")
    try:
        factor = float(number)
    except ValueError:
        factor = np.nan
    if not (name and 0 < abs(factor) < np.inf):
        raise ValueError(
            f"{quoted(given)} is no scale. Give a column and a factor, as in pay=1000."
        )
    return table.name_of(name), factor


def _own_names(table: Table, names: tuple[str, ...]) -> list[str]:
    """The table's name for each feature: the same, or else the only one in another case."""
    own = table.column_names
    # Without the label, the columns after it have moved up.
    if len(own) == len(names) and all(map(is_nameless, (*own, *names))):
        in_order = sorted(names, key=lambda name: int(name.split()[1]))
        return [own[in_order.index(name)] for name in names]
    alike: dict[str, list[str]] = {}
    for name in own:
        alike.setdefault(fold(name), []).append(name)
    found = {name: [name] if name in own else alike.get(fold(name), []) for name in names}
    if missing := [name for name in names if len(found[name]) != 1]:
        raise ValueError(
            f"The file to rank has no column {listed(missing, 12)}. Its columns are "
            f"{listed(own, 12)}. Name them as in the training file."
        )
    return [found[name][0] for name in names]


def _percent_factor(column: Column, trained: Floats, trained_in_percent: bool) -> float:
    """25% in one file is 0.25 in a file that has no percent signs and no number above 1."""
    if column.is_percent == trained_in_percent:
        return 1
    plain, percent = (column.digits, trained) if trained_in_percent else (trained, column.digits)
    if (np.abs(plain) > 1).any() or (trained_in_percent and np.median(np.abs(percent)) <= 1):
        return 1
    return 100 if trained_in_percent else 0.01


def _check_scale(name: str, column: Column, values: Floats, trained: Floats) -> None:
    """Ask if the typical size of the values is far from that in training, and not by chance."""
    values = values[np.isfinite(values)]
    new, old = np.abs(values[values != 0]), np.abs(trained[trained != 0])
    if not len(new) or not len(old) or trained.min() == trained.max():
        return
    size, usual = (float(np.exp(np.median(np.log(each)))) for each in (new, old))
    ratio, low, high = max(size / usual, usual / size), float(old.min()), float(old.max())
    # A bound on the chance that the median of so many training values lies as far out.
    share = min((old <= size * 1.001).mean(), (old >= size / 1.001).mean())
    is_unlikely = (4 * share * (1 - share)) ** (len(new) / 2) < _CHANCE
    # One row near 0 lies below all the training rows every so often.
    is_beyond = size > high or size < low * (1 if len(new) > 1 else 1 / _OTHER_SCALE)
    is_near_0 = size < usual and trained.min() < 0 < trained.max() and len(new) < 5
    is_apart = ratio >= _OTHER_UNIT and not low - (high - low) <= size <= high + (high - low)
    is_far = ratio >= _OTHER_SCALE and (is_unlikely if share else is_beyond) and not is_near_0
    if not (is_far or is_apart):
        return
    if column.doubtful and ratio > 100:
        raise decimal_question(column.doubtful)
    factor = 10.0 ** round(np.log10(usual) - np.log10(size))
    choices: dict[str, object] = {f"multiply it by {factor:g}": f"{name}={factor:g}"}
    raise AmbiguousFileError(
        f"{quoted(name)} is about {_rough(size)} in the file to rank, but {_rough(usual)} in the "
        "training rows. Is it on another scale?",
        "scale",
        (choices if factor != 1 else {}) | {"no, use it as it is": f"{name}=1"},
    )


def _rough(size: float) -> str:
    return f"{float(f'{size:.2g}'):,.12g}"
