"""Weigh the evidence that a column is the label, and ask where it does not settle the matter.

A column scores for its classes, its place and its name. The best one is the label if it leads
every other by `_LEAD`. The figures are set so that, for example, a last column of two classes
(2 + 3) leads one with "type" in its name (2 + 1.5), while a last column of several words (1 + 3)
does not lead a yes/no column elsewhere (2 + 0.75).

A label that the format marks is always taken: Orange's class flag, KEEL's `@outputs`, LIBSVM's
first number, or a `y` beside a matrix.

The user is asked if no column clearly leads. If the leader's name does not tell, they are also
asked if the first column has two classes, or if another column has a rare class while the leader's
two are about even. A file is refused until its label is named if every column looks like a
measurement, or if the likeliest label has one class.
"""

from collections.abc import Collection
from itertools import pairwise
from statistics import median

import numpy as np

from ..data.labels import EMPTY_CLASS, Counts, conventional_positive, main_classes
from .column import Column
from .errors import AmbiguousFileError
from .identifiers import has_id_name, is_date, is_identifier
from .names import (
    BACKGROUND_WORDS,
    BOOKKEEPING_WORDS,
    CALENDAR_NAMES,
    CATEGORY_WORDS,
    LABEL_NAMES,
    OUTCOME_WORDS,
    QUANTITY_WORDS,
    has_score_name,
    has_split_name,
    is_nameless,
    name_words,
)
from .phrases import class_counts, listed, quoted
from .table import Table

_TWO_CLASSES, _FEW_WORDS, _FEW_NUMBERS, _ODD_CODES, _MEASUREMENT = 2.0, 1.0, 0.0, -1.0, -3.0
_LAST, _LAST_BY_CUSTOM, _FIRST, _YES_OR_NO = 3.0, 4.5, 1.5, 0.75
_LABEL_NAME, _OUTCOME_NAME, _CATEGORY_NAME, _HINT = 7.0, 5.0, 3.0, 1.5
_BACKGROUND, _BOOKKEEPING = -1.5, -5.0
_LEAD, _LEAST_SCORE = 1.5, 0.5

_FEW_CLASSES, _MOST_CLASSES, _MOST_CLASSES_IF_NAMED = 10, 50, 1000
_MOST_CHOICES = 8


def choose_label(table: Table, features: Collection[str] = ()) -> tuple[str, list[str]]:
    """Return the label among the columns not in `features`, and those that came close to it."""
    scores = {name: s for name, s in _scores(table).items() if name not in features}
    if table.declared_label in scores:
        return next(iter(scores)), []
    credible = [name for name in scores if _is_credible(table, name, scores[name])]
    if not credible:
        last = table.column_names[-1]
        # A "prediction" is the label where nothing else can be.
        if last in scores and has_score_name(last, "") and len(table.classes(last)) == 2:
            return last, []
        raise ValueError(
            "No column looks like a label, with a few classes that repeat. "
            f"Add one, or name the label among {listed(table.column_names)}."
        )
    best = credible[0]
    others = [name for name in scores if name != best]
    near = [name for name in others if scores[name] >= max(scores[best] - 2 * _LEAD, _LEAST_SCORE)]
    if any(scores[best] - scores[name] < _LEAD for name in others) or any(
        _is_as_plausible(table, name, best, scores) for name in near
    ):
        choices = [
            name for name in scores if name in credible or scores[name] > scores[best] - _LEAD
        ]
        raise AmbiguousFileError(
            "Several columns could be the label. Which one holds the classes?",
            "label",
            {
                f"{quoted(name)} with {class_counts(table.classes(name))}": name
                for name in choices[:_MOST_CHOICES]
            },
        )
    return best, near


def _scores(table: Table) -> dict[str, float]:
    """Score the columns that could hold classes, best first."""
    if table.declared_label is not None:
        return {table.declared_label: 0.0}
    names = [name for name in table.column_names if name not in table.declared_unused]
    by_classes = {name: s for name in names if (s := _class_score(table, name)) is not None}
    by_place = _place_scores(table, names, by_classes.keys())
    one_hot = _one_hot(table, list(by_classes))
    scores = {}
    for name, score in by_classes.items():
        words, classes = name_words(name), table.classes(name)
        by_name, place = _name_score(table, name), by_place.get(name, 0.0)
        if place >= _LAST:
            score += place + by_name
        else:
            # Small signs do not add up to a large one.
            sign = max(place, _YES_OR_NO * _is_yes_or_no(classes))
            score += by_name + sign if by_name > _HINT else max(by_name, sign)
        if BACKGROUND_WORDS.intersection(words.split()):
            score = max(score + _BACKGROUND, min(score, _LEAST_SCORE))
        if by_name < _LABEL_NAME and (
            _is_aside(table, name)
            or words in CALENDAR_NAMES
            or name in one_hot
            or sum(classes.values()) < len(table) / 2
        ):
            score += _BOOKKEEPING
        scores[name] = score
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def _is_as_plausible(table: Table, name: str, best: str, scores: dict[str, float]) -> bool:
    """Whether a column of two classes puts in doubt a best one that has no name to show."""
    own, theirs = (sorted(table.classes(each).values()) for each in (name, best))
    if len(own) != 2 or _name_score(table, best) > _HINT:
        return False
    if scores[best] <= _TWO_CLASSES + _YES_OR_NO:
        return True
    if table.usually_ends_with_label or (
        is_nameless(best) and table[best].has_words > table[name].has_words
    ):
        return False
    # The label stands first as often as last, and what one retrieves is rare.
    is_rarer = own[0] / sum(own) < 0.25 and theirs[0] / sum(theirs) > 0.35 and sum(own) >= 20
    is_first = name == _first(table, list(table.column_names), scores)
    return (
        (is_rarer or is_first) and own[1] > 1 and scores[name] >= _TWO_CLASSES + _FIRST * is_first
    )


def _is_credible(table: Table, name: str, score: float) -> bool:
    """A measurement can put a label in doubt, but only its name can make it one."""
    is_measurement = _class_score(table, name) == _MEASUREMENT
    return score >= _LEAST_SCORE and (not is_measurement or _name_score(table, name) > _HINT)


def _name_score(table: Table, name: str) -> float:
    words = name_words(name).removeprefix("is ")
    if words == "y":
        # As often a coordinate.
        is_class = not table[name].is_numeric or not table[name].has_more_classes_than(3)
        return _OUTCOME_NAME if is_class else 0.0
    # A traveller has a class too.
    if words in OUTCOME_WORDS or words == "class":
        return _OUTCOME_NAME
    if words in LABEL_NAMES:
        return _LABEL_NAME
    parts = set(name_words(name).split()) - {"y"}
    if words in CATEGORY_WORDS or (parts - CATEGORY_WORDS) & (LABEL_NAMES | OUTCOME_WORDS):
        return _CATEGORY_NAME
    return _HINT if parts & CATEGORY_WORDS else 0.0


def _class_score(table: Table, name: str) -> float | None:
    """Score how much the values look like classes. None if they cannot be classes."""
    column, words = table[name], name_words(name)
    is_named = words in LABEL_NAMES - {"y"}
    if column.has_more_classes_than(_MOST_CLASSES_IF_NAMED if is_named else _MOST_CLASSES):
        return None
    classes = table.classes(name)
    sizes = sorted(classes.values())
    if len(sizes) < 2:
        # A label in which nothing happened must not hand its part to another column.
        is_answer = np.isin(column.as_feature, (0, 1)).any()
        if not sizes or (_name_score(table, name) <= _HINT and name != table.column_names[-1]):
            return None
        return _TWO_CLASSES if is_answer or is_named or words in OUTCOME_WORDS else _FEW_NUMBERS
    if EMPTY_CLASS in classes:
        mark, n_marked = next(iter(classes.items()))
        is_remark = n_marked == 1 and len(mark) > 1 and not conventional_positive({mark: 1})
        return None if is_remark and not is_named else _FEW_WORDS
    numbers = np.unique(column.numbers[np.isfinite(column.numbers)])
    has_fractions = column.is_numeric and bool((numbers != np.round(numbers)).any())
    if is_named:
        if column.is_numeric and len(sizes) > _FEW_CLASSES and (has_fractions or median(sizes) < 3):
            return None
        return _TWO_CLASSES if _is_pair(classes) else _FEW_WORDS
    if len(sizes) > 2 and (len(sizes) > 0.75 * sum(sizes) or has_fractions):
        return _TWO_CLASSES if _is_yes_or_no(classes) else None
    if not column.is_numeric or _is_yes_or_no(classes):
        return _TWO_CLASSES if _is_pair(classes) else _FEW_WORDS * (len(sizes) <= _FEW_CLASSES)
    is_small = np.abs(numbers).max() <= _MOST_CLASSES and not (has_fractions or has_id_name(name))
    if _is_pair(classes):
        return _TWO_CLASSES if is_small else _ODD_CODES
    # Counts and ratings thin out towards their ends, and many classes come in equal sizes.
    has_thin_end = len(sizes) > 3 and sizes[0] < (3 if sum(sizes) > 50 else 2)
    is_few = len(sizes) <= _FEW_CLASSES
    if has_thin_end or QUANTITY_WORDS.intersection(words.split()):
        return _MEASUREMENT
    if is_few and is_small:
        return _FEW_NUMBERS
    is_even = sizes[0] > 2 and sizes[-1] <= (5 if is_few else 1.25) * sizes[0]
    return _ODD_CODES if is_even and (is_few or numbers[0] in (0, 1)) else _MEASUREMENT


def _is_pair(classes: Counts) -> bool:
    """Whether there are two classes, but for a few slips of the keyboard."""
    main = main_classes(classes)
    n_stray = sum(classes.values()) - sum(main.values())
    return len(main) == 2 and n_stray <= max(1, min(main.values()) / 10)


def _is_yes_or_no(classes: Counts) -> bool:
    is_marked = EMPTY_CLASS in classes
    return (
        _is_pair(classes) and not is_marked and bool(conventional_positive(main_classes(classes)))
    )


def _first(table: Table, names: list[str], candidates: Collection[str]) -> str | None:
    def counts(name: str) -> bool:
        if name in candidates or not table[name].is_numeric:
            return name in candidates
        return not (is_identifier(table, name) or is_date(table, name))

    return next(filter(counts, names), None)


def _place_scores(table: Table, names: list[str], candidates: Collection[str]) -> dict[str, float]:
    """Score the last column before any remarks, and the first after any ids and names."""
    first = _first(table, names, candidates)
    if first is None:
        return {}
    last = next((name for name in reversed(names) if not _is_aside(table, name)), names[-1])
    is_custom = table.usually_ends_with_label or is_nameless(last)
    scores = {first: _FIRST, last: _LAST_BY_CUSTOM if is_custom else _LAST}
    # In a table of votes or answers the last column is one more of them, unlike the first.
    if first in candidates and last in candidates:
        answers = table[last].classes[0]
        n_alike = sum(table[name].classes[0] == answers for name in candidates)
        if n_alike > max(2, 0.6 * len(names)) and table[first].classes[0] != answers:
            scores[first] = scores[last]
    return scores


def _is_aside(table: Table, name: str) -> bool:
    words = name_words(name)
    # A "test" may be a medical one.
    is_made = (has_split_name(name) and words != "test") or has_score_name(name, "")
    return is_made or table[name].is_empty or not BOOKKEEPING_WORDS.isdisjoint(words.split())


def _one_hot(table: Table, names: list[str]) -> set[str]:
    """Find columns such as "city_Bern" and "city_Graz", which `get_dummies` puts last."""
    found: set[str] = set()
    for a, b in pairwise(names):
        prefix = a.rpartition("_")[0]
        is_sibling = prefix not in ("", "is", "has") and b.startswith(f"{prefix}_")
        if is_sibling and _exclude_each_other(table[a], table[b]):
            found |= {a, b}
    return found


def _exclude_each_other(a: Column, b: Column) -> bool:
    return all(np.isin(values, (0, 1)).all() for values in (a.numbers, a.numbers + b.numbers))
