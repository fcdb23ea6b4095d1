"""Decide which rows are usable, and say what gaps cost.

A gap is an empty cell, a mark such as NA, ?, - or null, an infinite value, or stray text in a
feature. A column is numeric if three quarters of its values are numbers.

A row that lacks the label or a feature in use is dropped. The user is asked first if a class would
lose at least five rows, and these are more than half of it, or more than a fifth of it and twice
the other class's share. With `fill_gaps`, the medians come from the training rows alone, and are
computed again for each split and each fold.
"""

from collections.abc import Sequence

import numpy as np

from ..arrays import Bools
from ..data.labels import Counts
from .errors import AmbiguousFileError
from .features import has_value
from .phrases import counted, listed, quoted, rows_named
from .table import Table

# Gaps may cost a class this share of its rows, or the smaller one if the other loses far fewer.
_MOST_LOST, _MOST_LOST_UNEVENLY, _FEW_ROWS = 0.5, 0.2, 5
FILL_ADVICE = "To fill the gaps with each column's median instead, pass fill_gaps=True."


def complete_rows(table: Table, label: str, features: Sequence[str]) -> Bools:
    """Mark the rows that have a label and all these features."""
    kept = table[label].classes[1] >= 0
    for name in features:
        kept &= has_value(table[name])
    return kept


def class_sizes(table: Table, label: str, kept: Bools) -> Counts:
    """Count the classes that occur in some labelled rows."""
    names, codes = table[label].classes
    sizes = np.bincount(codes[kept], minlength=len(names)).tolist()
    return {name: size for name, size in zip(names, sizes, strict=True) if size}


def usable_rows(
    table: Table, label: str, features: Sequence[str], fill_gaps: bool
) -> tuple[Bools, list[str]]:
    """Mark the rows to keep, and return notes on what is dropped or will be filled."""
    labelled = complete_rows(table, label, ())
    if not labelled.any():
        raise ValueError(f"The label column {quoted(label)} is empty. Choose another label.")
    n_gaps = {name: int((labelled & ~has_value(table[name])).sum()) for name in features}
    with_gaps = [name for name in features if n_gaps[name]]
    if empty := [name for name in with_gaps if n_gaps[name] == labelled.sum()]:
        raise ValueError(
            f"Every row lacks a value in {listed(empty)} or the label. "
            "Choose columns with fewer gaps."
        )
    kept = labelled if fill_gaps else complete_rows(table, label, with_gaps)
    if not kept.any():
        raise ValueError(
            f"Every row lacks a value in {listed(with_gaps)}. Choose columns with fewer gaps. "
            + FILL_ADVICE
        )

    slips = [name for name in features if table[name].is_numeric and table[name].is_text.any()]
    notes = [_slip_note(table, name) for name in slips[:5]]
    for name in [name for name in features if table[name].is_bound.any()][:5]:
        rows = np.flatnonzero(table[name].is_bound)
        notes.append(
            f"In {quoted(name)}, a value such as {quoted(table[name].text(rows[0]))} was read as "
            f"{table[name].as_feature[rows[0]]:g}: {rows_named(table.row_ids[rows])}."
        )
    if fill_gaps and with_gaps:
        filled = counted(sum(n_gaps.values()), "gap")
        notes.append(f"Filled {filled} with the training rows' median in {listed(with_gaps)}.")
    if not kept.all():
        causes = [label] * (not labelled.all()) + with_gaps * (not fill_gaps)
        dropped = table.row_ids[~kept]
        notes.append(
            f"Dropped {counted(len(dropped), 'row')} with a missing value in {listed(causes)}: "
            f"{rows_named(dropped)}."
        )
    return kept, notes


def cost_of_gaps(y: Bools, kept: Bools, may_ask: bool) -> list[str]:
    """Say how many of the labelled rows' positives are dropped, or ask if a class loses much."""
    sizes, lost = np.bincount(y, minlength=2), np.bincount(y[~kept], minlength=2)
    shares = lost / np.maximum(sizes, 1)
    is_uneven = (shares > _MOST_LOST_UNEVENLY) & (shares > 2 * shares[::-1])
    cost = (
        f"{lost[1]:,} of the {sizes[1]:,} positives and {lost[0]:,} of the {sizes[0]:,} negatives"
    )
    if may_ask and ((lost >= _FEW_ROWS) & (is_uneven | (shares > _MOST_LOST))).any():
        raise AmbiguousFileError(
            f"Dropping the rows with gaps would lose {cost}. What should be done with the gaps?",
            "fill_gaps",
            {"fill them with the median": True, "drop those rows": "never"},
        )
    return [f"Gaps cost {cost}. {FILL_ADVICE}"] if shares.max() > 0.1 and lost.sum() > 2 else []


def _slip_note(table: Table, name: str) -> str:
    rows = np.flatnonzero(table[name].is_text)
    return (
        f"Text in {quoted(name)}, such as {quoted(table[name].text(int(rows[0])))}, counts as "
        f"missing: {rows_named(table.row_ids[rows])}."
    )
