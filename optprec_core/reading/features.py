"""Choose the feature columns, and make a matrix of them.

The features are the numeric columns. True and False are 1 and 0, and so are yes and no in a dozen
languages. These columns are left out, and named in the notes, unless `features` lists them:

- What the format marks: Orange's meta, ignore and weight, and what KEEL's `@inputs` omits.
- Ids, counters and dates, such as `customerid`, a column of 1, 2, 3, …, or 20240110.
- A second copy of the label.
- A model's output, such as `gbm_score` or `y_proba`, but not `score` or `credit_score`. Also the
  results in our own exports.
- A split, such as `is_test` or `fold`, with at most 20 values.
- A column that is empty in more than half of the rows, or in nine tenths of a class.

If no numeric column is left, the columns with two words are coded 0 and 1. With `code_text`, all
columns with up to 50 repeating words are coded. A feature that alone separates the classes is kept,
with a warning.
"""

from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np

from ..arrays import Bools, Floats
from ..data.labels import main_classes
from .column import Column
from .identifiers import has_id_name, is_date, is_identifier
from .names import CATEGORY_WORDS, LABEL_NAMES, has_score_name, has_split_name, name_words
from .phrases import listed, quoted
from .prose import prose_column
from .table import ColumnKey, Table

# The few rows that such gaps leave of a class are exceptions, not a sample of it.
_WHOLE_CLASS = 0.9
_MOST_CODED_WORDS = 50
_MOST_FOLDS = 20


def sort_features(
    table: Table,
    label: ColumnKey,
    positives: Collection[str] = (),
    *,
    code_text: bool = False,
    has_text: bool = False,
) -> tuple[tuple[str, ...], list[str]]:
    """Return the columns that look like features, and notes on the others.

    Columns of words are used only if no numbers are left: those with two values, or with
    `code_text` all whose values repeat. `positives` are classes that gaps must not wipe out.
    A counter serves only if nothing else can, not even a text. With `has_text` one is chosen.
    """
    label = table.name_of(label)
    others = [name for name in table.column_names if name != label]
    unused = [name for name in others if name in table.declared_unused]
    others = [name for name in others if name not in unused]
    copies = [name for name in others if _recodes(table, name, label)]
    scores = [name for name in others if has_score_name(name, label)]
    splits = [name for name in others if _is_split(table, name)]
    others = [name for name in others if name not in (*copies, *scores, *splits)]
    numeric = [name for name in others if table[name].is_numeric]
    dates = [name for name in numeric if is_date(table, name)]
    ids = [name for name in numeric if name not in dates and is_identifier(table, name)]
    coded = []
    if all(name in (*ids, *dates) or table[name].is_answers for name in numeric):
        most = min(_MOST_CODED_WORDS if code_text else 2, int(0.75 * len(table)))
        coded = [name for name in others if _can_be_coded(table[name], most)]
        if not (coded or dates or has_text or prose_column(table, label)):
            ids = [name for name in ids if has_id_name(name)]
    usable = coded or [name for name in numeric if name not in ids and name not in dates]
    sparse, one_sided = _too_full_of_gaps(table, label, usable, positives)
    not_text = {*numeric, *coded}
    left_out = {
        "not a feature, as the file declares": unused,
        "the label in another form": copies,
        "another model's output": scores,
        "a split into training and test rows": splits,
        "not numeric": [name for name in others if name not in not_text],
        "an id or a counter": ids,
        "a date": dates,
        "mostly empty": sparse,
        "empty for all or nearly all of a class": one_sided,
    }
    notes = [f"Left out as {why}: {listed(names)}." for why, names in left_out.items() if names]
    return tuple(name for name in usable if name not in sparse and name not in one_sided), notes


def _is_split(table: Table, name: str) -> bool:
    return has_split_name(name) and not table[name].has_more_classes_than(_MOST_FOLDS)


def _recodes(table: Table, name: str, label: str) -> bool:
    """Whether a column holds the label's classes one to one, as yes and no or as a "category"."""
    classes, codes = table[label].classes
    is_category = not (CATEGORY_WORDS | LABEL_NAMES - {"y"}).isdisjoint(name_words(name).split())
    is_answers = table[name].is_numeric and table[name].has_words and len(table) >= 20
    if not (is_category if len(classes) > 2 else is_answers):
        return False
    if len(classes) > len(table) / 2 or table[name].has_more_classes_than(len(classes)):
        return False
    values, own_codes = table[name].classes
    pairs = np.unique(np.stack([codes, own_codes])[:, (codes >= 0) & (own_codes >= 0)], axis=1)
    return pairs.shape[1] == len(values) == len(classes)


def _can_be_coded(column: Column, most: int) -> bool:
    is_few = not column.is_numeric and not column.has_more_classes_than(most)
    return column.is_answers or (is_few and len(column.classes[0]) > 1)


def _too_full_of_gaps(
    table: Table, label: str, names: list[str], positives: Collection[str]
) -> tuple[list[str], list[str]]:
    """Find the columns that would cost most rows, and those that would cost a class.

    Neither kind is left out if no feature would remain.
    """
    gaps = {name: missing for name in names if (missing := ~has_value(table[name])).any()}
    if not gaps:
        return [], []
    sparse = [name for name in gaps if gaps[name].mean() > 0.5]
    if len(sparse) == len(names):
        sparse = []
    classes, codes = table.classes(label), table[label].classes[1]
    sizes = np.array(list(classes.values()))
    lost = {}
    for name in gaps.keys() - sparse:
        n_gaps = np.bincount(codes[gaps[name] & (codes >= 0)], minlength=len(classes))
        lost[name] = set(compress(classes, n_gaps >= _WHOLE_CLASS * sizes))
    main = main_classes(classes)
    one_sided = [name for name in names if lost.get(name, set()) & {*main, *positives}]
    if len(main) > 2 and len(one_sided) > len(names) / 2:
        # One of many classes was hardly measured at all, and is not worth most of the features.
        one_sided = [name for name in one_sided if lost[name] & set(positives)]
    return sparse, one_sided if len(sparse) + len(one_sided) < len(names) else []


def check_features(table: Table, label: str, names: Sequence[str], code_text: bool) -> None:
    """Refuse columns that cannot be features."""
    prose = (
        None if names and all(table[n].is_numeric for n in names) else prose_column(table, label)
    )
    if prose and (not names or (prose in names and not code_text)):
        raise ValueError(
            f"Column {quoted(prose)} holds prose, and not numbers. To fit on its words, pass "
            f"text={prose!r}."
        )
    if not names:
        has_words = any(table[name].is_text.any() for name in table.column_names if name != label)
        cure = (
            "or to code columns of words as 0, 1, …, pass code_text=True"
            if has_words and not code_text
            else "or check the delimiter and the decimal mark"
        )
        raise ValueError(
            f"No numeric feature is left beside the label {quoted(label)}, ids and counters. "
            f"Add a column of numbers, {cure}."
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
            f"{quoted(column.text(row))}. Leave it out of the features, or pass code_text=True."
        )


def has_value(column: Column) -> Bools:
    """Which rows have a value, if the column serves as a feature."""
    return np.isfinite(column.numbers) if column.is_numeric else column.classes[1] >= 0


def feature_values(column: Column, kept: Bools) -> Floats:
    """The numbers or the codes of the words in some rows, with NaN in any gap."""
    if column.is_numeric:
        return column.numbers[kept]
    codes = column.classes[1][kept]
    return np.where(codes >= 0, np.searchsorted(np.unique(codes[codes >= 0]), codes), np.nan)


def coded_words(column: Column, kept: Bools) -> tuple[str, ...]:
    """The words that `feature_values` makes 0, 1, ..."""
    names, codes = column.classes
    return tuple(names[code] for code in np.unique(codes[kept]) if code >= 0)
