"""Columns that are neither label nor feature: an id, a split, a model's scores, and a text."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset
from ..data.labels import fold
from ..data.words import N_WORDS
from ..limits import MAX_CELLS
from .errors import too_many
from .features import sort_features
from .identifiers import has_id_name
from .names import HELD_OUT, TRAINING, has_score_name, has_split_name, name_words
from .phrases import counted, quoted, rows_named
from .prose import messages_of, prose_column
from .spelling import MISSING, SYNONYMS, trim
from .table import Table


class Roles(NamedTuple):
    """The names of those columns, or None."""

    id: str | None = None
    split: str | None = None
    scores: str | None = None
    text: str | None = None

    def rest_of(self, table: Table) -> Table:
        """The other columns, which must hold the label and, without a text, a feature."""
        rest = table.without(self)
        if len(rest.columns) + bool(self.text) < min(len(table.columns), 2):
            raise ValueError("No column is left for a label and a feature. Give fewer a role.")
        return rest


def guess_roles(table: Table, label: str) -> Roles:
    """Propose the columns whose names leave little doubt, and prose that is the only feature."""
    text = None if sort_features(table, label)[0] else prose_column(table, label)
    names = [name for name in table.column_names if name not in (label, text)]

    def names_the_rows(name: str) -> bool:
        if has_id_name(name):
            return True
        is_words = name == table.column_names[0] and np.isnan(table[name].numbers).all()
        return bool(is_words) and len(set(table[name].written())) == len(table)

    def splits(name: str) -> bool:
        meanings = (_is_held_out(name, trim(cell)) for cell in set(table[name].written()))
        return set(meanings) == {True, False}

    # Predicted classes rank nothing, so a column with more values comes first.
    scores = [name for name in names if has_score_name(name, label) and table[name].is_numeric]
    return Roles(
        next(filter(names_the_rows, names), None),
        next(filter(splits, filter(has_split_name, names)), None),
        max(scores, key=lambda name: table[name].has_more_classes_than(2), default=None),
        text,
    )


def with_roles(data: Dataset, table: Table, kept: Bools, roles: Roles) -> Dataset:
    """Add those columns to a dataset that holds the table's `kept` rows."""

    def texts(name: str) -> np.ndarray:
        return messages_of(table[name], kept)

    if roles.id is not None:
        data = replace(data, ids=texts(roles.id), id_name=roles.id)
    if roles.text is not None:
        if len(data) > (most := MAX_CELLS // (data.X.shape[1] + N_WORDS)):
            raise too_many("rows of text", most)
        data = replace(data, faces=texts(roles.text), text_name=roles.text)
    if roles.split is not None:
        data = replace(data, split=_split(roles.split, texts(roles.split), data))
    if roles.scores is not None:
        scores: Floats = table[roles.scores].numbers[kept]
        lacking = np.isnan(scores)
        _check_scores(roles.scores, texts(roles.scores)[lacking], data.row_ids[lacking], lacking)
        note = f"No score in {quoted(roles.scores)} for {counted(int(lacking.sum()), 'row')}."
        notes = (*data.notes, *[note] * bool(lacking.any()))
        data = replace(data, scores=scores, score_name=roles.scores, notes=notes)
    return data


def _is_held_out(column: str, cell: str) -> bool | None:
    word = name_words(cell)
    for held_out, pattern in ((True, HELD_OUT), (False, TRAINING)):
        if re.fullmatch(f"({pattern})( set)?", word):
            return held_out
        # A column of yes and no says by its name what a yes is.
        if re.search(rf"\b(is)?({pattern})\b", name_words(column)):
            for yes, spellings in zip((True, False), SYNONYMS, strict=True):
                if fold(cell).removesuffix(".0") in spellings:
                    return yes == held_out
    return None


def _split(name: str, cells: np.ndarray, data: Dataset) -> Bools:
    meanings = {cell: _is_held_out(name, cell) for cell in dict.fromkeys(cells)}
    for cell, meaning in meanings.items():
        if meaning is None:
            raise ValueError(
                f"Row {data.row_ids[cells == cell][0]} has {quoted(cell)} in the split "
                f"{quoted(name)}. Write train or test in every row, or 1 and 0 in a column named "
                "is_test."
            )
    split = np.array([meanings[cell] for cell in cells], bool)
    if len(set(data.y[~split].tolist())) < 2:
        raise ValueError(
            f"The training rows of {quoted(name)} do not hold both classes. Mark some of each."
        )
    return split


def _check_scores(name: str, unread: np.ndarray, rows: Ints, lacking: Bools) -> None:
    words = np.array([cell.lower() not in MISSING for cell in unread], bool)
    if words.any() or lacking.all():
        found = f"text in {rows_named(rows[words])}" if words.any() else "no number"
        raise ValueError(
            f"The scores {quoted(name)} hold {found}. Choose a column of numbers, in which the "
            "likeliest positives are highest."
        )
