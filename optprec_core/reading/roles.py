"""Columns that are neither label nor feature: an id, a split, and another model's scores."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..dataset import Dataset
from ..labels import fold
from .identifiers import Columns, has_id_name
from .names import name_words
from .phrases import counted, quoted, rows_named
from .spelling import MISSING, SYNONYMS

_TRAINING = r"train(ing)?|fit"
_HELD_OUT = r"test(ing)?|(held|hold) ?out|valid(ation)?|val|dev|eval(uation)?"
_SPLIT_NAME = re.compile(rf"split|set|subset|partition|(is )?({_TRAINING}|{_HELD_OUT})( set)?")
_MODEL = r"model|my|our|baseline|svm|svc|rf|forest|gbm?|xgb(oost)?|lgbm|boost(ing)?|logistic|lr|nn"
_SCORE_NAME = re.compile(
    rf"(y |({_MODEL}) )?(proba?|probability|pred|predicted|prediction)|(y|{_MODEL}) scores?"
)


class Roles(NamedTuple):
    """The names of those columns, or None."""

    id: str | None = None
    split: str | None = None
    scores: str | None = None


NO_ROLES = Roles()


def guess_roles(table: Columns, label: str) -> Roles:
    """Propose the columns whose names leave little doubt. A plain "score" may be a feature."""
    names = [name for name in table.column_names if name != label]

    def splits() -> Iterator[str]:
        for name in filter(lambda name: _SPLIT_NAME.fullmatch(name_words(name)), names):
            if {_is_held_out(name, word) for word in set(table[name].texts)} == {True, False}:
                yield name

    scores = (n for n in names if _SCORE_NAME.fullmatch(name_words(n)) and _any_number(table, n))

    def names_the_rows(name: str) -> bool:
        if has_id_name(name):
            return True
        is_words = name == table.column_names[0] and not _any_number(table, name)
        return is_words and len(set(texts := table[name].texts)) == len(texts)

    return Roles(
        next(filter(names_the_rows, names), None), next(splits(), None), next(scores, None)
    )


def with_roles(data: Dataset, table: Columns, kept: Bools, roles: Roles) -> Dataset:
    """Add those columns to a dataset that holds the table's `kept` rows."""

    def texts(name: str) -> np.ndarray:
        return np.array(table[name].texts, object)[kept]

    named = [name for name in roles if name is not None]
    for name in named:
        if name in data.feature_names or named.count(name) > 1:
            raise ValueError(f"{quoted(name)} has two roles. Give each column one.")
    if roles.id is not None:
        data = replace(data, ids=texts(roles.id), id_name=roles.id)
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


def _any_number(table: Columns, name: str) -> bool:
    return bool(np.isfinite(table[name].numbers).any())


def _is_held_out(column: str, cell: str) -> bool | None:
    word = name_words(cell)
    for held_out, pattern in ((True, _HELD_OUT), (False, _TRAINING)):
        if re.fullmatch(f"({pattern})( set)?", word):
            return held_out
        # A column of yes and no says by its name what a yes is.
        if re.search(rf"\b({pattern})\b", name_words(column)):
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
